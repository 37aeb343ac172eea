#include <vector>

#include "grader.h"

// Looks at every card, and then collects the pairs. Fewer flips are possible.
void play(int n) {
    std::vector<std::vector<int>> seen_at(n + 1);
    for (int card = 1; card <= 2 * n; card++) seen_at[faceup(card)].push_back(card);
    for (int value = 1; value <= n; value++) {
        int first = seen_at[value][0], second = seen_at[value][1];
        faceup(first);
        faceup(second);
        matched(first, second);
    }
}
