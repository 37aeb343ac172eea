// What a game costs with no judging at all: one process, two pipes and one core.
// Nothing is confined, limited or checked.
//
//     floor PAIRS GAMES PROGRAM [ARG...]      prints the seconds that the games took
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

struct player {
    pid_t pid;
    int replies, moves;
};

// vfork is the cheapest start there is; posix_spawn adds dozens of system calls to it.
static struct player start(char **argv) {
    // As in the sandbox. Some variables, such as NODE_EXTRA_CA_CERTS, make a runtime slow to start.
    static char *none[] = {NULL};
    int down[2], up[2];
    if (pipe2(down, O_CLOEXEC) < 0 || pipe2(up, O_CLOEXEC) < 0) err(1, "pipe");
    pid_t pid = vfork();
    if (pid < 0) err(1, "vfork");
    if (pid == 0) {
        if (dup2(down[0], 0) >= 0 && dup2(up[1], 1) >= 0) execve(*argv, argv, none);
        _exit(127);
    }
    close(down[0]);
    close(up[1]);
    return (struct player){pid, down[1], up[0]};
}

static void reply(struct player player, int number) {
    char text[12], *end = text + sizeof text, *first = end;
    for (*--first = '\n'; number; number /= 10) *--first = '0' + number % 10;
    if (write(player.replies, first, end - first) < 0) err(1, "write");
}

// Only `faceup` has an f, and only `matched` an m, so single bytes tell the moves apart.
static void serve(struct player player, int pairs, const int *row) {
    char bytes[4096];
    int flipping = 0, card = 0;
    reply(player, pairs);
    while (pairs > 0) {
        ssize_t count = read(player.moves, bytes, sizeof bytes);
        if (count <= 0) errx(1, "the program stopped with %d pairs left", pairs);
        for (char *byte = bytes; byte < bytes + count; byte++) {
            if (*byte == 'f' || *byte == 'm') flipping = *byte == 'f', card = 0;
            else if (*byte >= '0' && *byte <= '9' && flipping) card = 10 * card + *byte - '0';
            else if (*byte == '\n' && flipping) reply(player, row[card - 1]);
            else if (*byte == '\n') pairs--;
        }
    }
}

static void finish(struct player player) {
    int status;
    close(player.replies);
    if (waitpid(player.pid, &status, 0) < 0 || status != 0) errx(1, "the program failed");
    close(player.moves);
}

static void shuffle(int *row, int length) {
    while (length > 1) {
        int pick = lrand48() % length--, value = row[pick];
        row[pick] = row[length];
        row[length] = value;
    }
}

static void stay_on_this_core(void) {
    cpu_set_t only = {0};
    CPU_SET(sched_getcpu(), &only);
    if (sched_setaffinity(0, sizeof only, &only) < 0) err(1, "sched_setaffinity");
}

int main(int argc, char **argv) {
    if (argc < 4) errx(2, "usage: floor PAIRS GAMES PROGRAM [ARG...]");
    int pairs = atoi(argv[1]), *row = calloc(pairs, 2 * sizeof *row);
    if (pairs < 1 || !row) errx(2, "cannot deal %s pairs", argv[1]);
    for (int i = 0; i < 2 * pairs; i++) row[i] = i % pairs + 1;
    stay_on_this_core();

    struct timespec from, to;
    clock_gettime(CLOCK_MONOTONIC, &from);
    for (int left = atoi(argv[2]); left > 0; left--) {
        shuffle(row, 2 * pairs);
        struct player player = start(argv + 3);
        serve(player, pairs, row);
        finish(player);
    }
    clock_gettime(CLOCK_MONOTONIC, &to);
    printf("%f\n", difftime(to.tv_sec, from.tv_sec) + (to.tv_nsec - from.tv_nsec) / 1e9);
    return 0;
}
