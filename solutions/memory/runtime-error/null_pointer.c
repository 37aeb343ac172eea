// Writes to a table that it never allocated.
#include <stdio.h>
#include <stdlib.h>

int *seen_at;

static int faceup(int card) {
    int value;
    printf("faceup %d\n", card);
    fflush(stdout);
    if (scanf("%d", &value) != 1) exit(1);
    return value;
}

int main(void) {
    int pairs;
    if (scanf("%d", &pairs) != 1) return 1;
    for (int card = 1; card <= 2 * pairs; card++) seen_at[faceup(card)] = card;
    return 0;
}
