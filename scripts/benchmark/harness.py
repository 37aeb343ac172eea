"""Running and timing the judge and what it is measured against."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOLUTIONS = ROOT / "solutions"

Word = str | int | Path
Timer = Callable[[], float]


class Failed(Exception):
    """A command did not do its work, so its time means nothing."""


@dataclass(frozen=True)
class Usage:
    seconds: float
    peak_mib: float
    output: str


def run(*command: Word, status: int | None = 0, stdin: Path = Path(os.devnull)) -> Usage:
    """A `status` of None allows any."""
    words = [str(word) for word in command]
    with stdin.open() as source, tempfile.TemporaryFile("w+") as sink:
        started = time.perf_counter()
        child = subprocess.Popen(words, stdin=source, stdout=sink, stderr=sink)
        _, ending, resources = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(ending)
        sink.seek(0)
        output = sink.read(4000)
    if status not in (None, child.returncode):
        raise Failed(f"`{' '.join(words)}` exited with status {child.returncode}:\n{output}")
    return Usage(seconds, resources.ru_maxrss / 1024, output)


def tool(name: str) -> Path:
    path = shutil.which(name)
    if path is None:
        raise Failed(f"{name} is not installed")
    return Path(path).absolute()


def in_bubblewrap(program: Path) -> list[Word]:
    """The least that confines a static program: new namespaces, and no file but itself."""
    confined: list[Word] = ["--unshare-all", "--die-with-parent", "--ro-bind", program, "/program"]
    return [tool("bwrap"), *confined, "/program"]


def on_two_cores(timer: Timer) -> float:
    """Runs the timer once on each of two cores at the same time, and gives the longer time."""

    def on(core: int) -> float:
        os.sched_setaffinity(0, [core])
        return timer()

    with ThreadPoolExecutor(2) as pool:
        return max(pool.map(on, (sorted(os.sched_getaffinity(0)) * 2)[:2]))


@dataclass(frozen=True)
class Bench:
    judge: Path
    floor: Path
    scratch: Path
    quick: bool
    repeats: int

    def sized(self, count: int) -> int:
        return max(1, count // 20) if self.quick else count

    def medians(self, *timers: Timer) -> list[float]:
        """Takes turns between the timers, so that a slow spell falls on all of them alike."""
        rounds = [[timer() for timer in timers] for _ in range(self.repeats)]
        return [statistics.median(times) for times in zip(*rounds, strict=True)]

    def judging(self, *arguments: Word, status: int = 0) -> Timer:
        """Times the whole of a `judge` command, start-up and report included."""
        return lambda: run(self.judge, *arguments, status=status).seconds

    def playing(self, solution: Path, pairs: int, games: int, jobs: int = 1) -> Timer:
        """Times games of a solution that is already built."""
        for _ in range(2):  # A runtime's start-up archive is made at its second use.
            run(self.judge, "run", solution, "--pairs", 1, "--games", 1)
        options: list[Word] = ["--pairs", pairs, "--games", games, "--jobs", jobs]
        return self.judging("run", solution, *options, "--time-limit", 60)

    def unjudged(self, command: list[Word], pairs: int, games: int) -> Timer:
        """Times games on the floor, by its own clock."""
        return lambda: float(run(self.floor, pairs, games, *command).output)

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path
