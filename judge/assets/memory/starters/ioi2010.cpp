#include "grader.h"
#include "memory.h"

// Tries every two cards, which takes far more than 100 flips.
void play() {
    for (int first = 1; first <= 50; first++) {
        for (int second = first + 1; second <= 50; second++) {
            faceup(first);
            faceup(second);
        }
    }
}
