#include <string.h>

void play(void);
