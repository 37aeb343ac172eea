// Sees every card, but a letter is won only when one turn shows both of its cards.
#include "grader.h"
#include "memory.h"

void play() {
    for (int card = 1; card <= 50; card++) faceup(card);
}
