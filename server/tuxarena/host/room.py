"""One match, and all that surrounds it on a server. An exception in it ends this room alone."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tuxarena.host.addresses import Address
from tuxarena.host.bots import Crew
from tuxarena.host.listener import SeatListener
from tuxarena.host.loading import Loader
from tuxarena.host.logs import room_log
from tuxarena.host.plans import Plan, Save
from tuxarena.host.refusals import RefusalError
from tuxarena.host.seats import Seat, Seating
from tuxarena.host.services import Services
from tuxarena.host.stored import write_stored
from tuxarena.host.talk import Talk
from tuxarena.host.transport import Connection
from tuxarena.host.watching import Watcher
from tuxarena.matches.match import Match
from tuxarena.protocol.messages import Hello

FAILED = "room_failed", "the room met a fault in the server and starts again; join it afresh"


class Room:
    def __init__(
        self, name: str, plan: Plan, services: Services, on_close: Callable[["Room"], None]
    ) -> None:
        self.name = name
        self.plan = plan
        self.services = services
        self.log = log = room_log(name)
        self.match: Match = plan.new_match(services.config.tick_rate)
        self.seating = Seating(name, self.match, plan.config.capacity, self._listen, log)
        self.talk = Talk(self)
        self.crew = Crew(plan.config.bots, plan.config.bot, services.timings.bot_start_seconds, log)
        self.loader = Loader(self.match, plan.playlist, services.reader, log)
        self.closed = False
        self.visited = False
        self.disowned = False
        """Another node has its name, so it takes nobody new."""
        self.empty_seconds = 0.0
        self._on_close = on_close
        self._tasks: set[asyncio.Task[None]] = set()
        self._supplying: asyncio.Task[None] | None = None
        self._level = self.match.level
        self._levels_seen = self.match.levels_started
        log.info(
            "opened on %s (%s), seed %d", plan.level.map, plan.level.mode, self.match.setup.seed
        )
        self._tape = services.archive.record(name, self.match, log) if services.archive else None
        self._recording_lost = False
        if services.config.watch:
            self.start(self._watch())

    @property
    def awake(self) -> bool:
        return self.seating.people > 0

    @property
    def spent(self) -> bool:
        """Whether the next visitors would be better off in a fresh room."""
        return self.visited and (self._recording_lost or self.plan.config.min_players > 1)

    # Coming and going

    def admit(self, connection: Connection, hello: Hello, address: Address) -> None:
        """Seat a person, for whom there is space. Raises RefusalError."""
        self.talk.check_welcome(address, hello.name)
        self.visited, self.empty_seconds = True, 0.0
        self._seat(connection, hello, address, bot=False)

    def admit_bot(self, connection: Connection, hello: Hello, address: Address) -> None:
        self.crew.arrived()
        if hello.spectate or self._bots_missing <= 0:
            raise RefusalError("dismissed", "the room needs no more bots")
        self._seat(connection, hello, address, bot=True)

    def resume(self, seat: Seat, connection: Connection, address: Address) -> None:
        with self.acting():
            self.seating.resume(seat, connection, address)
        if self.closed:
            raise RefusalError(*FAILED)

    def close(self, code: str, message: str) -> None:
        """Send everybody away with a reason, and finish the recording."""
        if self.closed:
            return
        self.closed = True
        for task in self._tasks:
            task.cancel()
        self.seating.dismiss_all(code, message)
        self._on_close(self)
        self.log.info("closed")
        with self.acting():
            if self._tape:
                self._tape.close(keep=self.visited)
            self.match.close()

    def _seat(self, connection: Connection, hello: Hello, address: Address, bot: bool) -> None:
        with self.acting():
            self.talk.seated(self.seating.add(connection, hello, address, bot))
        if self.closed:
            raise RefusalError(*FAILED)

    def _listen(self, seat: Seat) -> SeatListener:
        return SeatListener(self, seat)

    # Time

    def tick(self) -> None:
        try:
            self.match.step()
            self._follow_levels()
            self.seating.deliver(self.services.traffic)
        except Exception:
            self.fail()

    def patrol(self, seconds: float) -> None:
        """Act on the deadlines, given that `seconds` have passed."""
        services = self.services
        self.empty_seconds = 0.0 if self.awake else self.empty_seconds + seconds
        if self.awake or self._bots_missing < 0:
            with self.acting():
                self.seating.expire(seconds, services.timings.grace_seconds)
                while self._bots_missing < 0:
                    self.seating.remove(self.seating.bots[-1], "dismissed", "fewer bots are wanted")
        if services.bots and not self.closed:
            url = f"{services.bots_url}/{self.name}"
            self.crew.muster(self._bots_missing, services.bots, url, seconds)
        if self._tape and self._tape.stopped:
            tape, self._tape, self._recording_lost = self._tape, None, True
            with self.acting():
                tape.close()

    @property
    def _bots_missing(self) -> int:
        return min(self.crew.wanted, self.seating.left_by_people) - len(self.seating.bots)

    # Keeping faults in

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Surrounds whatever is done to the match between ticks."""
        try:
            yield
            if not self.closed:
                self._follow_levels()
                if not self.awake:  # No tick is coming to pass on what happened.
                    self.seating.deliver(self.services.traffic)
        except Exception:
            self.fail()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Do something to the match that takes time. It is given up if the room closes."""

        def finished(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled():
                with self.acting():
                    task.result()

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finished)
        return task

    def fail(self) -> None:
        """Close because of the exception that is being handled."""
        self.log.exception("the room failed at tick %d", self.match.tick)
        self.close(*FAILED)

    # Levels

    def _follow_levels(self) -> None:
        match = self.match
        if match.levels_started != self._levels_seen:
            self._level_started()
        if match.wanted and (self._supplying is None or self._supplying.done()):
            self._supplying = self.start(self.loader.supply())

    def _level_started(self) -> None:
        old, level = self._level, self.match.level
        self._level, self._levels_seen = level, self.match.levels_started
        self.log.info("now on %s (%s)", level.map, level.mode)
        if old.pack not in self.services.recent_packs:
            self.services.recent_packs.append(old.pack)
        if file := self.plan.config.save:
            self.start(self._save(Path(file), self.plan.advance(self.match)))

    def _save(self, file: Path, save: Save) -> Coroutine[Any, Any, None]:
        # Handed over at once and shielded, so that closing the room cannot lose it.
        writing = asyncio.wrap_future(self.services.saver.submit(write_stored, file, save))

        async def report() -> None:
            try:
                await asyncio.shield(writing)
            except OSError as error:
                self.log.error("cannot save to %s: %s", file, error.strerror)
                self.match.announce("The campaign could not be saved.")

        return report()

    async def _watch(self) -> None:
        watcher = Watcher(self.match, self.plan.playlist, self.services.reader, self.log)
        while True:
            await asyncio.sleep(self.services.timings.watch_seconds)
            with self.acting():
                await watcher.look()
