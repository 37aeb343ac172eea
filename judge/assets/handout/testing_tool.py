"""Tries a program on the samples. The judge has more tests, and gives the score.

Usage: python testing_tool.py [--timeout SECONDS] COMMAND...
"""

from __future__ import annotations

import argparse
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import zip_longest
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SAMPLES = HERE / "samples"
SETTINGS = json.loads((SAMPLES / "tests.json").read_text(encoding="utf-8"))
MOST_BYTES = 256 << 20


def number(token: bytes) -> float:
    """NaN, which is near to nothing, unless it is a finite decimal number."""
    is_number = re.fullmatch(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", token)
    return float(token) if is_number and math.isfinite(float(token)) else math.nan


def is_same(found: bytes, wanted: bytes, flags: list[str]) -> bool:
    limits = {flag: float(value) for flag, value in zip(flags, flags[1:]) if "tolerance" in flag}
    if not limits or math.isnan(number(wanted)):
        return found == wanted if "case_sensitive" in flags else found.lower() == wanted.lower()
    error, size = abs(number(found) - number(wanted)), abs(number(wanted))
    return any(
        ("relative" not in flag and error <= most)
        or ("absolute" not in flag and error <= most * size)
        for flag, most in limits.items()
    )


def difference(output: bytes, answer: bytes, flags: list[str]) -> str:
    token = rb"\s+|\S+" if "space_change_sensitive" in flags else rb"\S+"
    for found, wanted in zip_longest(re.finditer(token, output), re.finditer(token, answer)):
        if not (found and wanted and is_same(found[0], wanted[0], flags)):
            line = output.count(b"\n", 0, found.start() if found else None) + 1
            has, lacks = (repr(it[0][:60])[1:] if it else "nothing" for it in (found, wanted))
            return f"on line {line} it printed {has} where {lacks} is expected"
    return ""


def run(command: list[str], test: Any, timeout: float) -> tuple[bytes, str]:
    """Gives what it printed, and why it failed if it did."""
    files = SAMPLES / f"{test['name']}.files"
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as output:
        folder = shutil.copytree(files, Path(scratch, "files")) if files.exists() else None
        if folder:
            command = [os.path.abspath(word) if os.path.exists(word) else word for word in command]
        with (SAMPLES / f"{test['name']}.in").open("rb") as given:
            child = subprocess.Popen(command + test["args"], stdin=given, stdout=output, cwd=folder)
        end, fault = time.monotonic() + timeout, ""
        while child.poll() is None and not fault:
            time.sleep(0.005)
            if time.monotonic() > end:
                fault = f"it did not finish in {timeout:g} s"
            elif os.fstat(output.fileno()).st_size > MOST_BYTES:
                fault = "it printed far too much"
        child.kill()
        if child.wait() and not fault:
            fault = f"it ended with status {child.returncode}"
        output.seek(0)
        return output.read(MOST_BYTES).replace(b"\r\n", b"\n"), fault


def show(title: str, text: bytes) -> None:
    lines = text[:4000].decode("ascii", "backslashreplace").splitlines()
    print(f"  {title}", *(f"  | {line[:200]}" for line in lines[:20]), sep="\n")


def passes(command: list[str], test: Any, timeout: float) -> bool:
    given, answer = (SAMPLES / f"{test['name']}.{ending}" for ending in ("in", "ans"))
    output, fault = run(command, test, timeout)
    differs = "" if fault else difference(output, answer.read_bytes(), test["flags"])
    if differs and SETTINGS["needs_validator"]:
        differs += ". It may still be right: only the judge's validator can tell"
    print(f"Sample {test['name']}: {fault or differs or 'passed'}", flush=True)
    if fault or differs:
        show("Input", given.read_bytes())
        show("Its output", output)
        show("The answer", answer.read_bytes())
    return not (fault or differs)


def main() -> int:
    if SETTINGS["needs_validator"]:
        print("This problem has a validator of its own.", flush=True)
        for own in sorted(HERE.glob("attachments/*test*tool*.py"))[:1]:
            print(f"Using attachments/{own.name}.", flush=True)
            return int(subprocess.call([sys.executable, str(own), *sys.argv[1:]]) != 0)
    if SETTINGS["is_dialogue"] or not SETTINGS["tests"]:
        sys.exit("It comes with no samples or tool that can be run here, so nothing was tested.")
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    usual = 2 * SETTINGS["cpu_seconds"] + 3
    parser.add_argument("--timeout", type=float, default=usual, help=f"seconds (default: {usual})")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="such as: python solution.py")
    options = parser.parse_args()
    if not options.command:
        sys.exit("Give the command that starts your program, such as: python solution.py")
    try:
        results = [passes(options.command, test, options.timeout) for test in SETTINGS["tests"]]
    except OSError as cause:
        sys.exit(f"Cannot use {cause.filename or options.command[0]}: {cause.strerror}")
    print(f"{sum(results)} of {len(results)} samples passed. The judge has more tests.")
    return int(not all(results))


sys.exit(main())
