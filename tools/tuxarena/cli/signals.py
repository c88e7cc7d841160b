"""Ending gently on Ctrl-C, on SIGTERM, and when the terminal closes."""

import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

Result = TypeVar("Result")


@contextmanager
def on_stop_signal(stop: Callable[[], object], *, then_ignore: bool = False) -> Iterator[None]:
    """Call `stop` on the running loop. After the block, signals are ignored or do as before."""
    loop = asyncio.get_running_loop()
    before = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
        for number in _stop_signals()
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if then_ignore else handler)


async def unless_stopped(work: Coroutine[Any, Any, Result]) -> Result | None:
    """The work's result, or None if a signal cancelled it, which lets it give up its seats."""
    task = asyncio.create_task(work)
    with on_stop_signal(task.cancel):
        await asyncio.wait([task])
    return None if task.cancelled() else task.result()


def _stop_signals() -> list[signal.Signals]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    # nohup has a hang-up ignored, so that the command carries on.
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return numbers
