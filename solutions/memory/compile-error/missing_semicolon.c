// A semicolon is missing.
#include <stdio.h>

int main(void) {
    printf("faceup 1\n")
    return 0;
}
