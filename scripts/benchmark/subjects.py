"""The programs that are measured: the samples, and variations made from them."""

import sys
import tomllib
import uuid
from pathlib import Path

from .harness import ROOT, SOLUTIONS, Bench, Failed, Word, run, tool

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


def edited(source: Path, *changes: tuple[str, str]) -> str:
    text = source.read_text()
    for old, new in changes:
        if old not in text:
            raise Failed(f"{source} no longer holds {old!r}")
        text = text.replace(old, new)
    return text


def unseen_cpp(bench: Bench, folder: str) -> Path:
    """A contest-style file that no cache can have, even one that ignores comments."""
    name = f"s{uuid.uuid4().hex}"
    text = edited(OPTIMAL["C++"], ("<iostream>", "<bits/stdc++.h>"))
    return bench.write(f"{folder}/{name}.cpp", f'{text}\nconst char *author = "{name}";\n')


def without_flush(bench: Bench, language: str) -> Path:
    changes = {
        "C": [("fflush(stdout);", "")],
        "C++": [("std::endl", "'\\n'"), ("int main() {", "int main() { std::cin.tie(nullptr);")],
        "JavaScript": [("fs.writeSync(1, `faceup", "(`faceup")],
        "Rust": [("self.output.flush().unwrap();", "")],
        "Go": [("\tout.Flush()\n", "")],
        "Java": [("out.flush();", "")],
        # `input` flushes by itself.
        "Python": [(", flush=True", ""), ("input()", '__import__("sys").stdin.readline()')],
    }
    source = OPTIMAL[language]
    return bench.write(f"no-flush/{source.name}", edited(source, *changes[language]))
