#include <stdio.h>
#include <stdlib.h>

int read_number(void) {
    int number;
    if (scanf("%d", &number) != 1) exit(1);
    return number;
}

int faceup(int card) {
    printf("faceup %d\n", card);
    fflush(stdout);
    return read_number();
}

void matched(int first, int second) { printf("matched %d %d\n", first, second); }

// This takes one turn and stops. Go on until every pair is claimed.
int main(void) {
    int n = read_number();
    int first = faceup(1);
    int second = faceup(2 * n);
    if (first == second) matched(1, 2 * n);
}
