"""From a seat's connection to its room's match."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tuxarena.host.rooms.runner import MatchRunner
from tuxarena.host.rooms.seats import Seat, Seating
from tuxarena.matches.match import Match
from tuxarena.protocol.codec import ProtocolError, decode_from_client
from tuxarena.protocol.community import ListModeration, ListStandings
from tuxarena.protocol.messages import HeldInput, ListMaps, Message, Ping, Pong, Say, Vote

MAX_WAITING_MESSAGES: Final = 10_000
CROWDED_COMMANDS: Final = 256

ForTheRoom = Say | Vote | ListMaps | ListStandings | ListModeration


class Inbox:
    """Keeps commands for the room's next tick, so that their cost counts as the room's own.

    An input costs next to nothing, and waits only while a thread has the match.
    """

    def __init__(self, match: Match, runner: MatchRunner, fail: Callable[[], None]) -> None:
        self.game = match.level.game
        self._match = match
        self._runner = runner
        self._fail = fail
        self._inputs: list[tuple[Seat, Message]] = []
        self._commands: list[tuple[Seat, Message]] = []

    @property
    def crowded(self) -> bool:
        """Whether applying all that waits could take long."""
        return len(self._commands) > CROWDED_COMMANDS

    def put(self, seat: Seat, message: Message) -> None:
        waiting = self._inputs if isinstance(message, HeldInput) else self._commands
        if waiting is self._inputs and not waiting and not self._runner.busy:
            try:
                self._match.receive(seat.member.id, message)
            except Exception:
                self._fail()
        elif len(waiting) < MAX_WAITING_MESSAGES:
            waiting.append((seat, message))
        else:
            seat.refuse("the room is too busy to take that; send it again in a moment")

    def empty(self) -> None:
        """Give the match all that waits."""
        if self._inputs or self._commands:
            self.take()()

    def take(self) -> Callable[[], None]:
        """As `empty`, but the match gets it when the result is called, which can be in a thread."""
        waiting, self._inputs, self._commands = self._inputs + self._commands, [], []
        return partial(self._apply, waiting)

    def _apply(self, waiting: list[tuple[Seat, Message]]) -> None:
        members = self._match.roster.members
        for seat, message in waiting:
            if members.get(seat.id) is seat.member:
                self._match.receive(seat.id, message)


class SeatListener:
    """Decodes one seat's messages, and sorts them."""

    def __init__(
        self,
        seat: Seat,
        seating: Seating,
        inbox: Inbox,
        hear: Callable[[Seat, ForTheRoom], None],
        end: Callable[[Seat, str], None],
    ) -> None:
        self._seat = seat
        self._seating = seating
        self._inbox = inbox
        self._hear = hear
        self._end = end

    def received(self, data: bytes) -> None:
        seat = self._seat
        # A sleeping room takes no ticks, so whatever its bots sent would pile up.
        if seat.bot and not self._seating.people:
            return
        try:
            message = decode_from_client(data, self._inbox.game)
        except ProtocolError as error:
            seat.refuse(str(error), error.code)
            return
        if isinstance(message, HeldInput):  # The usual one is spared the other tests.
            self._inbox.put(seat, message)
        elif isinstance(message, (Say, Vote, ListMaps, ListStandings, ListModeration)):
            self._hear(seat, message)
        elif type(message) is Ping:
            seat.send(Pong(message.id))
        else:
            self._inbox.put(seat, message)

    def ended(self, reason: str) -> None:
        self._end(self._seat, reason)
