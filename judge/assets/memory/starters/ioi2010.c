#include <stdio.h>
#include <stdlib.h>

char faceup(int card) {
    char letter;
    printf("faceup %d\n", card);
    fflush(stdout);
    if (scanf(" %c", &letter) != 1) exit(1);
    return letter;
}

// This takes one turn and stops. Go on until every letter is won.
int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    char first = faceup(1);
    char second = faceup(2 * n);
    fprintf(stderr, "saw %c and %c\n", first, second);
}
