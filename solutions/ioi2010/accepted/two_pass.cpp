// Looks at all 50 cards, then collects the 25 pairs: exactly 100 flips, which scores 100.
#include <vector>

#include "grader.h"
#include "memory.h"

void play() {
    std::vector<int> places[25];
    for (int card = 1; card <= 50; card++) places[faceup(card) - 'A'].push_back(card);
    for (const auto &pair : places) {
        faceup(pair[0]);
        faceup(pair[1]);
    }
}
