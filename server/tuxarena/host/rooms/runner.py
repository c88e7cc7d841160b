"""Lets one thing at a time act on a room's match, on the event loop or in a thread."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from tuxarena.host.threads import in_thread

T = TypeVar("T")


class MatchRunner:
    """While a long job has the match in a thread, whatever else is to be done to it waits.

    `settle` is called after each action. `fail` is called while an exception is being handled.
    """

    def __init__(self, settle: Callable[[], None], fail: Callable[[], None]) -> None:
        self.busy = False
        self.stopped = False
        self._settle = settle
        self._fail = fail
        self._waiting: deque[Callable[[], object]] = deque()
        self._job: asyncio.Future[Any] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def act(self, action: Callable[[], object]) -> None:
        """Do something short: now, or as soon as the job in the thread is done."""
        if self.busy:
            self._waiting.append(action)
            return
        try:
            action()
            if not self.busy:
                self._settle()
        except Exception:
            self._fail()

    def act_in_thread(
        self, job: Callable[[], T], then: Callable[[T], object] = lambda _: None
    ) -> None:
        """Start a long job, which the runner must be idle for. `then` takes its result."""

        def finished(done: asyncio.Future[T]) -> None:
            self.busy = False
            self.act(lambda: then(done.result()))
            while self._waiting and not self.busy:
                self.act(self._waiting.popleft())

        assert not self.busy
        self.busy, self._job = True, in_thread(job)
        self._job.add_done_callback(finished)

    async def idle(self) -> None:
        """Wait until `act` would act at once."""
        while self.busy and self._job:
            await asyncio.wait([self._job])

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start something that takes time, such as reading the next level."""

        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled():
                self.act(task.result)

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    def stop(self) -> None:
        """The room has closed, so cancel what was started."""
        self.stopped = True
        for task in self._tasks:
            task.cancel()
