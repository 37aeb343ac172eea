"""Tries a program on the samples, with the problem's own referee.

Usage: python testing_tool.py [--timeout SECONDS] COMMAND...
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from threading import Thread
from typing import IO

HERE = Path(__file__).resolve().parent
MOST_LINES = 40


def relay(source: IO[bytes], sink: IO[bytes], speaker: str, said: list[str]) -> None:
    with suppress(OSError), sink:
        while line := source.readline(1 << 16):
            said.append(f"  {speaker:>7} | {line.decode(errors='replace').rstrip()[:200]}")
            del said[MOST_LINES // 2 : -MOST_LINES // 2]
            sink.write(line)
            sink.flush()


def play(command: list[str], sample: Path, feedback: Path, timeout: float) -> str:
    """Shows the start and the end of the dialogue. Gives the fault, if there is one."""
    files = [sample, sample.with_suffix(".ans"), feedback]
    rules = [sys.executable, "-B", str(HERE / "referee.py"), *map(str, files)]
    is_dialogue = sample.with_suffix(".interaction").exists()
    with sample.open("rb") as given:
        program = subprocess.Popen(command, stdin=PIPE if is_dialogue else given, stdout=PIPE)
    referee = subprocess.Popen(rules, stdin=PIPE, stdout=PIPE)
    said: list[str] = []
    ways = [(program.stdout, referee.stdin, "you"), (referee.stdout, program.stdin, "referee")]
    for way in ways[: 1 + is_dialogue]:
        Thread(target=relay, args=(*way, said), daemon=True).start()
    try:
        verdict = referee.wait(timeout)
        status = program.wait(timeout) if verdict == 42 else program.poll()
    except subprocess.TimeoutExpired:
        return f"it did not finish in {timeout:g} s. In a dialogue, flush after each line"
    finally:
        program.kill()
        referee.kill()
        print(*said, sep="\n")
    for message in feedback.glob("teammessage.txt"):
        print(message.read_text(encoding="utf-8").strip())
    if status:
        return f"it ended with status {status}"
    return {42: "", 43: "wrong answer"}.get(verdict, "the referee failed: tell the staff")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--timeout", type=float, default=10, help="for each sample (default: 10)")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="such as: python solution.py")
    options = parser.parse_args()
    samples = sorted([*HERE.parent.glob("samples/*.in"), *HERE.parent.glob("data/sample/*.in")])
    if not options.command or not samples:
        sys.exit("Give the command that starts your program, and keep this tool in its folder.")
    for sample in samples:
        print(f"Sample {sample.stem}", flush=True)
        with tempfile.TemporaryDirectory() as feedback:
            try:
                fault = play(options.command, sample, Path(feedback), options.timeout)
            except OSError as cause:
                fault = f"cannot start {options.command[0]}: {cause.strerror}"
        if fault:
            print(f"FAILED: {fault}.")
            return 1
    print("Every sample is passed. The judge has more tests.")
    return 0


sys.exit(main())
