"""The programs that are measured: the samples, and variations made from them."""

import sys
import tomllib
import uuid
from pathlib import Path

from .harness import ROOT, SOLUTIONS, Bench, Word, run, tool

ACCEPTED = SOLUTIONS / "memory/accepted"

OPTIMAL = {
    "C": ACCEPTED / "optimal.c",
    "C++": ACCEPTED / "optimal.cpp",
    "Rust": ACCEPTED / "optimal.rs",
    "Go": ACCEPTED / "optimal.go",
    "Python": ACCEPTED / "optimal.py",
    "Java": ACCEPTED / "Optimal.java",
    "JavaScript": ACCEPTED / "optimal.js",
}

FUNCTION_FORM = {
    "C": ACCEPTED / "play_optimal.c",
    "C++": ACCEPTED / "play_optimal.cpp",
    "Python": ACCEPTED / "play_optimal.py",
    "Java": ACCEPTED / "PlayOptimal.java",
}

REWRITES = {
    "C++": ACCEPTED / "optimal_random_order.cpp",
    "Python": ACCEPTED / "optimal_backwards.py",
}

CLASS_FORM = {
    "C++": SOLUTIONS / "findpairs/accepted/class_formula.cpp",
    "Python": SOLUTIONS / "findpairs/accepted/class_formula.py",
    "Java": SOLUTIONS / "findpairs/accepted/OptimalMemoryGame.java",
}


def native_build(bench: Bench, language: str) -> Path:
    """The optimal sample, compiled and statically linked as the judge's language table says."""
    source, program = OPTIMAL[language], bench.scratch / f"optimal-{language}"
    if program.exists():
        return program
    if language == "Go":  # The table's steps are those of `go build`, without its cache.
        run(tool("go"), "build", "-ldflags=-s -w", "-o", program, source)
        return program
    table = tomllib.loads((ROOT / "judge/assets/languages.toml").read_text())
    (row,) = (row for row in table.values() if row["name"] == language)
    filled: dict[str, list[Word]] = {
        "{tool}": [tool(row["tool"])],
        "{fast}": row["fast"],
        "{sources}": [source],
        "{main}": [source],
        "{options}": [],
        "{prepared_options}": [],
        "program": [program],
    }
    for step in row["compile"]:
        run(*(part for word in step for part in filled.get(word, [word])))
    return program


def bare_command(bench: Bench, language: str) -> list[Word]:
    """How the optimal sample starts with no judge, and with the runtime's default flags."""
    source = OPTIMAL[language]
    match language:
        case "Python":
            # Without -S, the floor would pay for whatever is installed on this machine.
            return [sys.executable, "-S", source]
        case "JavaScript":
            return [tool("node"), source]
        case "Java":
            run(tool("javac"), "-d", bench.scratch / "classes", source)
            return [tool("java"), "-cp", bench.scratch / "classes", source.stem]
        case _:
            return [native_build(bench, language)]


def unseen_cpp(bench: Bench, folder: str) -> Path:
    """A contest-style file that no cache can have, even one that ignores comments."""
    name = f"s{uuid.uuid4().hex}"
    text = "#include <bits/stdc++.h>\n" + OPTIMAL["C++"].read_text()
    return bench.write(f"{folder}/{name}.cpp", f'{text}\nconst char *author = "{name}";\n')


def published_rows(bench: Bench, copies: int) -> tuple[Path, int]:
    """A file with the published findPairs inputs that many times over, and its number of rows."""
    cases = (ROOT / "testdata/findpairs.tsv").read_text().splitlines()[1:]
    block = "".join(f"{line.split()[0]}\n" for line in cases)
    return bench.write(f"rows-{copies}.txt", block * copies), len(cases) * copies


def without_flush(language: str) -> Path:
    (source,) = ROOT.glob(f"judge/tests/fixtures/no_flush/*{OPTIMAL[language].suffix}")
    return source
