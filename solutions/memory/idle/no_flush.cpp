// Never flushes: its move sits in a buffer while it waits for the reply.
#include <cstdio>

int main() {
    int pairs, value;
    if (std::scanf("%d", &pairs) != 1) return 1;
    for (int card = 1; card <= 2 * pairs; card++) {
        std::printf("faceup %d\n", card);
        if (std::scanf("%d", &value) != 1) return 1;
    }
}
