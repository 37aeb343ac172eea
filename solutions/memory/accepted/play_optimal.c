// Best play in function form: the judge supplies faceup and matched.
#include <stdlib.h>

void play(int pairs) {
    int *seen_at = calloc(pairs + 1, sizeof *seen_at);
    for (int next = 1; next <= 2 * pairs;) {
        int first = next++, value = faceup(first);
        if (seen_at[value]) {
            faceup(seen_at[value]);
            matched(first, seen_at[value]);
            continue;
        }
        seen_at[value] = first;
        int second = next++, other = faceup(second);
        if (other == value) {
            matched(first, second);
        } else if (seen_at[other]) {
            faceup(second);
            faceup(seen_at[other]);
            matched(second, seen_at[other]);
        } else {
            seen_at[other] = second;
        }
    }
    free(seen_at);
}
