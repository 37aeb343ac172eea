// Remembers nothing and turns up two cards at random: about 2N^2 flips, which scores 30.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int faceup(int card) {
    int value;
    printf("faceup %d\n", card);
    fflush(stdout);
    if (scanf("%d", &value) != 1) exit(1);
    return value;
}

static void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

int main(void) {
    int pairs;
    if (scanf("%d", &pairs) != 1) return 1;
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    srand(now.tv_nsec);
    int left = 2 * pairs, *cards = malloc(left * sizeof *cards);
    for (int i = 0; i < left; i++) cards[i] = i + 1;
    while (left) {
        swap(&cards[left - 1], &cards[rand() % left]);
        swap(&cards[left - 2], &cards[rand() % (left - 1)]);
        int p = cards[left - 1], q = cards[left - 2];
        if (faceup(p) == faceup(q)) {
            printf("matched %d %d\n", p, q);
            left -= 2;
        }
    }
    return 0;
}
