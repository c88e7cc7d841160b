"""The one loop that ticks every room."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from tuxarena.build import is_compiled
from tuxarena.host import threads
from tuxarena.host.logs import log
from tuxarena.host.metrics import Metrics

MAX_CATCH_UP_TICKS = 5
STALL_WORTH_A_WARNING_SECONDS = 1
LONG_TICK_SECONDS = 0.002
NAP_PER_TICK = 5
"""A nap is at most this many times as long as the tick, so a light load delays answers little."""
SPARE_TURNS = 6
"""Of the event loop, after a long tick or a thread's work. Each step of a join takes several."""
LATE_TICKS_BEFORE_ADVICE = 30
"""One stall makes only a few ticks late, and is no reason to change the build."""
ADVICE = (
    "ticks are running late, and this server is plain Python. The compiled build needs about half "
    "the CPU: on Linux with a C compiler and Python's headers, `pip install .` gives it"
)


class Ticker:
    """Calls `tick` on absolute deadlines for as long as it reports somebody to tick for.

    `tick` is given the time at which the next one is due.
    """

    def __init__(
        self,
        tick: Callable[[float], bool],
        tick_rate: int,
        metrics: Metrics,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
        nap: Callable[[float], bool] = threads.nap,
    ) -> None:
        self._tick = tick
        self._period = 1 / tick_rate
        self._metrics = metrics
        self._clock = clock
        self._sleep = sleep
        self._nap = nap
        self._woken = asyncio.Event()
        self._late_ticks = 0

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            await self._woken.wait()
            await self._keep_pace()
            self._woken.clear()

    async def _keep_pace(self) -> None:
        due = self._clock()
        while True:
            began = self._clock()
            due += self._skip(int((began - due) / self._period)) * self._period
            if not self._tick(due + self._period):
                return
            ended = self._clock()
            self._metrics.tick_seconds.observe(ended - began)
            due += self._period
            if ended - began > LONG_TICK_SECONDS:
                await self._sleep_in_batches(due, (ended - began) * NAP_PER_TICK)
            else:
                await self._sleep(max(0, due - ended))

    async def _sleep_in_batches(self, due: float, longest_nap: float) -> None:
        """Read the sockets in batches, which spares a busy server from waking for every input."""
        await self._take_turns(SPARE_TURNS)
        while (left := due - self._clock()) > 0:
            woken = self._nap(min(left, longest_nap))
            await self._take_turns(SPARE_TURNS if woken else 1)
        # Plain asyncio resumes a task before it handles the reads of that turn.
        await self._take_turns(1)

    async def _take_turns(self, turns: int) -> None:
        for _ in range(turns):
            await self._sleep(0)

    def _skip(self, ticks_behind: int) -> int:
        if ticks_behind > 0:
            self._metrics.late_ticks.inc()
            self._late_ticks += 1
            if self._late_ticks == LATE_TICKS_BEFORE_ADVICE and not is_compiled():
                log.warning(ADVICE)
        skipped = max(0, ticks_behind - MAX_CATCH_UP_TICKS)
        if skipped:
            self._metrics.skipped_ticks.inc(skipped)
        if skipped * self._period >= STALL_WORTH_A_WARNING_SECONDS:
            log.warning("the server stalled, and skips %.1f s of play", skipped * self._period)
        return skipped
