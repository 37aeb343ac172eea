"""problemtools and BAPCtools, from the environment that `scripts/soak export` sets up."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from .harness import ROOT, Word, run, tool

Timed = Callable[[Path], float]


def peer(name: str) -> Path:
    own = ROOT / "target/venv/bin" / name
    return own if own.exists() else tool(name)


def problemtools(package: Path, *options: Word) -> float:
    """It may find fault with a published package, and has then still done its work."""
    return run(peer("verifyproblem"), package, *options, status=None).seconds


def bapctools(package: Path, jobs: int, *verbs: list[Word]) -> float:
    """Works on a copy in its own version of the format, with nothing cached."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(package, Path(scratch, package.name), symlinks=True)

        def bt(*words: Word) -> float:
            return run(peer("bt"), *words, "--problem", copy, status=None).seconds

        bt("upgrade", "--no-bar")
        seconds = sum(bt(*verb, "--no-bar", "--jobs", jobs) for verb in verbs)
        bt("tmp", "--clean")
        return seconds
