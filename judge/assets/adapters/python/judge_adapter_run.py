"""Runs a compiled solution: as a program, or speaking the protocol for its function or class."""

from __future__ import annotations

import _imp
import atexit
import builtins
import gc
import io
import marshal
import os
import sys

with open("program", "rb") as program:
    MODE, ENTRY, CODE, IMPORTS, OWN_MODULES, FOLDER, EXITS_IN_FULL = marshal.loads(program.read())

Module = type(sys)
PATH = os.path.abspath(ENTRY)
_imp._fix_co_filename(CODE, PATH)
# The base of all files. `io.IOBase` is abstract, which makes a test against it slow.
FILE = io.IOBase.__mro__[1]
INTERRUPTED = 130
OWN_FRAMES = 5


def load(name: str) -> dict[str, object]:
    module = sys.modules[name] = Module(name)
    vars(module).update(__file__=PATH, __cached__=None, __builtins__=builtins, __annotations__={})
    exec(CODE, vars(module))  # noqa: S102
    return vars(module)


def take_stdio() -> tuple[io.BufferedReader, int]:
    """Keeps the dialogue with the judge apart from whatever the solution reads and prints."""
    replies, moves = open(os.dup(0), "rb"), os.dup(1)  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return replies, moves


def play_game() -> None:
    replies, moves = take_stdio()
    hear, write = replies.readline, os.write
    has_letters = MODE == "ioi2010"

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
    grader = sys.modules["grader"] = Module("grader")
    vars(grader).update(provided)
    vars(builtins).update(provided)
    solution = load("solution")
    solution.update(provided)
    pairs = int(hear())
    solution["play"](*([] if has_letters else [pairs]))  # type: ignore[operator]


def answer_cases() -> None:
    cases, answers = take_stdio()
    game = load("solution")["OptimalMemoryGame"]
    for known in cases:
        answer = game().findPairs(known.decode().strip())  # type: ignore[operator]
        os.write(answers, f"{answer}\n".encode())


def report(error: BaseException) -> None:
    """Prints the traceback without this file's frames."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    sys.excepthook(type(error), error.with_traceback(frames), frames)


def finish(status: int) -> None:
    """All of Python's own exit that a program can notice, without freeing every object."""
    if EXITS_IN_FULL:
        sys.exit(status)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    own_files = [file for file in gc.get_objects() if isinstance(file, FILE)]
    for file in (sys.stdout, *own_files, sys.__stdout__, sys.stderr):
        try:
            file.flush()  # type: ignore[union-attr]
        except Exception:  # noqa: BLE001, S110
            pass
    os._exit(status)


def run() -> None:
    sys.argv = [PATH]
    sys.path[0] = os.path.dirname(PATH)
    os.chdir(FOLDER)
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    status = 0
    try:
        if MODE == "protocol":
            load("__main__")
        elif MODE == "findpairs":
            answer_cases()
        else:
            play_game()
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            status = (request.code or 0) & 255
        else:
            print(request.code, file=sys.stderr)
            status = 1
    except BaseException as error:  # noqa: BLE001
        report(error)
        status = INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1
    finish(status)


if __name__ == "__main__":
    run()
