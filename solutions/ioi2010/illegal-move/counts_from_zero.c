// Numbers the cards from 0, and the judge numbers them from 1.
#include "grader.h"
#include "memory.h"

void play() {
    for (int card = 0; card < 50; card++) faceup(card);
}
