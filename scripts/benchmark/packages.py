"""The rows for problem packages, on packages that are made here."""

import random
from collections.abc import Iterator
from pathlib import Path

from . import peers
from .harness import ROOT, Bench, Failed, Timer, Word, run, tool
from .table import Result

SUM = """#include <iostream>
int main() { long a, b; std::cin >> a >> b; std::cout << a + b << std::endl; }"""
CHECKER = """#include <fstream>
#include <iostream>
int main(int, char **file) {
    long wanted, got;
    return std::ifstream(file[2]) >> wanted && std::cin >> got && got == wanted ? 42 : 43;
}"""
ASKER = """#include <fstream>
#include <iostream>
int main(int, char **file) {
    long a, b, got;
    std::ifstream(file[1]) >> a >> b;
    std::cout << a << " " << b << std::endl;
    return std::cin >> got && got == a + b ? 42 : 43;
}"""
HALVE = """#include <iostream>
int main() {
    for (int low = 0, high = 1023, sign = 1; sign != 0;) {
        int guess = (low + high) / 2;
        std::cout << guess << std::endl;
        std::cin >> sign;
        if (sign < 0) high = guess - 1; else low = guess + 1;
    }
}"""
REFEREE = """#include <fstream>
#include <iostream>
int main(int, char **file) {
    int hidden, guess;
    std::ifstream(file[1]) >> hidden;
    while (std::cin >> guess) {
        std::cout << (hidden % 1024 > guess) - (hidden % 1024 < guess) << std::endl;
        if (guess == hidden % 1024) return 42;
    }
    return 43;
}"""
ECHO = """#include <unistd.h>
int main() { char b[1 << 16]; for (int n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n); }"""

# For each kind: its `validation`, its solution and its validator.
KINDS = {
    "default": ("default", SUM, None),
    "checked": ("custom", SUM, CHECKER),
    "asked": ("custom interactive", SUM, ASKER),
    "interactive": ("custom interactive", HALVE, REFEREE),
}
WORK = {
    "default": "batch tests",
    "checked": "tests with a custom validator",
    "asked": "of the same tests as dialogues",
    "interactive": "dialogues of about 9 turns",
}


def package_of(bench: Bench, kind: str, tests: int) -> Path:
    name, (validation, solution, validator) = f"{kind}{tests}", KINDS[kind]
    settings = bench.write(f"{name}/problem.yaml", f"name: Sum\nvalidation: {validation}\n")
    bench.write(f"{name}/.timelimit", "5\n")
    bench.write(f"{name}/problem_statement/problem.en.tex", "\\problemname{Sum}\n")
    bench.write(f"{name}/submissions/accepted/solution.cpp", solution)
    if validator:
        bench.write(f"{name}/output_validators/validator/validator.cpp", validator)
    for test in range(tests):
        bench.write(f"{name}/data/secret/{test}.in", f"{37 * test} {test}\n")
        bench.write(f"{name}/data/secret/{test}.ans", f"{38 * test}\n")
    return settings.parent


def compiled(bench: Bench, source: Path, name: str) -> Path:
    """Statically linked, as the judge builds it."""
    compiler = "gcc" if source.suffix == ".c" else "g++"
    run(tool(compiler), "-O2", "-static", source, "-o", bench.scratch / name)
    return bench.scratch / name


def judging(bench: Bench, package: Path) -> Timer:
    (solution,) = package.glob("submissions/accepted/*")
    timer = bench.judging("run", solution, "--task", package, "--jobs", 1)
    timer()
    return timer


def unjudged(bench: Bench, kind: str, package: Path, tests: int) -> Timer:
    floor = compiled(bench, ROOT / "scripts/benchmark/package_floor.c", "package_floor")
    words: list[Word] = [compiled(bench, package / "submissions/accepted/solution.cpp", "solution")]
    for validator in package.glob("output_validators/*/*"):
        way = "checked" if kind == "checked" else "interactive"
        words += [way, compiled(bench, validator, "validator")]
    return lambda: float(run(floor, package / "data/secret", tests, *words).output)


def packages(bench: Bench) -> Iterator[Result]:
    """a package's small tests against the floor"""
    tests = bench.sized(2000)
    for kind in KINDS:
        package = package_of(bench, kind, tests)
        judge, floor = bench.medians(judging(bench, package), unjudged(bench, kind, package, tests))
        work, each = f"C++, {tests:,} {WORK[kind]}, one job", 1e3 / tests
        yield Result(work, judge * each, "ms a test", ("floor", floor * each), at_most=1.3)


def rivals(bench: Bench) -> Iterator[Result]:
    """the same against problemtools and BAPCtools, their builds and start-up aside"""
    tests = bench.sized(500)
    for kind in ("checked", "interactive"):
        one, many = (package_of(bench, kind, count) for count in (1, tests + 1))

        def more(time: peers.Timed, one: Path = one, many: Path = many) -> Timer:
            return lambda: time(many) - time(one)

        judge, *others = bench.medians(
            judging(bench, many),
            more(lambda package: peers.problemtools(package, "-p", "submissions", "-t", 5)),
            more(lambda package: peers.bapctools(package, 1, ["run", "-G", "-S"])),
        )
        for name, seconds in zip(("problemtools", "BAPCtools"), others, strict=True):
            work, beside = f"C++, {tests:,} {WORK[kind]}, one job", (name, tests / seconds)
            yield Result(work, tests / judge, "tests/s", beside, at_least=3)


def tokens(bench: Bench) -> Iterator[Result]:
    """the default validator against problemtools'; the judge's time is that of a whole run"""
    found = list(ROOT.glob("target/venv/lib/*/site-packages/problemtools/**/default_validator"))
    if not found:
        raise Failed("problemtools is not installed: run scripts/test")
    numbers, megabytes = random.Random(1), bench.sized(50)
    integers = " ".join(str(numbers.randrange(10**9)) for _ in range(101_000)) + "\n"
    decimals = [numbers.uniform(0, 1e4) for _ in range(67_000)]
    exact, rough = ("".join(f"{it:.{places}f}\n" for it in decimals) for places in (9, 8))
    for name, output, answer, flags in [
        ("integers", integers, integers, ""),
        ("decimals", rough, exact, "float_tolerance 1e-6"),
    ]:
        settings = bench.write(f"{name}/problem.yaml", f"validator_flags: '{flags}'\n")
        bench.write(f"{name}/.timelimit", "10\n")
        bench.write(f"{name}/submissions/accepted/echo.c", ECHO)
        given = bench.write(f"{name}/data/secret/1.in", output * megabytes)
        wanted = bench.write(f"{name}/data/secret/1.ans", answer * megabytes)
        words: list[Word] = [found[0], given, wanted, bench.scratch, *flags.split()]

        def validate(words: list[Word] = words, given: Path = given) -> float:
            return run(*words, status=42, stdin=given).seconds

        judge, peer = bench.medians(judging(bench, settings.parent), validate)
        work, beside = f"{megabytes} MB of {name}", ("problemtools", megabytes / peer)
        yield Result(work, megabytes / judge, "MB/s", beside, at_least=3)
