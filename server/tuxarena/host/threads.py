"""Work that must not hold up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from threading import Event, Thread
from typing import Any, TypeVar

from tuxarena.errors import TuxarenaError
from tuxarena.host.limits import Timings

T = TypeVar("T")

_some_work_ended = Event()


def in_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """Start work in a thread of its own.

    A disk can block for good. In a pool, that would starve other work and then hang the exit.
    """
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)
        _some_work_ended.set()

    Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(result)


def nap(seconds: float) -> bool:
    """Block the event loop, but only until some thread's work ends. Tells whether any did."""
    woken = _some_work_ended.wait(seconds)
    _some_work_ended.clear()
    return woken


class ReadQueue:
    """Reads levels one at a time, so that rooms which change level together do not swell.

    A read that takes long stops holding up those behind it, and in the end is given up.
    """

    def __init__(self, timings: Timings) -> None:
        self.running: set[asyncio.Future[Any]] = set()
        self._timings = timings
        self._turn = asyncio.Lock()

    async def run(self, read: Callable[[], T]) -> T:
        """Raises what `read` does, or a TuxarenaError."""
        limit = self._timings.read_seconds
        with ExitStack() as stack:
            async with self._turn:
                reading = in_thread(read)
                stack.callback(reading.cancel)
                self.running.add(reading)
                reading.add_done_callback(self.running.discard)
                await asyncio.wait([reading], timeout=self._timings.read_turn_seconds)
            await asyncio.wait([reading], timeout=limit)
            if not reading.done():
                raise TuxarenaError(f"its files could not be read in {limit:g} s")
            return reading.result()
