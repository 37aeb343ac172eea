"""Runs a solution that is only a function or a class:  python grader.py solution.py"""

from __future__ import annotations

import runpy
import sys

# As in the judge, what the solution prints is only for debugging.
moves, sys.stdout = sys.stdout, sys.stderr


def faceup(card: int) -> int | str:
    print("faceup", card, file=moves, flush=True)
    value = input()
    return int(value) if value.isdigit() else value


def matched(first: int, second: int) -> None:
    print("matched", first, second, file=moves, flush=True)


sys.modules["grader"] = sys.modules[__name__]
solution = runpy.run_path(sys.argv[1], {"faceup": faceup, "matched": matched})
if "OptimalMemoryGame" in solution:
    for known in sys.stdin.read().split():
        print(solution["OptimalMemoryGame"]().findPairs(known), file=moves)
else:
    pairs = int(input())
    solution["play"](*[pairs][: solution["play"].__code__.co_argcount])
