"""What is measured. Each function is a row that can be asked for by name."""

from collections.abc import Callable, Iterator

from . import subjects
from .harness import SOLUTIONS, Bench, Failed, Word, in_bubblewrap, on_two_cores, run, tool
from .packages import packages, rivals, tokens
from .subjects import CLASS_FORM, FUNCTION_FORM, OPTIMAL, REWRITES, bare_command
from .table import Result

Results = Iterator[Result]

# Enough games at N = 25 for about a second on the floor.
GAMES = {"C": 1500, "C++": 1500, "Rust": 1500, "Go": 500, "Python": 100}
GAMES_ON_A_VIRTUAL_MACHINE = 30


def games_for(bench: Bench, language: str) -> int:
    return max(4, bench.sized(GAMES.get(language, GAMES_ON_A_VIRTUAL_MACHINE)))


def against_floor(bench: Bench, language: str, target: float | None) -> Result:
    games = games_for(bench, language)
    judge, floor = bench.medians(
        bench.playing(OPTIMAL[language], 25, games),
        bench.unjudged(bare_command(bench, language), 25, games),
    )
    work, each = f"{language}, {games:,} games at N = 25, one job", 1e3 / games
    return Result(work, judge * each, "ms a game", ("floor", floor * each), at_most=target)


def native(bench: Bench) -> Results:
    """compiled languages against the floor"""
    for language, target in [("C++", 1.2), ("Rust", 1.2), ("C", None), ("Go", None)]:
        yield against_floor(bench, language, target)


def bubblewrap(bench: Bench) -> Results:
    """C++ against bubblewrap, held to one core"""
    games = bench.sized(500)
    confined = in_bubblewrap(subjects.native_build(bench, "C++"))
    peer, judge = bench.medians(
        bench.unjudged(confined, 25, games), bench.playing(OPTIMAL["C++"], 25, games)
    )
    work = f"C++, {games:,} games at N = 25, one job"
    yield Result(work, games / judge, "games/s", ("bubblewrap", games / peer), at_least=3.7)


