"""Runs a program, and ends all that it has started once it or its owner ends.

    python -P supervisor.py OWNER_PID MEGABYTES COMMAND...

It is run by its path and imports nothing of ours, so that it starts quickly.
"""

import ctypes
import shutil
import subprocess
import sys
from collections.abc import Container
from contextlib import suppress
from threading import Thread
from time import sleep

import psutil

PR_SET_CHILD_SUBREAPER = 36
LOOK_SECONDS = 0.2
CANNOT_START = 127


def descendants(pid: int | None = None) -> list[psutil.Process]:
    """Of a process, or else of this one."""
    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.NoSuchProcess:
        return []


def kill_descendants(
    pid: int | None = None, spared: Container[psutil.Process] = ()
) -> list[psutil.Process]:
    """Gives those that it found."""
    found = [process for process in descendants(pid) if process not in spared]
    for process in found:
        with suppress(psutil.Error):
            process.kill()
    return found


def _end_with(owner: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(owner)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            sleep(LOOK_SECONDS)
    kill_descendants()


def _found_on_windows(program: str) -> str:
    """Windows would find no batch file, and would prefer the Python beside ours to that on PATH."""
    program = program.replace("/", "\\")  # cmd.exe, which runs a batch file, takes / for a switch.
    # Before Python 3.12, `which` tries no suffix on a name that has a folder.
    found = (shutil.which(program + suffix) for suffix in ("", ".cmd", ".bat"))
    return next(filter(None, found), program)


def _start(command: list[str], megabytes: int) -> subprocess.Popen[bytes]:
    if sys.platform == "win32":
        return subprocess.Popen([_found_on_windows(command[0]), *command[1:]])
    if sys.platform != "linux":
        return subprocess.Popen(command, start_new_session=True)
    import resource

    def limit_memory() -> None:
        # Node.js and Java reserve far more than they use, so RLIMIT_AS would stop them starting.
        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)

    # A process whose parent ends becomes our child, and so can still be found.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    limit = limit_memory if megabytes else None
    return subprocess.Popen(command, start_new_session=True, preexec_fn=limit)


def main() -> int:
    owner, megabytes, *command = sys.argv[1:]
    try:
        program = _start(command, int(megabytes))
    except OSError as error:
        print(f"error: cannot start {command[0]}: {error.strerror}", file=sys.stderr)
        return CANNOT_START
    Thread(target=_end_with, args=(int(owner),), daemon=True).start()
    status = program.wait()
    while left := kill_descendants():
        psutil.wait_procs(left, LOOK_SECONDS)
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main())
