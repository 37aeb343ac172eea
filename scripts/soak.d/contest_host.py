"""A contest on a loopback port of its own, for the contest checks."""

import csv
import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

SOLUTIONS = Path(__file__).resolve().parents[2] / "solutions"
BOUNDARY = "boundary-of-the-check"
PATIENCE = 600
OPTIMAL = "#include <bits/stdc++.h>\n" + (SOLUTIONS / "memory/accepted/optimal.cpp").read_text()
SUM = (
    "#include <bits/stdc++.h>\n"
    "int main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }\n"
)
BUILT_IN = ["memory", "ioi2010", "findpairs"]
PACKAGES = [f"sum{number}" for number in range(12)]


def write_package(folder: Path) -> None:
    """One sample and twenty secret tests, each of two numbers to add."""
    files = {"problem.yaml": "problem_format_version: 2025-09\nlimits: {time_limit: 2}\n"}
    for number in range(21):
        test = f"data/{'secret' if number else 'sample'}/{number}"
        files |= {f"{test}.in": f"{number} 1\n", f"{test}.ans": f"{number + 1}\n"}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


class Server:
    def __init__(self, process: subprocess.Popen[str], tasks: list[str]) -> None:
        assert process.stdout
        self.tasks = tasks
        self.process = process
        self.port = int(process.stdout.readline().rsplit(":", 1)[1])

    def ask(self, path: str, token: str) -> bytes:
        return self.send(path, token, 200)

    def post(self, path: str, token: str, form: str) -> None:
        self.send(path, token, 303, form, "application/x-www-form-urlencoded")

    def send(self, path: str, token: str, status: int, body: str = "", kind: str = "") -> bytes:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": kind}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("POST" if body else "GET", path, body.encode(), headers)
            reply = connection.getresponse()
            answer = reply.read()
        if reply.status != status:
            raise RuntimeError(f"{path} answered {reply.status}: {answer!r}")
        return answer

    def submit(self, token: str, task: str, name: str, source: str) -> int:
        part = f"--{BOUNDARY}\r\nContent-Disposition: form-data; name="
        upload = (
            f'{part}"task"\r\n\r\n{task}\r\n'
            f'{part}"file"; filename="{name}"\r\n\r\n{source}\r\n--{BOUNDARY}--\r\n'
        )
        kind = f"multipart/form-data; boundary={BOUNDARY}"
        return int(json.loads(self.send("/api/submissions", token, 202, upload, kind))["id"])

    def submit_new(self, token: str) -> int:
        """No two sources are alike, so each is compiled."""
        unique = f"double unique_to_this_file = {random.random()};\n"
        if "memory" in self.tasks:
            return self.submit(token, "memory", "optimal.cpp", OPTIMAL + unique)
        return self.submit(token, random.choice(self.tasks), "sum.cpp", SUM + unique)

    def time_verdict(self, token: str) -> float:
        started = time.perf_counter()
        result = self.result(token, self.submit_new(token))
        if result["score"] != 100:
            raise RuntimeError(f"the optimal solution got {result}")
        return (time.perf_counter() - started) * 1000

    def result(self, token: str, submission: int) -> dict[str, Any]:
        started = time.monotonic()
        while (waited := time.monotonic() - started) < PATIENCE:
            answer: dict[str, Any] = json.loads(self.ask(f"/api/submissions/{submission}", token))
            if answer["status"] == "done":
                return answer
            # Asking takes CPU time from judging.
            time.sleep(max(0.01, waited / 50))
        raise RuntimeError(f"submission {submission} was never judged")


class Contest:
    def __init__(self, scratch: Path, teams: int, tasks: list[str] = BUILT_IN) -> None:
        self.tasks = tasks
        self.folder = scratch / "contest"
        roster = scratch / "teams.csv"
        roster.write_text("name\n" + "".join(f"Team {number}\n" for number in range(teams)))
        command = [os.environ["JUDGE"], "contest", "new", str(self.folder), "--teams", str(roster)]
        for task in tasks:
            command += ["--task", task]
            if task in PACKAGES:
                write_package(scratch / task)
        subprocess.run([*command, "--no-check"], check=True, stdout=subprocess.DEVNULL, cwd=scratch)
        settings = self.folder / "contest.toml"
        settings.write_text(re.sub(r"(-per-\w+ =) \d+", r"\1 100000", settings.read_text()))
        with (self.folder / "logins.csv").open() as logins:
            *self.teams, self.jury = (row["token"] for row in csv.DictReader(logins))

    @contextmanager
    def served(self) -> Iterator[Server]:
        """Leaving the block is `kill -9`."""
        command = [os.environ["JUDGE"], "serve", str(self.folder), "--listen", "127.0.0.1:0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield Server(process, self.tasks)
            finally:
                process.kill()


def report(rows: list[tuple[str, float, int]]) -> int:
    """Prints each work's milliseconds beside its target, and gives the exit status."""
    print("| Work | Measured | Target | |\n|---|---|---|---|")
    for work, taken, target in rows:
        outcome = "met" if taken <= target else "**missed**"
        print(f"| {work} | {taken:.1f} ms | {target} ms | {outcome} |")
    return int("--report" not in sys.argv and any(taken > target for _, taken, target in rows))
