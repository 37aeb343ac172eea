// Best play: open each turn with a new card, and take a pair as soon as both cards are known.
#include <stdio.h>
#include <stdlib.h>

static int faceup(int card) {
    int value;
    printf("faceup %d\n", card);
    fflush(stdout);
    if (scanf("%d", &value) != 1) exit(1);
    return value;
}

static void matched(int p, int q) { printf("matched %d %d\n", p, q); }

int main(void) {
    int pairs;
    if (scanf("%d", &pairs) != 1) return 1;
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
    return 0;
}
