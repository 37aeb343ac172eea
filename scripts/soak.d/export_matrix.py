"""Checks that the packages of the tasks named, or of all, judge as `judge run` does."""

import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from exported import export, protocol_outcomes, run

TOOLS = Path(sys.executable).parent
FOLDERS = {
    "idle": "time_limit_exceeded",
    "time-limit": "time_limit_exceeded",
    # problemtools sets no memory limit in a dialogue. The sample is rejected for not finishing.
    "memory-limit": "wrong_answer",
    "runtime-error": "run_time_error",
}


def verify(package: Path, *options: str) -> str:
    said = run(TOOLS / "verifyproblem", package, "--fixed_timelim", "3", *options)
    print(f"{package.parent.name}: {said.splitlines()[-1]}", flush=True)
    return said


def folder_for(outcome: Any) -> str:
    if outcome["verdict"] != "accepted":
        return FOLDERS.get(outcome["verdict"], "wrong_answer")
    return "accepted" if outcome["score"] == outcome["max_score"] else "partially_accepted"


def check_points(package: Path, task: str) -> None:
    """Files each solution by the verdict of `judge run`, which verifyproblem then holds it to."""
    outcomes = protocol_outcomes(task, package)
    for path, outcome in outcomes.items():
        filed = package / "submissions" / folder_for(outcome) / path.name
        if not filed.exists():
            filed.parent.mkdir(exist_ok=True)
            shutil.copy(path, filed)
    table = verify(package).partition("Submission results:")[2]
    print(table, flush=True)
    rows = {line.split()[0]: line for line in table.strip().splitlines()}
    for path, outcome in outcomes.items():
        points = sum(map(float, re.findall(r"AC\(([\d.]+)\)", rows[path.name])))
        if abs(points - outcome["score"]) > 0.001:
            sys.exit(f"{path} has {points} points, and {outcome['score']} from judge run")
    print(f"{len(outcomes)} solutions have the verdict and points of judge run", flush=True)


def check_pass_fail(package: Path) -> None:
    verify(package)
    run(TOOLS / "bt", "upgrade", "--no-bar", cwd=package)
    print(run(TOOLS / "bt", "run", "--no-bar", "--jobs", "1", cwd=package), flush=True)
    run(TOOLS / "bt", "tmp", "--clean", cwd=package)


def main() -> None:
    pass_fail = {
        "memory": ["--tests-per-group", "40"],
        "ioi2010": ["--require", "bound"],
        "findpairs": ["--tests-per-group", "40"],
    }
    for task in sys.argv[1:] or pass_fail:
        with tempfile.TemporaryDirectory() as scratch:
            check_pass_fail(export(task, Path(scratch, "verdict"), "--pass-fail", *pass_fail[task]))
            check_points(export(task, Path(scratch, "points")), task)


main()
