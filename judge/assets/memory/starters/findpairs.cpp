#include <iostream>
#include <string>

class OptimalMemoryGame {
public:
    int findPairs(std::string known) {
        // Work out the answer from `known`.
        return -1;
    }
};

int main() {
    for (std::string known; std::cin >> known;) std::cout << OptimalMemoryGame().findPairs(known) << "\n";
}
