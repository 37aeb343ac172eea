// Best play that picks each new card at random: no two runs are alike, and each scores 100.
#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>

int faceup(int card) {
    std::cout << "faceup " << card << std::endl;
    int value;
    std::cin >> value;
    return value;
}

void matched(int p, int q) { std::cout << "matched " << p << ' ' << q << '\n'; }

int main() {
    int pairs;
    std::cin >> pairs;
    std::vector<int> cards(2 * pairs), seen_at(pairs + 1);
    std::iota(cards.begin(), cards.end(), 1);
    std::shuffle(cards.begin(), cards.end(), std::mt19937(std::random_device()()));
    for (auto next = cards.begin(); next != cards.end();) {
        int first = *next++, value = faceup(first);
        if (seen_at[value]) {
            faceup(seen_at[value]);
            matched(first, seen_at[value]);
            continue;
        }
        seen_at[value] = first;
        int second = *next++, other = faceup(second);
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
