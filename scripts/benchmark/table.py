"""Results, and the Markdown table that shows them."""

import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path

HEADER = "| work | measured | beside | ratio | target | |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Result:
    """One line of the table. The target bounds the ratio, or the figure if it stands alone."""

    work: str
    figure: float
    unit: str
    beside: tuple[str, float] | None = None
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        value, unit, beside, ratio = self.figure, f" {self.unit}", "", ""
        if self.beside:
            name, baseline = self.beside
            value, unit = self.figure / baseline, ""
            beside, ratio = f"{name}: {rounded(baseline)}", f"{value:.2f}"
        target = outcome = ""
        if self.at_most is not None:
            target, outcome = f"≤ {self.at_most:.3g}{unit}", met(value <= self.at_most)
        if self.at_least is not None:
            target, outcome = f"≥ {self.at_least:.3g}{unit}", met(value >= self.at_least)
        cells = [self.work, f"{rounded(self.figure)} {self.unit}", beside, ratio, target, outcome]
        return f"| {' | '.join(cells)} |"


def rounded(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:#.3g}"


def met(holds: bool) -> str:
    return "met" if holds else "**missed**"


def hardware() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{memory:.0f} GiB, Linux {platform.release()}, load {os.getloadavg()[0]:.1f} at the start"
    )
