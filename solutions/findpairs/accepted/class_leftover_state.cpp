// Class form with a global that is never reset, which is right because each case starts afresh.
#include <string>

int seen[128];

struct OptimalMemoryGame {
    int findPairs(const std::string &known) {
        int total = known.size() / 2, twice = 0, once = 0;
        for (int card : known) seen[card]++;
        for (int letter = 'A'; letter <= 'Z'; letter++) {
            twice += seen[letter] == 2;
            once += seen[letter] == 1;
        }
        int never = total - twice - once;
        return never == 0 || (never == 1 && once == 0) ? total : twice;
    }
};
