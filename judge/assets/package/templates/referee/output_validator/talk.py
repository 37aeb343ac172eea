"""All of a referee but its rules. There is no need to edit it."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import NoReturn

# The words of the test's .in and .ans files.
TEST, ANSWER = (Path(name).read_text().split() for name in sys.argv[1:3])
_FEEDBACK = Path(sys.argv[3])
_LONGEST_LINE = 1 << 20


def say(*words: object) -> None:
    """Sends the solution one line."""
    try:
        print(*words, flush=True)
    except OSError:
        sys.stdout = sys.stderr  # It has stopped reading, and the next move will show that.


def read_move(word: str, count: int, least: int, most: int) -> list[int]:
    """Reads a line of `word`, which may be empty, and `count` integers. Rejects anything else."""
    shape = " ".join([word, *["NUMBER"] * count]).strip()
    line = _next_line()
    if not line:
        reject(f"it ended where `{shape}` should follow")
    start = re.escape(f" {word.lower()}".rstrip())
    found = re.fullmatch(start + r"((?: [-+]?[0-9]{1,18})*)", f" {line}")
    numbers = [int(number) for number in found[1].split()] if found else []
    if not found or len(numbers) != count:
        # A team sees this of secret tests too, so it does not quote what the solution printed.
        reject(f"a line is not of the form `{shape}`", f"The line is `{line[:80]}`.")
    if not all(least <= number <= most for number in numbers):
        reject(f"a number in `{shape}` is not from {least} to {most}", f"The line is `{line}`.")
    return numbers


def reject(reason: str, for_the_judges: str = "") -> NoReturn:
    """Gives the verdict `wrong-answer`. The solution's author always sees the reason."""
    _write("teammessage.txt", reason)
    if for_the_judges:
        _write("judgemessage.txt", f"{reason}\n{for_the_judges}")
    sys.exit(43)


def accept(share: float = 1, remark: str = "") -> NoReturn:
    """Gives that share of the test's points, from 0 to 1, unless the solution goes on talking."""
    if _next_line():
        reject("it printed more after its last move")
    _write("score_multiplier.txt", repr(min(1, max(0, share))))
    _write("teammessage.txt", remark)
    sys.exit(42)


def _next_line() -> str:
    """The next with anything on it, in small letters and single spaces; empty at the end."""
    while line := sys.stdin.buffer.readline(_LONGEST_LINE):
        if line.split():
            return b" ".join(line.lower().split()).decode("ascii", "replace")
    return ""


def _write(name: str, text: str) -> None:
    (_FEEDBACK / name).write_text(text + "\n", encoding="utf-8")
