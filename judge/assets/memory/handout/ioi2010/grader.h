// For a solution that is only `play`. Build it with:  gcc solution.c grader.c  (or g++)
char faceup(int card);
