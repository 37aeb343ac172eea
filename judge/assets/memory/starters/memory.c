#include "grader.h"

int seen_at[10001][2];

// Looks at every card, and then collects the pairs. Fewer flips are possible.
void play(int n) {
    for (int card = 1; card <= 2 * n; card++) {
        int *places = seen_at[faceup(card)];
        places[places[0] != 0] = card;
    }
    for (int value = 1; value <= n; value++) {
        faceup(seen_at[value][0]);
        faceup(seen_at[value][1]);
        matched(seen_at[value][0], seen_at[value][1]);
    }
}
