#line 1 "judge_adapter"
#ifdef __cplusplus
extern "C" {
#endif
#if defined JUDGE_MEMORY
int faceup(int card);
void matched(int first, int second);
#elif defined JUDGE_IOI2010
char faceup(int card);
#endif
#ifdef __cplusplus
}
#endif
