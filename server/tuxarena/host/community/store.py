"""The event loop's way to the database. Nothing waits long for it, and writes outlast an outage."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from tuxarena.errors import TuxarenaError
from tuxarena.host.limits import Timings
from tuxarena.host.logs import log
from tuxarena.host.storage.records import UnavailableError
from tuxarena.host.threads import Worker, in_thread

if TYPE_CHECKING:
    from tuxarena.host.storage.database.connection import Database, Tables

MAX_WAITING_WRITES = 10_000
MAX_WAITING_ROUTINE_WRITES = 2_000
"""The rest of the queue is kept for what would be missed."""
MAX_WAITING_QUERIES = 256
NO_DATABASE = "this server has no database"
NO_ANSWER = "the database does not answer"

T = TypeVar("T")
Work = Callable[["Tables"], T]


class _Write(NamedTuple):
    change: Work[Any]
    done: asyncio.Future[Any]
    routine: bool


@dataclass(slots=True)
class _Reader:
    """Runs one read at a time."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    worker: Worker = field(default_factory=Worker)
    reading: asyncio.Future[Any] | None = None
    deadline: float = 0.0

    async def run(self, read: Callable[[], T], seconds: float) -> T:
        """While a read hangs, the next fail at once, so that they do not pile up behind it."""
        async with self.turn:
            if self.reading and not self.reading.done():  # It may only have lost its asker.
                await asyncio.wait([self.reading], timeout=max(0, self.deadline - monotonic()))
            if self.reading is None or self.reading.done():
                self.reading = reading = self.worker.run(read)
                self.deadline = monotonic() + seconds
                reading.add_done_callback(asyncio.Future.exception)  # Its asker may be gone.
                if (await asyncio.wait([reading], timeout=seconds))[0]:
                    return reading.result()
            raise UnavailableError(NO_ANSWER)


class Store:
    """Writes go in order, one at a time. With no location, every read fails and writes are lost."""

    def __init__(self, location: str | None, timings: Timings) -> None:
        """Raises a TuxarenaError."""
        self._database: Database | None = None
        if location:
            from tuxarena.host.storage.database import connection

            self._database = connection.Database(location)
        self._timings = timings
        self._failures: dict[str, str] = {}
        self._waiting_queries = 0
        self._last_query_failure = ""
        self._waiting: deque[_Write] = deque()
        self._more = asyncio.Event()
        # Joining has a reader of its own, so that no crowd at the standings holds it up.
        self._for_joins, self._for_queries = _Reader(), _Reader()

    @property
    def name(self) -> str | None:
        return self._database.name if self._database else None

    @property
    def failure(self) -> str | None:
        """Why the database cannot be used just now. It is for the host's eyes alone."""
        return next(iter(self._failures.values()), None)

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def unsaved(self) -> int:
        """The rounds, roles and sanctions that have yet to be stored."""
        return sum(not write.routine for write in self._waiting)

    async def read(self, query: Work[T]) -> T:
        """Raises UnavailableError. It may be one table that is damaged, so other reads go on."""
        read, seconds = partial(self._read, query), self._timings.query_seconds
        if self._waiting_queries >= MAX_WAITING_QUERIES:
            raise UnavailableError("too many queries wait for the database")
        self._waiting_queries += 1
        try:
            return await self._for_queries.run(read, seconds)
        except UnavailableError as error:
            if self._database and not self.failure and str(error) != self._last_query_failure:
                self._last_query_failure = str(error)
                log.error("%s; the standings or rounds cannot be shown", error)
            raise
        finally:
            self._waiting_queries -= 1

    async def read_quickly(self, query: Work[T], even_if_down: bool = False) -> T:
        """For what a join needs. Once this fails, all reads do, until it works `even_if_down`."""
        read, seconds = partial(self._read, query, even_if_down), self._timings.join_read_seconds
        if self._for_joins.reading is None:  # The first may have to make the tables.
            seconds = self._timings.query_seconds
        try:
            result = await self._for_joins.run(read, seconds)
        except UnavailableError as error:
            if self._database:
                self._note("reading", error)
            raise
        self._note("reading", None)
        return result

    def write(self, change: Work[T], routine: bool = False) -> asyncio.Future[T]:
        """The future is cancelled if the change is given up. Cancel it to withdraw the change.

        A change can refuse itself with a TuxarenaError, which the future then has.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if self._database is None:
            done.cancel()
        elif self.waiting >= (MAX_WAITING_ROUTINE_WRITES if routine else MAX_WAITING_WRITES):
            done.cancel()
            if not routine:
                log.error(
                    "the database's queue is full, so a round or an admin command is not stored"
                )
        else:
            self._waiting.append(_Write(change, done, routine))
            self._more.set()
        return done

    async def settle(self, writings: Iterable[asyncio.Future[Any]]) -> None:
        """Give some writes as long as a join can spare, so that a read may see them."""
        if (awaited := set(writings)) and not self.failure:
            await asyncio.wait(awaited, timeout=self._timings.join_read_seconds)

    async def confirm(self, done: asyncio.Future[T]) -> T:
        """Wait a short while for a write. Raises UnavailableError, and the write stays queued."""
        if not self.failure:
            await asyncio.wait([done], timeout=self._timings.query_seconds)
        if not done.done() or done.cancelled():
            raise UnavailableError(self.failure or (NO_ANSWER if self._database else NO_DATABASE))
        return done.result()

    async def write_now(self, change: Work[T]) -> T:
        """For a change that is of no use later. Raises UnavailableError."""
        done = self.write(change, routine=True)
        try:
            return await self.confirm(done)
        finally:
            done.cancel()

    async def keep_writing(self) -> None:
        while True:
            await self._more.wait()
            while self._waiting:
                await self._write_first()
            self._more.clear()

    async def finish(self) -> None:
        """Wait for `keep_writing` to store all that would be missed."""
        if self._waiting and (self.unsaved or not self.failure):
            await asyncio.wait([write.done for write in self._waiting])

    def close(self) -> None:
        if self._database:
            in_thread(self._database.close).cancel()

    def _read(self, query: Work[T], even_if_down: bool = False) -> T:
        if self._database is None:
            raise UnavailableError(NO_DATABASE)
        if not even_if_down and (failure := self._failures.get("reading")):
            raise UnavailableError(failure)
        return self._database.read(query)

    async def _write_first(self) -> None:
        database, (change, done, _) = self._database, self._waiting[0]
        assert database
        try:
            if not done.cancelled():
                result = await in_thread(lambda: database.write(change))
                self._note("writing", None)
                if not done.cancelled():
                    done.set_result(result)
        except UnavailableError as error:
            self._note("writing", error)
            await asyncio.sleep(self._timings.retry_seconds)
            return
        except TuxarenaError as refusal:
            if not done.cancelled():
                done.set_exception(refusal)
        except Exception:  # It would fail again, and hold up all that is behind it.
            log.exception("the database refused a change, which is lost")
            done.cancel()
        self._waiting.popleft()
        if not self._waiting:
            self._note("writing", None)

    def _note(self, activity: str, error: UnavailableError | None) -> None:
        was_failing = bool(self._failures)
        if error:
            self._failures[activity] = str(error)
        else:
            self._failures.pop(activity, None)
        if error and not was_failing:
            log.error("%s; games go on, and their results wait", error)
        elif was_failing and not self._failures:
            log.info("the database works again")
