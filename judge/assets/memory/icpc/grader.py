#!/usr/bin/env python3
"""The two ways to combine results that the default grader lacks.

total    the sum, not below 0 and rounded down to two decimals
gate     the same, but a wrong answer in the first group only costs the points
partial  with gate: so does any other failure
"""

import math
import sys


def main() -> None:
    words = sys.stdin.read().split()
    results = list(zip(words[::2], map(float, words[1::2])))  # noqa: B905 (older PyPy)
    failures = [verdict for verdict, _ in results if verdict != "AC"]
    total = sum(score for verdict, score in results if verdict == "AC")
    gate_is_shut = "gate" in sys.argv and results[0][0] == "WA"
    if failures and not gate_is_shut and "partial" not in sys.argv:
        print(failures[0], 0)
    else:
        print(f"AC {max(0, math.floor(total * 100 + 1e-7)) / 100:.2f}")


main()
