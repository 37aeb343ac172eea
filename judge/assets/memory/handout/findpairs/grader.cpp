// For a solution that is only the class. Build it with:  g++ -include solution.cpp grader.cpp
#include <iostream>
#include <string>

int main() {
    for (std::string known; std::cin >> known;) std::cout << OptimalMemoryGame().findPairs(known) << "\n";
}
