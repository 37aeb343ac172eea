"""Exports a built-in task, and asks `judge run` about its sample solutions."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

JUDGE = os.environ["JUDGE"]
SEED = "2010"


def run(*command: str | Path, cwd: Path | None = None) -> str:
    done = subprocess.run(
        command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode != 0:
        sys.exit(f"{done.stdout}\n{command} ended with status {done.returncode}")
    return done.stdout


def export(task: str, parent: Path, *options: str) -> Path:
    parent.mkdir()
    run(JUDGE, "export", "icpc", "--task", task, "--seed", SEED, "--out", parent / task, *options)
    return parent / task


def outcomes(task: str | Path, paths: list[Path], *options: str) -> dict[Path, Any]:
    command = [JUDGE, "run", "--task", str(task), "--format", "json", *options, *map(str, paths)]
    results = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["results"]
    return dict(zip(paths, results, strict=True))


def protocol_outcomes(task: str, package: Path) -> dict[Path, Any]:
    """What `judge run` says of the package's submissions and of the other sample solutions."""
    sources = [*package.glob("submissions/*/*"), *Path("solutions", task).glob("*/*")]
    paths = list({path.name: path for path in sources}.values())
    return {
        path: outcome
        for path, outcome in outcomes(task, paths, "--seed", SEED).items()
        if outcome["form"] == "protocol" and outcome["verdict"] != "compile-error"
    }
