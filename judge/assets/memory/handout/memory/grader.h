// For a solution that is only `play`. Build it with:  gcc solution.c grader.c  (or g++)
int faceup(int card);
void matched(int first, int second);
void play(int n);
