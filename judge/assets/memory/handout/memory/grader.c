#include <stdio.h>
#include <stdlib.h>

#include "grader.h"

static int read_number(void) {
    int number;
    fflush(stdout);
    if (scanf("%d", &number) != 1) exit(1);
    return number;
}

int faceup(int card) {
    printf("faceup %d\n", card);
    return read_number();
}

void matched(int first, int second) { printf("matched %d %d\n", first, second); }

int main(void) { play(read_number()); }