def jobs(bench: Bench) -> Results:
    """two jobs against one, and what a second core gives the floor"""
    games, bare = bench.sized(3000), bare_command(bench, "C++")
    one, two, alone, together = bench.medians(
        *(bench.playing(OPTIMAL["C++"], 25, games, jobs) for jobs in (1, 2)),
        bench.unjudged(bare, 25, games),
        lambda: on_two_cores(bench.unjudged(bare, 25, games // 2)),
    )
    work = f"C++, {games:,} games at N = 25, two jobs"
    yield Result(work, games / two, "games/s", ("one job", games / one), at_least=1.8)
    yield Result("the floor on two cores", games / together, "games/s", ("one", games / alone))


def flips(bench: Bench) -> Results:
    """one long game against the floor"""
    pairs = bench.sized(50_000)
    judge, floor = bench.medians(
        bench.playing(OPTIMAL["C++"], pairs, 1),
        bench.unjudged(bare_command(bench, "C++"), pairs, 1),
    )
    each = 1e6 / (3.2274 * pairs)  # Best play takes this many flips, to within 0.5 %.
    work = f"C++, one game at N = {pairs:,}"
    yield Result(work, judge * each, "µs a flip", ("floor", floor * each), at_most=1.2)


def runtimes(bench: Bench) -> Results:
    """Python, Java and JavaScript against the floor"""
    for language, target in [("Python", 0.5), ("Java", 1.0), ("JavaScript", 1.0)]:
        yield against_floor(bench, language, target)


def forms(bench: Bench) -> Results:
    """function form against the protocol, and the standard suite of ioi2010"""
    for language, source in FUNCTION_FORM.items():
        games = games_for(bench, language) // 2
        function, protocol = bench.medians(
            bench.playing(source, 25, games), bench.playing(OPTIMAL[language], 25, games)
        )
        work, each = f"{language} function, {games:,} games at N = 25, one job", 1e3 / games
        yield Result(work, function * each, "ms a game", ("protocol", protocol * each))
    suite = bench.judging("run", SOLUTIONS / "ioi2010/accepted/two_pass.cpp")
    suite()
    yield Result("C++ function, the `ioi2010` suite", bench.medians(suite)[0], "s")


def build(bench: Bench) -> Results:
    """a new C++ file to its verdict, against a plain compile"""

    def to_verdict() -> float:
        source = subjects.unseen_cpp(bench, "new")
        return run(bench.judge, "run", source, "--pairs", 25, "--games", 20).seconds

    def compile_only() -> float:
        source = subjects.unseen_cpp(bench, "new")
        return run(tool("g++"), "-O2", source, "-o", source.with_suffix("")).seconds

    for _ in range(3):  # The judge precompiles the header only once it is in repeated use.
        to_verdict()
    judge, plain = bench.medians(to_verdict, compile_only)
    work = "a new `bits/stdc++.h` file to its verdict on 20 games"
    yield Result(work, judge, "s", ("`g++ -O2`", plain), at_most=0.5)


def findpairs(bench: Bench) -> Results:
    """all findPairs cases in class form, after the build"""
    for language, source in CLASS_FORM.items():
        suite = bench.judging("run", source)
        suite()
        work = f"{language} class, all 3,767 `findpairs` cases"
        yield Result(work, bench.medians(suite)[0], "s", at_most=0.5)


def flush(bench: Bench) -> Results:
    """how soon a missing flush is named, after the build"""
    for language in OPTIMAL:
        target = 1 if language in ("Go", "Java", "JavaScript") else 0.3
        source = subjects.without_flush(language)
        if "idle" not in run(bench.judge, "run", source, status=1).output:
            raise Failed(f"a missing flush in {language} was not called idle")
        (seconds,) = bench.medians(bench.judging("run", source, status=1))
        yield Result(f"a missing flush in {language}", seconds, "s", at_most=target)


def tenfold(work: str, small: float, large: float, target: float | None = None) -> Result:
    return Result(work, large, "s", ("a tenth of that", small), at_most=target)


def growth(bench: Bench) -> Results:
    """the judge's memory, and ten times the games or pairs"""
    source, games, pairs = OPTIMAL["C"], bench.sized(100_000), bench.sized(200_000)
    small, large = bench.medians(*(bench.playing(source, n, 1) for n in (pairs // 10, pairs)))
    yield tenfold(f"C, one game at N = {pairs:,}", small, large, 11)

    # The long run is made once, with a short one on either side of it.
    counts = [games // 10, games, games // 10]
    before, long, after = (
        run(bench.judge, "run", source, "--pairs", 25, "--games", count) for count in counts
    )
    work = f"C, {games:,} games at N = 25"
    yield tenfold(work, (before.seconds + after.seconds) / 2, long.seconds, 11)
    # The kernel's figure is an upper bound: it includes this script's size when it forked.
    yield Result(f"peak memory for those {games:,} games", long.peak_mib, "MiB", at_most=50)


def sizes(bench: Bench) -> Results:
    """a long game in each language and form, and ten times the findPairs cases"""
    pairs = bench.sized(30_000)
    for form, sources in [("", OPTIMAL), (" function", FUNCTION_FORM)]:
        for language, source in sources.items():
            timers = (bench.playing(source, count, 1) for count in (pairs // 10, pairs))
            work = f"{language}{form}, one game at N = {pairs:,}"
            small, large = bench.medians(*timers)
            yield tenfold(work, small, large, 11)
    files = [subjects.published_rows(bench, bench.sized(40) * times) for times in (1, 10)]
    for language, source in CLASS_FORM.items():
        few, many = (bench.judging("run", source, "--testdata", path) for path, _ in files)
        few()
        small, large = bench.medians(few, many)
        yield tenfold(f"{language} class, {files[1][1]:,} cases", small, large, 11)


def compare(bench: Bench) -> Results:
    """`judge compare` on its default games, and on ten times the shuffles"""
    shuffles = max(100, bench.sized(1000))
    for language, rewrite in REWRITES.items():
        command: list[Word] = ["compare", OPTIMAL[language], rewrite, "--shuffles"]
        few, many = (bench.judging(*command, count) for count in (shuffles, 10 * shuffles))
        few()
        before, large, after = few(), many(), few()
        work = f"`compare` in {language}, {10 * shuffles:,} shuffles"
        yield tenfold(work, (before + after) / 2, large, 11)


def replay(bench: Bench) -> Results:
    """`judge replay` as text and as a page"""
    pairs = bench.sized(10_000)
    for form in ("text", "html"):
        command: list[Word] = ["replay", OPTIMAL["C"], "--format", form, "--game"]
        timers = [bench.judging(*command, f"shuffle-{n}-0") for n in (25, pairs // 10, pairs)]
        timers[0]()
        usual, small, large = bench.medians(*timers)
        yield Result(f"`replay` as {form}, N = 25", usual, "s")
        yield tenfold(f"`replay` as {form}, N = {pairs:,}", small, large)


def solve(bench: Bench) -> Results:
    """`judge solve` on one row and on many"""
    few, _ = subjects.published_rows(bench, bench.sized(400))
    many, rows = subjects.published_rows(bench, 10 * bench.sized(400))
    one, small, large = bench.medians(
        bench.judging("solve", "AA--"),
        lambda: run(bench.judge, "solve", stdin=few).seconds,
        lambda: run(bench.judge, "solve", stdin=many).seconds,
    )
    yield Result("`solve`, one row", one * 1e3, "ms")
    yield tenfold(f"`solve`, {rows:,} rows", small, large)


IN_ORDER: list[Callable[[Bench], Results]] = [
    *(native, bubblewrap, jobs, flips, runtimes, forms),
    *(build, findpairs, flush, growth, sizes, compare, replay, solve),
    *(packages, rivals, tokens),
]
ROWS = {row.__name__: row for row in IN_ORDER}
