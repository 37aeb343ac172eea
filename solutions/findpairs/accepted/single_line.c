// Answers one findPairs case and exits, so the judge starts it again for the next.
#include <stdio.h>
#include <string.h>

static int find_pairs(const char *known) {
    int seen[128] = {0}, total = strlen(known) / 2, twice = 0, once = 0;
    for (const char *card = known; *card; card++) seen[(int)*card]++;
    for (int letter = 'A'; letter <= 'Z'; letter++) {
        twice += seen[letter] == 2;
        once += seen[letter] == 1;
    }
    int never = total - twice - once;
    return never == 0 || (never == 1 && once == 0) ? total : twice;
}

int main(void) {
    char known[64];
    if (scanf("%63s", known) != 1) return 1;
    printf("%d\n", find_pairs(known));
    return 0;
}
