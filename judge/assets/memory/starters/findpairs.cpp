#include <string>

class OptimalMemoryGame {
public:
    // Counts the pairs that have been seen. Sometimes more are certain.
    int findPairs(std::string known) {
        int pairs = 0;
        for (char symbol = 'A'; symbol <= 'Z'; symbol++) {
            pairs += known.find(symbol) != known.rfind(symbol);
        }
        return pairs;
    }
};
