// Looks at every card, then collects every pair: always 4N flips, which scores 60.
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
    int pairs;
    std::cin >> pairs;
    std::vector<std::vector<int>> places(pairs + 1);
    for (int card = 1; card <= 2 * pairs; card++) places[faceup(card)].push_back(card);
    for (int value = 1; value <= pairs; value++) {
        int p = places[value][0], q = places[value][1];
        faceup(p);
        faceup(q);
        matched(p, q);
    }
}
