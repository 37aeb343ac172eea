// Turns up every two cards once and ignores the letters: it finishes, far past 100 flips.
#include <stdio.h>

int main(void) {
    int pairs;
    char first, second;
    if (scanf("%d", &pairs) != 1) return 1;
    for (int p = 1; p <= 2 * pairs; p++)
        for (int q = 1; q < p; q++) {
            printf("faceup %d\nfaceup %d\n", p, q);
            fflush(stdout);
            if (scanf(" %c %c", &first, &second) != 2) return 1;
        }
    return 0;
}
