#include <stdio.h>
#include <string.h>

// Counts the pairs that have been seen. Sometimes more are certain.
int find_pairs(const char *known) {
    int pairs = 0;
    for (char symbol = 'A'; symbol <= 'Z'; symbol++) {
        pairs += strchr(known, symbol) != strrchr(known, symbol);
    }
    return pairs;
}

int main(void) {
    char known[64];
    while (scanf("%63s", known) == 1) printf("%d\n", find_pairs(known));
}
