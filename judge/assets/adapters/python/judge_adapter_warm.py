"""Starts once, runs none of the solution's code, and forks a confined copy for each process.

The sandbox's helper is at the other end of the socket that the last argument names. If this file
fails before its first answer, the helper starts a new interpreter for each process instead.
"""

import _socket
import gc
import os
import stat
import struct
import sys

import judge_adapter_run

# Importing these starts no thread and opens nothing that stays open.
PRELOADABLE = {
    "array", "bisect", "collections", "collections.abc", "copy", "dataclasses", "decimal", "enum",
    "fractions", "functools", "heapq", "itertools", "json", "math", "operator", "random", "re",
    "statistics", "string", "time", "typing",
}  # fmt: skip
CLONE_PARENT = 0x8000
SIGCHLD = 17
SIGKILL = 9
PR_SET_PDEATHSIG = 1
SECCOMP_SET_MODE_FILTER = 1
BRIEFING = struct.Struct("6l")
DESCRIPTORS = struct.Struct("3i")
INSTRUCTION_BYTES = 8
NOT_CONFINED = 126
# The word `fork`, each NAME=VALUE after a newline, and each argument after a NUL.
REQUEST_BYTES = 192 << 10

if judge_adapter_run.IS_PYPY:
    # Its `ctypes` is written in Python, and takes longer to import than PyPy does to start.
    from array import array

    from _rawffi.alt import get_libc, types  # type: ignore[import-not-found]

    syscall = get_libc().getfunc("syscall", [types.slong] * 6, types.slong)
    to_long: type = int

    def pinned(data: bytes) -> "tuple[memoryview, int]":
        """A copy that stays where it is, and its address."""
        copy = array("B", data)
        return memoryview(copy), copy.buffer_info()[0]

else:
    import ctypes

    # PyDLL keeps the interpreter's lock across the call, so the copy wakes up holding it.
    syscall = ctypes.PyDLL(None).syscall
    to_long = ctypes.c_long

    def pinned(data: bytes) -> "tuple[memoryview, int]":
        copy = ctypes.create_string_buffer(data)
        return memoryview(copy), ctypes.addressof(copy)


def longs(*numbers: int) -> "tuple[object, ...]":
    return tuple(to_long(number) for number in (*numbers, 0, 0, 0, 0, 0, 0)[:6])


def reopen_stdin() -> None:
    """The stream that the interpreter opened remembers that it was a pipe."""
    pipe = sys.stdin
    file = open(0, encoding=pipe.encoding, errors=pipe.errors, newline="\n", closefd=False)  # noqa: SIM115
    file.buffer.raw.name = pipe.name  # type: ignore[attr-defined]
    sys.stdin = sys.__stdin__ = file  # type: ignore[misc]


def serve() -> "list[str]":
    """Returns only in a copy, once that is confined, and gives its arguments."""
    helper = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, int(sys.argv[-1]))
    briefing = helper.recvmsg(4096)[0]
    clone, prctl, landlock, seccomp, ruleset, pid_instruction = BRIEFING.unpack_from(briefing)
    rules = briefing[BRIEFING.size :]
    instructions, instructions_address = pinned(rules)
    count = len(rules) // INSTRUCTION_BYTES
    program, program_address = pinned(struct.pack("HP", count, instructions_address))
    pid_offset = pid_instruction * INSTRUCTION_BYTES + 4

    fork = longs(clone, CLONE_PARENT | SIGCHLD)
    die_with_helper = longs(prctl, PR_SET_PDEATHSIG, SIGKILL)
    confinement = []
    if ruleset >= 0:
        confinement.append(longs(landlock, ruleset))
    if rules:
        confinement.append(longs(seccomp, SECCOMP_SET_MODE_FILTER, 0, program_address))

    for name in PRELOADABLE.intersection(judge_adapter_run.IMPORTS):
        __import__(name)
    # A module that is loaded already would hide the author's file of the same name.
    if not judge_adapter_run.OWN_MODULES.isdisjoint(sys.modules):
        os._exit(0)
    # Either way, a copy's collector has little reason to touch the pages that it shares.
    if judge_adapter_run.IS_PYPY:
        gc.collect()
    else:
        gc.freeze()
    helper.sendmsg([b"ready"])

    space = _socket.CMSG_SPACE(DESCRIPTORS.size)
    while True:
        request, attached, _, _ = helper.recvmsg(REQUEST_BYTES, space)
        if not request:
            os._exit(0)
        stdio = DESCRIPTORS.unpack(attached[0][2])
        reads_a_file = stat.S_ISREG(os.fstat(stdio[0]).st_mode)
        pid = syscall(*fork)
        if pid == 0:
            break
        for descriptor in stdio:
            os.close(descriptor)
        helper.sendmsg([struct.pack("i", pid)])

    helper.close()
    for target, descriptor in enumerate(stdio):
        os.dup2(descriptor, target)
        os.close(descriptor)
    os.setpgid(0, 0)
    syscall(*die_with_helper)
    if rules:
        struct.pack_into("I", instructions, pid_offset, os.getpid())
    for call in confinement:
        if syscall(*call) != 0:
            os._exit(NOT_CONFINED)
    if ruleset >= 0:
        os.close(ruleset)
    # The kernel was given only their addresses, so they had to live until now.
    del instructions, program
    if reads_a_file:
        reopen_stdin()
    head, *arguments = os.fsdecode(request).split("\0")
    for variable in head.split("\n")[1:]:
        name, _, value = variable.partition("=")
        os.environ[name] = value
    return arguments


arguments = serve()
if "random" in sys.modules:
    sys.modules["random"].seed()
judge_adapter_run.run(arguments)
