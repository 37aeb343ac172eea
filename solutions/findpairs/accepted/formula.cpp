// Answers findPairs line by line, from the letters seen twice, once and never.
#include <algorithm>
#include <iostream>
#include <string>

int find_pairs(const std::string &known) {
    int total = known.size() / 2, twice = 0, once = 0;
    for (char letter = 'A'; letter <= 'Z'; letter++) {
        auto seen = std::count(known.begin(), known.end(), letter);
        twice += seen == 2;
        once += seen == 1;
    }
    int never = total - twice - once;
    return never == 0 || (never == 1 && once == 0) ? total : twice;
}

int main() {
    for (std::string known; std::cin >> known;) std::cout << find_pairs(known) << std::endl;
}
