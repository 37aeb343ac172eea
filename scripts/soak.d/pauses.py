"""The moments in which a virtual machine's host stopped the whole machine.

A host may do so to any guest that fills its cores. No program runs then, so none can be blamed.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import Pipe, Process
from multiprocessing.connection import Connection
from pathlib import Path

# Two readings of `time.perf_counter`, which all processes share.
Span = tuple[float, float]

NAP_SECONDS = 0.005
SHORTEST_SECONDS = 0.04


def stolen_seconds() -> float:
    """What the kernel says that the host has taken, for each core."""
    ticks = int(Path("/proc/stat").read_text().split(maxsplit=9)[8])
    return ticks / os.sysconf("SC_CLK_TCK") / (os.cpu_count() or 1)


def keep_watch(parent: Connection) -> None:
    """A nap that runs over is a pause only if the host took most of that time."""
    pauses: list[Span] = []
    is_over = False
    while not is_over:
        stolen, due = stolen_seconds(), time.perf_counter() + NAP_SECONDS
        is_over = parent.poll(NAP_SECONDS)
        woken = time.perf_counter()
        if woken - due > SHORTEST_SECONDS:
            # The other cores count their loss at their next tick.
            time.sleep(NAP_SECONDS)
            if stolen_seconds() - stolen > (woken - due) / 2:
                pauses.append((due, woken))
    parent.send(pauses)


@contextmanager
def watched() -> Iterator[list[Span]]:
    """The list is filled at the end, by a process that does nothing else."""
    pauses: list[Span] = []
    ours, its = Pipe()
    watcher = Process(target=keep_watch, args=(its,), daemon=True)
    watcher.start()
    yield pauses
    ours.send(None)
    pauses += ours.recv()
    watcher.join()


def outside(pauses: list[Span], span: Span) -> float:
    """The seconds of `span` in which the machine ran."""
    start, end = span
    return end - start - sum(max(0, min(end, last) - max(start, first)) for first, last in pauses)
