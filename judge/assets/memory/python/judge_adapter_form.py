"""Speaks the protocol for a solution's function or class."""

from __future__ import annotations

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Loader = Callable[[str], dict[str, object]]


def take_stdio() -> tuple[io.BufferedReader, int]:
    """Keeps the dialogue with the judge apart from whatever the solution reads and prints."""
    replies, moves = open(os.dup(0), "rb"), os.dup(1)  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return replies, moves


def play_game(load: Loader, has_letters: bool) -> None:
    replies, moves = take_stdio()
    hear, write = replies.readline, os.write

    def faceup(card: int) -> int | str:
        write(moves, f"faceup {card}\n".encode())
        reply = hear()
        if not reply:
            os._exit(0)
        return chr(reply[0]) if has_letters else int(reply)

    def matched(first: int, second: int) -> None:
        write(moves, f"matched {first} {second}\n".encode())

    provided: dict[str, object] = {"faceup": faceup}
    if not has_letters:
        provided["matched"] = matched
    grader = sys.modules["grader"] = type(sys)("grader")
    vars(grader).update(provided)
    vars(builtins).update(provided)
    solution = load("solution")
    solution.update(provided)
    pairs = int(hear())
    solution["play"](*([] if has_letters else [pairs]))  # type: ignore[operator]


def answer_cases(load: Loader) -> None:
    cases, answers = take_stdio()
    game = load("solution")["OptimalMemoryGame"]
    for known in cases:
        answer = game().findPairs(known.decode().strip())  # type: ignore[operator]
        os.write(answers, f"{answer}\n".encode())


def main(task: str, load: Loader) -> None:
    if task == "findpairs":
        answer_cases(load)
    else:
        play_game(load, has_letters=task == "ioi2010")
