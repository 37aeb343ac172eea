#include <stdio.h>

int find_pairs(const char *known) {
    // Work out the answer from `known`.
    return -1;
}

int main(void) {
    char known[64];
    while (scanf("%63s", known) == 1) printf("%d\n", find_pairs(known));
}
