"""Ending a game type's hook that never returns, which would otherwise stop every room."""

import ctypes
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from traceback import walk_stack
from types import FrameType

LOOKS = 8
"""A call that is found running this many times in a row is ended."""


class EndlessHookError(Exception):
    def __str__(self) -> str:
        return "this hook did not return in time; look for a loop that never ends"


@contextmanager
def watching_hooks(files: Collection[str], seconds: float) -> Iterator[None]:
    """Meanwhile, a call into one of these files that lasts for `seconds` gets an exception."""
    done = Event()
    if files:
        Thread(target=_watch, args=(files, seconds, done), name="watchdog", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _watch(files: Collection[str], seconds: float, done: Event) -> None:
    looks: dict[FrameType, int] = {}
    while not done.wait(seconds / LOOKS):
        calls = dict(_running_calls(files))
        looks = {call: looks.get(call, 0) + 1 for call in calls}
        for call, thread in calls.items():
            if looks[call] > LOOKS:
                error = ctypes.py_object(EndlessHookError)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error)


def _running_calls(files: Collection[str]) -> Iterator[tuple[FrameType, int]]:
    """Each thread's outermost call into the files, with that thread's id."""
    for thread, top in sys._current_frames().items():
        if calls := [frame for frame, _ in walk_stack(top) if frame.f_code.co_filename in files]:
            yield calls[-1], thread
