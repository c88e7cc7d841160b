"""One match, and all that surrounds it on a server. An exception in it ends this room alone."""

from collections.abc import Callable, Mapping
from typing import Any

from tuxarena.formats.levels import Level
from tuxarena.games.interface import RefusedError
from tuxarena.host.access.addresses import Address
from tuxarena.host.community.identities import Identity
from tuxarena.host.errors import RefusalError
from tuxarena.host.logs import room_log
from tuxarena.host.net.websocket import WebSocket
from tuxarena.host.rooms.autosave import Autosave
from tuxarena.host.rooms.bots import BotPool
from tuxarena.host.rooms.chat import RoomChat
from tuxarena.host.rooms.inbox import ForTheRoom, Inbox, SeatListener
from tuxarena.host.rooms.levels import LevelSupplier
from tuxarena.host.rooms.memory import RoomMemory
from tuxarena.host.rooms.names import name_for_bot, name_for_person
from tuxarena.host.rooms.runner import MatchRunner
from tuxarena.host.rooms.seats import Seat, Seating
from tuxarena.host.rooms.services import Services
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.host.rooms.stepping import SLOWED, Stepper
from tuxarena.host.rooms.updating import RoomUpdater
from tuxarena.host.rooms.votes import Voting
from tuxarena.host.rooms.watching import Watcher
from tuxarena.host.storage.recordings import RecordingFile
from tuxarena.matches.match import Match
from tuxarena.protocol.messages import Hello, Say, Vote

FAILED = "room_failed", "the room failed with an error and is restarting; join it again"


