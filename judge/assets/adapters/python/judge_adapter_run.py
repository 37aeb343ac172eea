"""Runs a compiled solution: as a program, or through the problem's own adapter."""

from __future__ import annotations

import _imp
import atexit
import builtins
import gc
import io
import marshal
import os
import sys

with open("program", "rb") as program:
    MODE, ENTRY, CODE, IMPORTS, OWN_MODULES, FOLDER, EXITS_IN_FULL = marshal.loads(program.read())

if MODE:
    import judge_adapter_form  # type: ignore[import-not-found]

IS_PYPY = sys.implementation.name == "pypy"
Module = type(sys)
PATH = os.path.abspath(ENTRY)
_imp._fix_co_filename(CODE, PATH)  # type: ignore[attr-defined]
# The base of all files. `io.IOBase` is abstract, which makes a test against it slow.
FILE = io.IOBase.__mro__[1]
INTERRUPTED = 130
OWN_FRAMES = 5
# The stack that PyPy allows for each unit of its limit on recursion.
PYPY_BYTES_PER_LEVEL = 768


def load(name: str) -> dict[str, object]:
    module = sys.modules[name] = Module(name)
    vars(module).update(__file__=PATH, __cached__=None, __builtins__=builtins, __annotations__={})
    exec(CODE, vars(module))  # noqa: S102
    return vars(module)


def hide_own_frames() -> None:
    """They must not count against the solution's limit on recursion."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    sys.getrecursionlimit = lambda: get_limit() - OWN_FRAMES
    sys.setrecursionlimit = lambda limit: set_limit(max(limit, min(limit + OWN_FRAMES, 2**31 - 1)))
    sys.setrecursionlimit(get_limit())


def cap_recursion_at_memory() -> None:
    """PyPy reserves memory for the whole limit in each thread, and crashes if that is refused."""
    most = (int(os.environ.pop("JUDGE_MEMORY_MIB", "1024")) << 20) // PYPY_BYTES_PER_LEVEL
    set_limit = sys.setrecursionlimit

    def set_capped(limit: int) -> None:
        set_limit(min(limit, most))
        sys.getrecursionlimit = lambda: limit

    sys.setrecursionlimit = set_capped


def unbuffer_stderr() -> None:
    """A replay shows each print at its turn, so none may wait in a buffer."""
    file, usual = io.FileIO(2, "w", closefd=False), sys.stderr
    sys.stderr = io.TextIOWrapper(file, usual.encoding, usual.errors, write_through=True)


def report(error: BaseException) -> None:
    """Prints the traceback without this file's frames."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    sys.excepthook(type(error), error.with_traceback(frames), frames)


def finish(status: int) -> None:
    """All of Python's own exit that a program can notice, without freeing every object."""
    if EXITS_IN_FULL:
        sys.exit(status)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    own_files = [file for file in gc.get_objects() if isinstance(file, FILE)]
    for file in (sys.stdout, *own_files, sys.__stdout__, sys.stderr):
        try:
            file.flush()  # type: ignore[union-attr]
        except Exception:  # noqa: BLE001, S110
            pass
    os._exit(status)


def run(arguments: list[str]) -> None:
    sys.argv = [PATH, *arguments]
    sys.path[0] = os.path.dirname(PATH)
    os.chdir(FOLDER)
    if IS_PYPY:
        cap_recursion_at_memory()
    else:
        hide_own_frames()
    if os.environ.pop("JUDGE_OVERHEARD", None):
        unbuffer_stderr()
    status = 0
    try:
        if MODE:
            judge_adapter_form.main(MODE, load)
        else:
            load("__main__")
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            status = (request.code or 0) & 255
        else:
            print(request.code, file=sys.stderr)
            status = 1
    except BaseException as error:  # noqa: BLE001
        report(error)
        status = INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1
    finish(status)


if __name__ == "__main__":
    run(sys.argv[1:])
