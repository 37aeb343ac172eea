"""Reads the idioms. A language's file has a table for each, and `[usual]` for what they leave out.

The program is `source`, in which a line `@key@` stands for that key's text. `driver` is the part
that the judge supplies to a function, so only the plain run has it. The other keys:

file, files         the program's name, and other files beside it
encoding, newline   how the program is saved
build, options, run the shell commands of the plain run; `{options}` and `{file}` are filled in
task                "findpairs" for a program that answers cases and plays no game
breaks              the rule that stops it in the judge, in the manual's own words
"""

import re
import sys
import textwrap
import tomllib
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any


@dataclass
class Idiom:
    name: str
    keys: dict[str, Any]

    @property
    def breaks(self) -> str | None:
        return self.keys.get("breaks")

    @property
    def is_findpairs(self) -> bool:
        return self.keys.get("task") == "findpairs"

    def command(self, key: str) -> str:
        return str(self.keys[key]).format_map({"options": ""} | self.keys)

    def write(self, folder: Path, is_plain: bool) -> Path:
        """Gives what a user would name to the judge: the file if it is alone, else the folder."""
        keys = self.keys if is_plain else self.keys | {"driver": ""}
        others = self.keys.get("files", {})
        for name, text in {keys["file"]: keys["source"], **others}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            encoding = keys.get("encoding", "utf-8")
            (folder / name).write_text(expand(text, keys), encoding, newline=keys.get("newline"))
        return folder if others else folder / str(keys["file"])


def expand(text: str, keys: dict[str, Any]) -> str:
    def lines(found: re.Match[str]) -> str:
        part = expand(keys[found[2]], keys).rstrip("\n")
        return textwrap.indent(part, found[1]) + "\n" if part else ""

    return re.sub(r"^( *)@(\w+)@$\n?", lines, text, flags=re.MULTILINE)


def load(folder: Path, patterns: list[str], rule_pages: list[Path]) -> list[Idiom]:
    idioms = []
    for path in sorted(folder.glob("*.toml")):
        tables = tomllib.loads(path.read_text())
        usual = tables.pop("usual")
        known = {*usual, "files", "encoding", "newline", "options", "task", "breaks"}
        for name, keys in tables.items():
            if unknown := keys.keys() - known:
                sys.exit(f"{path.name}: {name} has the unknown key {unknown.pop()}")
            idioms.append(Idiom(f"{path.stem}/{name}", usual | keys))
    rules = " ".join(word for page in rule_pages for word in page.read_text().split())
    for idiom in idioms:
        if idiom.breaks and idiom.breaks not in rules:
            sys.exit(f'{idiom.name} breaks "{idiom.breaks}", which the manual does not say')
    for pattern in patterns:
        if not any(fnmatch(idiom.name, pattern) for idiom in idioms):
            sys.exit(f"no idiom is called {pattern}")
    return [idiom for idiom in idioms if any(fnmatch(idiom.name, one) for one in patterns)]
