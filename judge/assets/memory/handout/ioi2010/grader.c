#include <stdio.h>
#include <stdlib.h>

#include "grader.h"
#include "memory.h"

char faceup(int card) {
    char letter;
    printf("faceup %d\n", card);
    fflush(stdout);
    if (scanf(" %c", &letter) != 1) exit(1);
    return letter;
}

int main(void) {
    if (scanf("%*d") == EOF) return 1;
    play();
}
