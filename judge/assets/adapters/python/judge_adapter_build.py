"""Checks a solution's syntax and compiles it. Nothing of the solution runs here."""

from __future__ import annotations

import ast
import marshal
import os
import sys
from collections.abc import Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IS_PYPY = sys.implementation.name == "pypy"
MODE, _names, _method = sys.argv[1].split(":")
# What the judge calls, and what it provides.
JUDGES_NAMES = set(_names.split(","))
HARNESS_NAMES = JUDGES_NAMES | {"input", "exit", "quit", "unittest"}
HARNESS_ATTRIBUTES = {_method, "stdin", "argv", "exit"}


def executed(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run with a statement: not those in the functions that it defines."""
    yield node
    if not isinstance(node, (*DEFINITIONS, ast.Lambda)):
        for child in ast.iter_child_nodes(node):
            yield from executed(child)


def assigned(nodes: list[ast.AST]) -> set[str]:
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {n.arg for n in nodes if isinstance(n, ast.arg)}


def uses_harness(nodes: list[ast.AST], names: set[str]) -> bool:
    # `Solution.table = ...` sets the class up; it does not try it out.
    owners = [n.value for n in nodes if isinstance(n, ast.Attribute)]
    exempt = {n for n in owners if isinstance(n, ast.Name) and n.id in JUDGES_NAMES}
    loaded = {
        n.id
        for n in nodes
        if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load) and n not in exempt
    }
    attributes = {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    return bool(loaded & names or attributes & HARNESS_ATTRIBUTES)


def without_harness(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Drops top-level code that reads input or tries the solution out, and what depends on it."""
    names = set(HARNESS_NAMES)
    functions = [(s.name, list(ast.walk(s))) for s in statements if isinstance(s, ast.FunctionDef)]
    kept = []
    for statement in statements:
        nodes = list(executed(statement))
        if any(isinstance(n, ast.Call) for n in nodes):
            while found := {
                n
                for n, body in functions
                if n not in names and uses_harness(body, names - assigned(body))
            }:
                names |= found
        is_guarded = any(isinstance(n, ast.Name) and n.id == "__name__" for n in nodes)
        if (
            is_guarded
            or assigned(nodes) & JUDGES_NAMES
            or not uses_harness(nodes, names)
        ):
            kept.append(statement)
            names -= assigned(nodes) - HARNESS_NAMES
        else:
            names |= assigned(nodes)
    return kept


def imported(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


def own_folder(entry: str) -> str:
    """The innermost folder that holds all of the solution's files."""
    top = entry.partition("/")[0]
    return os.path.commonpath([folder for folder, _, files in os.walk(top) if files])


def modules_in(folder: str) -> list[str]:
    """Also those that count as another language's, such as `.py` beside `.pypy`."""
    paths = (os.path.join(inside, name) for inside, _, files in os.walk(folder) for name in files)
    return [path for path in paths if path.endswith(".py")]


def minds_its_exit(path: str) -> bool:
    """Whether the program could tell that its objects are not freed, or C's streams not flushed."""
    with open(path, "rb") as file:
        source = file.read()
    return any(word in source for word in (b"__del__", b"ctypes", b"weakref")) or (
        b"yield" in source and b"finally" in source
    )


def main(entry: str, *sources: str) -> None:
    folder = own_folder(entry)
    tree = parse(entry)
    if MODE:
        tree.body = without_harness(tree.body)
    code = compile(tree, entry, "exec", dont_inherit=True)
    modules = set(imported(tree))
    for path in set(sources) - {entry}:
        import py_compile

        # A broken file matters only if it is imported, and then Python says so itself.
        if py_compile.compile(
            path, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH, quiet=2
        ):
            modules.update(imported(parse(path)))
    # A file of the author's comes before a standard module of the same name.
    own = {part for path in modules_in(folder) for part in path[:-3].split("/")}
    importable = own - {os.path.basename(entry)[:-3]} | own & modules
    if IS_PYPY:
        import judge_adapter_imports

        judge_adapter_imports.check(entry, tree, (own | {"grader"}) if MODE else own)
    # PyPy frees nothing at its exit and keeps its own list of open files, so that is the quick way.
    exits_in_full = IS_PYPY or any(map(minds_its_exit, sources))
    with open("program", "wb") as program:
        facts = (MODE, entry, code, sorted(modules - own), importable, folder, exits_in_full)
        marshal.dump(facts, program)


if __name__ == "__main__":
    try:
        main(*sys.argv[2:])
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
