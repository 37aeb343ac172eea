"""Starts once, runs none of the solution's code, and forks a confined copy for each process.

The sandbox's helper is at the other end of the socket that the last argument names. If this file
fails before its first answer, the helper starts a new interpreter for each process instead.
"""

import _socket
import ctypes
import gc
import os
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


def longs(*numbers: int) -> "tuple[ctypes.c_long, ...]":
    return tuple(ctypes.c_long(number) for number in (*numbers, 0, 0, 0, 0, 0, 0)[:6])


def serve() -> None:
    """Returns only in a copy, once that is confined."""
    helper = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, int(sys.argv[-1]))
    briefing = helper.recvmsg(4096)[0]
    clone, prctl, landlock, seccomp, ruleset, pid_instruction = BRIEFING.unpack_from(briefing)
    rules = briefing[BRIEFING.size :]
    instructions = ctypes.create_string_buffer(rules)
    count = len(rules) // INSTRUCTION_BYTES
    program = ctypes.create_string_buffer(struct.pack("HP", count, ctypes.addressof(instructions)))
    pid_offset = pid_instruction * INSTRUCTION_BYTES + 4

    # PyDLL keeps the interpreter's lock across the call, so the copy wakes up holding it.
    syscall = ctypes.PyDLL(None).syscall
    fork = longs(clone, CLONE_PARENT | SIGCHLD)
    die_with_helper = longs(prctl, PR_SET_PDEATHSIG, SIGKILL)
    confinement = []
    if ruleset >= 0:
        confinement.append(longs(landlock, ruleset))
    if rules:
        confinement.append(longs(seccomp, SECCOMP_SET_MODE_FILTER, 0, ctypes.addressof(program)))

    for name in PRELOADABLE.intersection(judge_adapter_run.IMPORTS):
        __import__(name)
    # A module that is loaded already would hide the author's file of the same name.
    if not judge_adapter_run.OWN_MODULES.isdisjoint(sys.modules):
        os._exit(0)
    gc.freeze()
    helper.sendmsg([b"ready"])

    space = _socket.CMSG_SPACE(DESCRIPTORS.size)
    while True:
        request, attached, _, _ = helper.recvmsg(16, space)
        if not request:
            os._exit(0)
        stdio = DESCRIPTORS.unpack(attached[0][2])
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


serve()
if "random" in sys.modules:
    sys.modules["random"].seed()
judge_adapter_run.run()
