// Remembers at most eight cards, so it sweeps the row again and again: it finishes, but past 4N.
#include <stdio.h>
#include <stdlib.h>

enum { SLOTS = 8 };
static struct { int card, value; } slots[SLOTS];
static char *gone;
static int pairs_left;

static int faceup(int card) {
    int value;
    printf("faceup %d\n", card);
    fflush(stdout);
    if (scanf("%d", &value) != 1) exit(1);
    return value;
}

static void matched(int p, int q) {
    printf("matched %d %d\n", p, q);
    gone[p] = gone[q] = 1;
    pairs_left--;
}

// Gives up the mate's place if it is remembered; otherwise keeps this card if there is room.
static int recall(int card, int value) {
    int empty = -1;
    for (int i = 0; i < SLOTS; i++) {
        if (slots[i].value == value) {
            slots[i].value = 0;
            return slots[i].card;
        }
        if (!slots[i].value) empty = i;
    }
    if (empty >= 0) slots[empty].card = card, slots[empty].value = value;
    return 0;
}

static void sweep(int cards) {
    int open = 0; // The card that is face up, in the middle of a turn.
    for (int i = 0; i < SLOTS; i++) slots[i].value = 0;
    for (int card = 1; card <= cards; card++) {
        if (gone[card]) continue;
        int mate = recall(card, faceup(card));
        if (mate && mate != open) {
            if (open) faceup(card);
            faceup(mate);
        }
        if (mate) matched(card, mate);
        open = mate || open ? 0 : card;
    }
    if (open) { // Any other card ends the turn.
        int card = 1;
        while (gone[card]) card++;
        faceup(card);
    }
}

int main(void) {
    if (scanf("%d", &pairs_left) != 1) return 1;
    int cards = 2 * pairs_left;
    gone = calloc(cards + 1, 1);
    while (pairs_left) sweep(cards);
    return 0;
}
