"""Exits with 42 if an input keeps to the statement."""

import re
import sys

text = sys.stdin.read()
assert re.fullmatch(r"([1-9]\d* [1-9]\d*\n)+", text), "a line is not two numbers"
count, capacity, *things = map(int, text.split())
assert len(things) == 2 * count, "the first number is not that of the things"
assert count <= 40 and capacity <= 1000 and max(things) <= 200, "a number is too large"
sys.exit(42)