class Room:
    """Owns a match. The rest of the server reaches that match only through these methods."""

    def __init__(
        self,
        name: str,
        spec: RoomSpec,
        match: Match,
        services: Services,
        on_close: Callable[["Room"], None],
    ) -> None:
        self.name = name
        self.spec = spec
        self.log = log = room_log(name)
        self.closed = False
        self.visited = False
        self.name_lost = False
        """Another node has its name, so it takes nobody new."""
        self.empty_seconds = 0.0
        self._match = match
        self._services = services
        self._on_close = on_close
        self._check_pending = False
        config, timings = spec.config, services.timings
        self._runner = runner = MatchRunner(self._settle, self._fail)
        self._inbox = Inbox(match, runner)
        self.seating = Seating(name, match, config.capacity, self._listen, log)
        self._stepper = Stepper(match, runner, self._inbox, self.seating, services.traffic)
        self.pace = self._stepper.pace
        self.levels = LevelSupplier(match, spec, services, runner, log)
        self.bot_pool = BotPool(config.bots_wanted, config.bot, timings.bot_start_seconds, log)
        self._voting = Voting(spec, self.seating, self.levels, runner, timings)
        self.updater = RoomUpdater(match, spec, runner, self.levels, self.seating, self.bot_pool)
        self._autosave = Autosave(match, spec, runner)
        level = match.level
        resumed = f", from {config.save}" if match.setup.resumed else ""
        log.info("opened on %s (%s), seed %d%s", level.map, level.mode, match.setup.seed, resumed)
        archive = services.archive
        self._recording = RecordingFile(archive, name, match, log) if archive else None
        recording = self._recording.name if self._recording else None
        self.memory = RoomMemory(spec, self.seating, services, runner, self.remove, recording)
        self.chat = RoomChat(
            name, self._voting, self.memory, self._say, spec, services, self._game_commands
        )
        if services.config.watch:
            runner.start(Watcher(match, self.levels, runner, services).run(timings.watch_seconds))

    @property
    def level(self) -> Level[Any]:
        return self._match.level

    @property
    def ticks(self) -> int:
        return self._match.tick

    @property
    def paused(self) -> bool:
        return self._match.paused

    @property
    def awake(self) -> bool:
        return self.seating.people > 0

    @property
    def busy(self) -> bool:
        """Whether a thread has its match, for a long tick or to start a level."""
        return self._runner.busy

    @property
    def needs_reopening(self) -> bool:
        """Whether the next visitors would be better off in a fresh room."""
        if (self._recording and self._recording.stopped) or self.updater.outdated:
            return True
        return self.visited and (self.spec.config.min_players > 1 or self._autosave.on_detour)

    async def idle(self) -> None:
        """Wait until somebody can be admitted, or can resume."""
        await self._runner.idle()

    # Coming and going

    def admit(
        self, connection: WebSocket, hello: Hello, address: Address, identity: Identity
    ) -> None:
        """Seat a person, for whom there is space. Raises RefusalError."""
        self._voting.check_welcome(address, name_for_person(hello.name))
        self.visited, self.empty_seconds = True, 0.0
        if self._recording:
            self._recording.start()
        self._let_in(lambda: self._seat(connection, identity, hello, address, bot=False))

    def admit_bot(self, connection: WebSocket, hello: Hello, address: Address) -> None:
        self.bot_pool.arrived()
        if hello.spectate or self._bots_missing <= 0:
            raise RefusalError("dismissed", "the room needs no more bots")
        identity = Identity(name_for_bot(hello.name, [s.name for s in self.seating]), bot=True)
        self._let_in(lambda: self._seat(connection, identity, hello, address, bot=True))

    def resume(self, seat: Seat, connection: WebSocket, hello: Hello, address: Address) -> None:
        self._runner.act(self._inbox.empty)
        self._let_in(lambda: self.seating.resume(seat, connection, address))
        self.memory.came_back(seat, hello.key)

    def remove(self, seat: Seat, code: str, message: str) -> None:
        self._act_for(seat, lambda: self.seating.remove(seat, code, message))

    def close(self, code: str, message: str) -> None:
        """Send everybody away with a reason. `finished` tells when all is written."""
        if self.closed:
            return
        self.closed = True
        self._runner.stop()
        self.seating.dismiss_all(code, message)
        self._on_close(self)
        self.log.info("closed")
        self._runner.act(self._wind_up)

    async def finished(self) -> None:
        """Wait for the recording of a closed room to reach the disk."""
        await self.idle()
        if self._recording and self._recording.writing:
            await self._recording.writing

    def _let_in(self, action: Callable[[], None]) -> None:
        assert not self.busy
        if not self.closed:
            self._runner.act(action)
        if self.closed:
            raise RefusalError(*FAILED)

    def _seat(
        self, connection: WebSocket, identity: Identity, hello: Hello, address: Address, bot: bool
    ) -> None:
        seat = self.seating.add(connection, identity, hello, address, bot)
        self.chat.seated(seat)
        self.memory.seated(seat)
        self._autosave.write()
        if self.pace.slowed:
            seat.tell(SLOWED)

    def _wind_up(self) -> None:
        try:
            self._autosave.close()
        finally:
            if self._recording:
                self._recording.close()
        self._match.close()

    # What seats send

    def _listen(self, seat: Seat) -> SeatListener:
        return SeatListener(seat, self.seating, self._inbox, self._hear, self._ended)

    def _hear(self, seat: Seat, message: ForTheRoom) -> None:
        if not isinstance(message, Say | Vote):
            self.chat.answer(seat, message)
        elif self.chat.allows(seat):
            self._act_for(seat, lambda: self.chat.hear(seat, message))

    def _game_commands(self) -> Mapping[str, str]:
        return self._match.game.chat_commands()

    def _say(self, seat: Seat, line: Say) -> None:
        self._match.receive(seat.id, line)

    def _ended(self, seat: Seat, reason: str) -> None:
        if seat.bot:
            self.bot_pool.quit_early()
        self._runner.act(self._inbox.empty)
        self._act_for(seat, lambda: self.seating.disconnected(seat, reason))

    def _act_for(self, seat: Seat, action: Callable[[], None]) -> None:
        """The seat may be gone by the time that the action has its turn."""
        self._runner.act(lambda: action() if seat in self.seating else None)

    # Orders

    def announce(self, text: str) -> None:
        self._runner.act(lambda: self._match.announce(text))

    def pause(self, paused: bool) -> None:
        self._runner.act(self._inbox.empty)
        self._runner.act(lambda: self._match.pause(paused))

    async def move(self, seat: Seat, team: str) -> None:
        """Raises RefusedError."""
        refusals = []

        def move() -> None:
            try:
                self._match.move(seat.id, team)
            except RefusedError as refusal:
                refusals.append(refusal)

        await self.idle()
        if seat not in self.seating or seat.member.spectator:
            raise RefusedError(f"{seat.name} is not playing")
        self._runner.act(move)
        if refusals:
            raise refusals[0]

    # Time

    def tick(self) -> None:
        try:
            if self._stepper.step():
                self._follow_levels()
        except Exception:
            self._fail()

    def tick_in_thread(self) -> None:
        self._stepper.step_in_thread()

    def check_timeouts(self, seconds: float) -> None:
        """Act on the deadlines, given that `seconds` have passed."""
        services = self._services
        self.empty_seconds = 0.0 if self.awake else self.empty_seconds + seconds
        if not self.awake:
            self.pace.forget_speed()
        self.seating.age(seconds)
        if not self._check_pending and (self.awake or self._bots_missing < 0):
            self._check_pending = True
            self._runner.act(self._tidy)
        if services.bots and not self.closed:
            url = f"{services.bots_url}/{self.name}"
            self.bot_pool.top_up(self._bots_missing, services.bots, url, seconds)

    def _tidy(self) -> None:
        self._check_pending = False
        self.seating.expire(self._services.timings)
        while self._bots_missing < 0:
            self.seating.remove(self.seating.bots[-1], "dismissed", "fewer bots are wanted")
        self._voting.recount()
        if self._recording and self._recording.stopped:
            self._recording.close()
        self._stepper.report_pace(self.log)

    @property
    def _bots_missing(self) -> int:
        return min(self.bot_pool.wanted, self.seating.left_by_people) - len(self.seating.bots)

    # After each action

    def _settle(self) -> None:
        if not self.closed:
            self._follow_levels()
            if not self.awake:  # No tick is coming to pass on what happened.
                self._stepper.flush()

    def _follow_levels(self) -> None:
        if finished := self._match.take_round():
            self.memory.keep(finished)
        if self.levels.follow():
            self.pace.untried = True
            self.memory.start_round()
            self._autosave.follow()

    def _fail(self) -> None:
        """Close because of the exception that is being handled."""
        self.log.exception("the room failed at tick %d", self._match.tick)
        self.close(*FAILED)
