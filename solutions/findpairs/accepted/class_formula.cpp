// Class form: the judge calls findPairs on a new object for each case.
#include <algorithm>
#include <string>

class OptimalMemoryGame {
public:
    int findPairs(std::string known) {
        int total = known.size() / 2, twice = 0, once = 0;
        for (char letter = 'A'; letter <= 'Z'; letter++) {
            auto seen = std::count(known.begin(), known.end(), letter);
            twice += seen == 2;
            once += seen == 1;
        }
        int never = total - twice - once;
        return never == 0 || (never == 1 && once == 0) ? total : twice;
    }
};
