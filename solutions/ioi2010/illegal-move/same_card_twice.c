// Tries every two cards, and that includes each card with itself.
#include "grader.h"
#include "memory.h"

void play() {
    for (int p = 1; p <= 50; p++)
        for (int q = p; q <= 50; q++) {
            faceup(p);
            faceup(q);
        }
}
