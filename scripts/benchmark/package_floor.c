// What a package's tests cost with no judging at all. Nothing is confined, limited or compared.
//
//     package_floor FOLDER TESTS PROGRAM [checked|interactive VALIDATOR]
//
// It runs the tests FOLDER/0.in, FOLDER/1.in and so on, on one core, and prints the seconds.
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Takes over both descriptors.
static pid_t start(char **argv, int input, int output) {
    static char *none[] = {NULL};
    pid_t pid = vfork();
    if (pid < 0) err(1, "vfork");
    if (pid == 0) {
        if (dup2(input, 0) >= 0 && dup2(output, 1) >= 0) execve(*argv, argv, none);
        _exit(127);
    }
    close(input);
    close(output);
    return pid;
}

static void finish(pid_t pid, int wanted) {
    int status;
    if (waitpid(pid, &status, 0) < 0 || status != wanted << 8) errx(1, "a program failed");
}

static void batch(char **program, char *input) {
    int up[2];
    char bytes[4096];
    if (pipe2(up, O_CLOEXEC) < 0) err(1, "pipe");
    pid_t pid = start(program, open(input, O_RDONLY | O_CLOEXEC), up[1]);
    while (read(up[0], bytes, sizeof bytes) > 0) {}
    close(up[0]);
    finish(pid, 0);
}

static void checked(char **program, char **validator) {
    int output = memfd_create("output", MFD_CLOEXEC);
    finish(start(program, open(validator[1], O_RDONLY | O_CLOEXEC), dup(output)), 0);
    lseek(output, 0, SEEK_SET);
    finish(start(validator, output, dup(2)), 42);
}

static void interactive(char **program, char **validator) {
    int down[2], up[2];
    if (pipe2(down, O_CLOEXEC) < 0 || pipe2(up, O_CLOEXEC) < 0) err(1, "pipe");
    pid_t referee = start(validator, up[0], down[1]);
    finish(start(program, down[0], up[1]), 0);
    finish(referee, 42);
}

int main(int argc, char **argv) {
    if (argc != 4 && argc != 6) errx(2, "usage: package_floor FOLDER TESTS PROGRAM [KIND VALIDATOR]");
    cpu_set_t only = {0};
    CPU_SET(sched_getcpu(), &only);
    if (sched_setaffinity(0, sizeof only, &only) < 0) err(1, "sched_setaffinity");

    char input[4096], answer[4096], *program[] = {argv[3], NULL};
    char *validator[] = {argv[argc - 1], input, answer, argv[1], NULL};
    struct timespec from, to;
    clock_gettime(CLOCK_MONOTONIC, &from);
    for (int test = 0; test < atoi(argv[2]); test++) {
        snprintf(input, sizeof input, "%s/%d.in", argv[1], test);
        snprintf(answer, sizeof answer, "%s/%d.ans", argv[1], test);
        if (argc == 4) batch(program, input);
        else (*argv[4] == 'c' ? checked : interactive)(program, validator);
    }
    clock_gettime(CLOCK_MONOTONIC, &to);
    printf("%f\n", difftime(to.tv_sec, from.tv_sec) + (to.tv_nsec - from.tv_nsec) / 1e9);
    return 0;
}
