// Best play: open each turn with a new card, and take a pair as soon as both cards are known.
#include <iostream>
#include <vector>

int faceup(int card) {
    std::cout << "faceup " << card << std::endl;
    int value;
    std::cin >> value;
    return value;
}

void matched(int p, int q) { std::cout << "matched " << p << ' ' << q << '\n'; }

int main() {
    std::ios::sync_with_stdio(false);
    int pairs;
    std::cin >> pairs;
    std::vector<int> seen_at(pairs + 1);
    for (int next = 1; next <= 2 * pairs;) {
        int first = next++, value = faceup(first);
        if (seen_at[value]) {
            faceup(seen_at[value]);
            matched(first, seen_at[value]);
            continue;
        }
        seen_at[value] = first;
        int second = next++, other = faceup(second);
        if (other == value) {
            matched(first, second);
        } else if (seen_at[other]) {
            faceup(second);
            faceup(seen_at[other]);
            matched(second, seen_at[other]);
        } else {
            seen_at[other] = second;
        }
    }
}
