"""The moments in which a virtual machine's host stopped one of its cores.

A host may do so to any guest that fills its cores. Whatever is on that core then waits, and cannot
be blamed.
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


def stolen_seconds(core: int) -> float:
    """What the kernel says that the host has taken."""
    lines = (line.split() for line in Path("/proc/stat").read_text().splitlines())
    ticks = next(int(words[8]) for words in lines if words[0] == f"cpu{core}")
    return ticks / os.sysconf("SC_CLK_TCK")


def keep_watch(core: int, parent: Connection) -> None:
    """A nap that runs over is a pause only if the host took most of that time."""
    os.sched_setaffinity(0, [core])
    pauses: list[Span] = []
    is_over = False
    while not is_over:
        stolen, due = stolen_seconds(core), time.perf_counter() + NAP_SECONDS
        is_over = parent.poll(NAP_SECONDS)
        woken = time.perf_counter()
        if woken - due > SHORTEST_SECONDS:
            # The kernel counts the loss at its next tick.
            time.sleep(NAP_SECONDS)
            if stolen_seconds(core) - stolen > (woken - due) / 2:
                pauses.append((due, woken))
    parent.send(pauses)


@contextmanager
def watched() -> Iterator[list[Span]]:
    """The list is filled at the end, with no overlaps, by a process on each core."""
    pipes = {core: Pipe() for core in os.sched_getaffinity(0)}
    for core, (_, its) in pipes.items():
        Process(target=keep_watch, args=(core, its), daemon=True).start()
    pauses: list[Span] = []
    yield pauses
    for ours, _ in pipes.values():
        ours.send(None)
    for start, end in sorted(span for ours, _ in pipes.values() for span in ours.recv()):
        reached = pauses[-1][1] if pauses else start
        pauses.append((max(start, reached), max(end, reached)))


def outside(pauses: list[Span], span: Span) -> float:
    """The seconds of `span` in which every core ran."""
    start, end = span
    return end - start - sum(max(0, min(end, last) - max(start, first)) for first, last in pauses)
