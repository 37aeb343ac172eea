"""Builds and runs an idiom as its author would, on pipes, with no part of the judge."""

import subprocess
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, STDOUT
from typing import IO

from idiom_data import Idiom

# Every card is known, so that an idiom needs no solver: the answer is half the length.
CASES, ANSWERS = "AABB\nABCABC\n", [b"2", b"3"]
DECK = [1, 2, 2, 1]
PATIENCE_SECONDS = 60


def failure(idiom: Idiom, folder: Path, environment: dict[str, str]) -> str | None:
    idiom.write(folder, is_plain=True)
    built = subprocess.run(
        idiom.command("build"), shell=True, cwd=folder, env=environment, stdout=PIPE, stderr=STDOUT
    )
    if built.returncode != 0:
        return built.stdout.decode(errors="replace")
    log = folder.with_suffix(".log")
    command = f"exec timeout {PATIENCE_SECONDS} {idiom.command('run')} 2>'{log}'"
    with subprocess.Popen(
        command, shell=True, cwd=folder, env=environment, stdin=PIPE, stdout=PIPE, bufsize=0
    ) as program:
        assert program.stdin and program.stdout
        if idiom.is_findpairs:
            is_right = program.communicate(CASES.encode())[0].split() == ANSWERS
        else:
            is_right = plays_a_game(program.stdin, program.stdout)
    if is_right and program.returncode == 0:
        return None
    return f"status {program.returncode}\n{log.read_text(errors='replace')}"


def plays_a_game(replies: IO[bytes], moves: IO[bytes]) -> bool:
    unclaimed = set(DECK)
    with suppress(BrokenPipeError):
        replies.write(b"%d\n" % len(unclaimed))
        for line in moves:
            match line.split():
                case [b"faceup", card]:
                    replies.write(b"%d\n" % DECK[int(card) - 1])
                case [b"matched", one, other] if DECK[int(one) - 1] == DECK[int(other) - 1]:
                    unclaimed.discard(DECK[int(one) - 1])
                    if not unclaimed:
                        replies.close()
                case _:
                    return False
    return not unclaimed
