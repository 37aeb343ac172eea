// Keeps a table of every two cards of the largest game: 400 MB.
#include <iostream>
#include <vector>

const int MAX_CARDS = 20000;

int main() {
    std::vector<std::vector<char>> tried(MAX_CARDS + 1, std::vector<char>(MAX_CARDS + 1, '?'));
    int pairs;
    std::cin >> pairs;
    for (int card = 1; card <= 2 * pairs; card++) {
        std::cout << "faceup " << card << std::endl;
        std::cin >> tried[card][card];
    }
}
