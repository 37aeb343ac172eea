"""Fails a build for PyPy if the solution is sure to import something that PyPy lacks.

Each import is tried in earnest: PyPy may find a package that only works in the usual Python.
"""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator


def is_main_guard(statement: ast.If) -> bool:
    return ast.dump(statement.test) == ast.dump(
        ast.parse("__name__ == '__main__'", mode="eval").body
    )


def sure_imports(body: list[ast.stmt], is_main: bool) -> Iterator[tuple[int, str, list[str]]]:
    """The line, the module, and the names that are taken from it."""
    for statement in body:
        if isinstance(statement, ast.Import):
            yield from ((statement.lineno, alias.name, []) for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            yield statement.lineno, statement.module, [alias.name for alias in statement.names]
        elif isinstance(statement, ast.If) and is_main and is_main_guard(statement):
            yield from sure_imports(statement.body, is_main)


def own_files(folder: str, module: str, names: list[str]) -> Iterator[str]:
    """The files of the solution that run when it imports these."""
    stems = []
    for part in module.split("."):
        folder = os.path.join(folder, part)
        stems.append(folder)
    for stem in stems + [os.path.join(folder, name) for name in names]:
        yield from filter(os.path.isfile, (f"{stem}.py", f"{stem}/__init__.py"))


def try_import(path: str, line: int, module: str, names: list[str]) -> None:
    try:
        exec(f"from {module} import {', '.join(names)}" if names else f"import {module}", {})  # noqa: S102
    except Exception as error:  # noqa: BLE001
        cause = str(error).strip().partition("\n")[0]
        sys.exit(f"{path}:{line}: error: PyPy cannot import `{module}`: {cause}")


def check(entry: str, tree: ast.Module, own: set[str]) -> None:
    """`own` are the names of modules that are not PyPy's to provide."""
    waiting, seen = [(entry, tree)], {entry}
    for path, module_tree in waiting:
        for line, module, names in sure_imports(module_tree.body, is_main=path == entry):
            if module.partition(".")[0] not in own:
                try_import(path, line, module, names)
            for other in sorted(set(own_files(os.path.dirname(entry), module, names)) - seen):
                seen.add(other)
                with open(other, "rb") as file:
                    waiting.append((other, ast.parse(file.read(), other)))
