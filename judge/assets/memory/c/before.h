// Speaks the protocol for a function or a class. It comes before the solution, out of reach of
// its macros, and includes nothing, so that it takes no name that the solution might use.
#ifdef __cplusplus
extern "C" {
#endif

typedef long judge_long;
typedef const char *judge_text;

long judge_syscall(long, ...) __asm__("syscall");
char *judge_getenv(const char *) __asm__("getenv");
int judge_setvbuf(void *, char *, int, unsigned long) __asm__("setvbuf");
extern void *judge_stdout __asm__("stdout");
static judge_long judge_adapter_call(judge_text line, judge_long number);

static long judge_input, judge_output, judge_is_overheard;

// Runs before the solution's own constructors, which may already print.
__attribute__((constructor(101))) static void judge_adapter_take_stdio(void) {
    judge_input = judge_syscall(JUDGE_DUP, 0L);
    judge_output = judge_syscall(JUDGE_DUP, 1L);
    judge_syscall(JUDGE_DUP3, judge_syscall(JUDGE_OPENAT, 0L, "/dev/null", 0L), 0L, 0L);
    judge_syscall(JUDGE_DUP3, 2L, 1L, 0L);
    // A replay shows each print at its turn, so none may wait in a buffer. The 2 is _IONBF.
    judge_is_overheard = judge_getenv("JUDGE_OVERHEARD") != 0;
    if (judge_is_overheard) judge_setvbuf(judge_stdout, 0, 2, 0);
}

// The judge's next line, or null once it has no more to say.
static judge_text judge_hear(void) {
    static char buffer[4096], line[128];
    static long start, end;
    unsigned length = 0;
    for (;;) {
        if (start == end) {
            start = 0;
            end = judge_syscall(JUDGE_READ, judge_input, buffer, sizeof buffer);
            if (end <= 0) return end = 0, (judge_text)0;
        }
        char next = buffer[start++];
        if (next == '\n') return line[length] = 0, line;
        if (length < sizeof line - 1) line[length++] = next;
    }
}

static long judge_number(judge_text line) {
    long number = 0;
    while (*line >= '0' && *line <= '9') number = 10 * number + (*line++ - '0');
    return number;
}

// Writes at once, so that a crash cannot hide the move before it.
static void judge_say(judge_text word, int count, long first, long second) {
    char line[64], *start = line + sizeof line;
    *--start = '\n';
    while (count--) {
        long number = count ? second : first;
        unsigned long rest = number < 0 ? -(unsigned long)number : number;
        do *--start = '0' + rest % 10; while (rest /= 10);
        if (number < 0) *--start = '-';
        if (*word) *--start = ' ';
    }
    judge_text end = word;
    while (*end) end++;
    while (end != word) *--start = *--end;
    judge_syscall(JUDGE_WRITE, judge_output, start, line + sizeof line - start);
}

#ifdef JUDGE_FINDPAIRS
int __wrap_main(void) {
    for (judge_text known; (known = judge_hear());) judge_say("", 1, judge_adapter_call(known, 0), 0);
    return 0;
}
#else
static judge_text judge_reply(void) {
    judge_text line = judge_hear();
    if (!line) judge_syscall(JUDGE_EXIT, 0L);
    return line;
}

int __wrap_main(void) {
    judge_adapter_call("", judge_number(judge_reply()));
    return 0;
}
#endif

#if defined JUDGE_MEMORY
int faceup(int card) {
    judge_say("faceup", 1, card, 0);
    return judge_number(judge_reply());
}

void matched(int first, int second) { judge_say("matched", 2, first, second); }
#elif defined JUDGE_IOI2010
char faceup(int card) {
    judge_say("faceup", 1, card, 0);
    return *judge_reply();
}
#endif

#ifdef __cplusplus
}
#endif
