"""Exits with 42 if an input keeps to the statement. A group passes its own limit on n."""

import re
import sys

largest = int(sys.argv[1]) if len(sys.argv) > 1 else 10**15
text = sys.stdin.read()
assert re.fullmatch(r"[1-9]\d* [1-9]\d* [1-9]\d*\n", text), "it is not three numbers on a line"
n, a, b = map(int, text.split())
assert n <= largest and a <= 100 and b <= 100, "a number is too large"
sys.exit(42)
