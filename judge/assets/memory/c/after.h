
#line 1 "judge_adapter"
// The one call into the solution. Its macros are in force here, so no type is spelt out.
static judge_long judge_adapter_call(judge_text judge_line, judge_long judge_pairs) {
#if defined _GLIBCXX_IOSTREAM || defined _LIBCPP_IOSTREAM
#undef cout
#undef unitbuf
    if (judge_is_overheard) std::unitbuf(std::cout);
#endif
#if defined JUDGE_FINDPAIRS
    std::string judge_known(judge_line);
    OptimalMemoryGame *judge_game = new OptimalMemoryGame();
    judge_long judge_answer = judge_game->findPairs(judge_known);
    delete judge_game;
    return judge_answer;
#elif defined JUDGE_MEMORY
    play(judge_pairs);
    return 0;
#else
    play();
    return 0;
#endif
}
