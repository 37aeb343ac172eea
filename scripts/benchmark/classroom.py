"""A whole class, graded by the judge and by a compiler and bubblewrap."""

import csv
import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import subjects
from .harness import Bench, Failed, in_bubblewrap, run, tool
from .table import Result

# The standard suite of `memory`: how many games it has of each size.
SUITE = {1: 1, 2: 3, 3: 15, 4: 105, 5: 1, 25: 101, 26: 1, 10_000: 1}
LIBRARIES = ("/usr", "/lib", "/lib64")


def by_judge(bench: Bench, students: int) -> float:
    folder, out = f"class-{students}", bench.scratch / f"grades-{students}"
    for _ in range(students):
        subjects.unseen_cpp(bench, folder)
    seconds = run(bench.judge, "grade", bench.scratch / folder, "--out", out).seconds
    rows = csv.DictReader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    if [float(row["score"]) for row in rows] != [100] * students:
        raise Failed("not every student scored 100")
    return seconds


def by_hand(bench: Bench, students: int) -> float:
    """One worker held to each core compiles and plays its share of the files."""

    def work(core: int, share: list[Path]) -> None:
        os.sched_setaffinity(0, {core})
        for source in share:
            program = source.with_suffix("")
            run(tool("g++"), "-O2", source, "-o", program)
            for pairs, games in SUITE.items():
                run(bench.floor, pairs, games, *in_bubblewrap(program, *LIBRARIES))

    cores = os.sched_getaffinity(0)
    sources = [subjects.unseen_cpp(bench, "by-hand") for _ in range(students)]
    shares = [sources[first :: len(cores)] for first in range(len(cores))]
    started = time.perf_counter()
    with ThreadPoolExecutor(len(cores)) as pool:
        list(pool.map(work, cores, shares))
    return time.perf_counter() - started


def classroom(bench: Bench) -> Iterator[Result]:
    """`judge grade` on 100 different C++ files, against g++ and bubblewrap"""
    students = bench.sized(100)
    # The peer shares nothing between files, so a few on either side give its rate.
    sample = len(os.sched_getaffinity(0)) * bench.sized(5)
    before, judge, after = by_hand(bench, sample), by_judge(bench, students), by_hand(bench, sample)
    work = f"`grade`, {students} different `bits/stdc++.h` files, standard suite"
    peer = (f"`g++ -O2` and bubblewrap, on {2 * sample} files", (before + after) / (2 * sample))
    yield Result(work, judge / students, "s a file", peer, at_most=0.5)
