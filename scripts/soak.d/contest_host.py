"""A contest on a loopback port of its own, for the contest checks."""

import csv
import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

SOLUTIONS = Path(__file__).resolve().parents[2] / "solutions"
BOUNDARY = "boundary-of-the-check"
PATIENCE = 600


class Server:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        self.process = process
        self.port = int(process.stdout.readline().rsplit(":", 1)[1])

    def ask(self, path: str, token: str, upload: bytes | None = None) -> bytes:
        headers = {"Authorization": f"Bearer {token}"}
        if upload:
            headers["Content-Type"] = f"multipart/form-data; boundary={BOUNDARY}"
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("POST" if upload else "GET", path, upload, headers)
            reply = connection.getresponse()
            body = reply.read()
        if reply.status != (202 if upload else 200):
            raise RuntimeError(f"{path} answered {reply.status}: {body!r}")
        return body

    def submit(self, token: str, task: str, name: str, source: str) -> int:
        part = f"--{BOUNDARY}\r\nContent-Disposition: form-data; name="
        upload = (
            f'{part}"task"\r\n\r\n{task}\r\n'
            f'{part}"file"; filename="{name}"\r\n\r\n{source}\r\n--{BOUNDARY}--\r\n'
        )
        return int(json.loads(self.ask("/api/submissions", token, upload.encode()))["id"])

    def result(self, token: str, submission: int) -> dict[str, Any]:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            answer: dict[str, Any] = json.loads(self.ask(f"/api/submissions/{submission}", token))
            if answer["status"] == "done":
                return answer
            time.sleep(0.01)
        raise RuntimeError(f"submission {submission} was never judged")


class Contest:
    def __init__(self, scratch: Path, teams: int) -> None:
        self.folder = scratch / "contest"
        roster = scratch / "teams.csv"
        roster.write_text("name\n" + "".join(f"Team {number}\n" for number in range(teams)))
        command = [os.environ["JUDGE"], "contest", "new", str(self.folder), "--teams", str(roster)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        limits = "submissions-per-task = 100000\nsubmissions-per-minute = 100000\n"
        (self.folder / "contest.toml").write_text(limits)
        with (self.folder / "logins.csv").open() as logins:
            *self.teams, self.jury = (row["token"] for row in csv.DictReader(logins))

    @contextmanager
    def served(self) -> Iterator[Server]:
        """Leaving the block is `kill -9`."""
        command = [os.environ["JUDGE"], "serve", str(self.folder), "--listen", "127.0.0.1:0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield Server(process)
            finally:
                process.kill()
