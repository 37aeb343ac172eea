// Counts an unsigned number down to below zero, and prints a blank line at each step.
#include <stdio.h>

int main(void) {
    unsigned pairs;
    if (scanf("%u", &pairs) != 1) return 1;
    for (unsigned row = pairs; row >= 0; row--) putchar('\n');
    puts("faceup 1");
    return 0;
}
