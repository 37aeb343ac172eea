"""Exits with 42 if an input keeps to the statement."""

import re
import sys

found = re.fullmatch(r"([1-9]\d*) \d+\n", sys.stdin.read())
assert found and int(found[1]) <= 30, "it is not a number of up to 30 values and a seed"
sys.exit(42)
