"""From a seat's connection to its room's match."""

from collections.abc import Callable
from functools import partial
from typing import Final

from tuxarena.host.rooms.runner import MatchRunner
from tuxarena.host.rooms.seats import Seat, Seating
from tuxarena.matches.match import Match
from tuxarena.protocol.codec import ProtocolError, decode_from_client, encode
from tuxarena.protocol.community import ListModeration, ListStandings
from tuxarena.protocol.messages import HeldInput, ListMaps, Message, Ping, Pong, Say, Vote

MAX_WAITING_MESSAGES: Final = 10_000
CROWDED_COMMANDS: Final = 256
TOO_BUSY: Final = "the room is too busy to take that; send it again in a moment"
INPUT_TYPE: Final = encode("type") + encode("input")
"""Most clients' inputs start with this, behind the one byte that counts their fields."""

ForTheRoom = Say | Vote | ListMaps | ListStandings | ListModeration


class Inbox:
    """Keeps inputs and commands for the room's next tick, so that their cost is the room's own.

    Inputs wait undecoded. Decoding them all together, with no system call in between and just
    before they are used, takes about half the time.
    """

    def __init__(self, match: Match, runner: MatchRunner) -> None:
        self._game = match.level.game
        self._match = match
        self._runner = runner
        self._inputs: list[tuple[Seat, bytes]] = []
        self._commands: list[tuple[Seat, Message]] = []

    @property
    def crowded(self) -> bool:
        """Whether applying all that waits could take long."""
        return len(self._commands) > CROWDED_COMMANDS

    def put_input(self, seat: Seat, data: bytes) -> None:
        if len(self._inputs) >= MAX_WAITING_MESSAGES:
            self.catch_up()
        if len(self._inputs) < MAX_WAITING_MESSAGES:
            self._inputs.append((seat, data))
        else:
            seat.refuse(TOO_BUSY)

    def put_command(self, seat: Seat, command: Message) -> None:
        if len(self._commands) < MAX_WAITING_MESSAGES:
            self._commands.append((seat, command))
        else:
            seat.refuse(TOO_BUSY)

    def decode(self, seat: Seat, data: bytes) -> Message | None:
        """None if the message is bad, in which case its sender has been told."""
        try:
            return decode_from_client(data, self._game)
        except ProtocolError as error:
            seat.refuse(str(error), error.code)
            return None

    def catch_up(self) -> None:
        """Give the match the inputs now, unless a thread has it."""
        if self._inputs and not self._runner.busy:
            self._runner.act(self._apply_inputs)

    def empty(self) -> None:
        """Give the match all that waits."""
        self._apply_inputs()
        if self._commands:
            self.take()()

    def take(self) -> Callable[[], None]:
        """As `empty`, but the commands wait for the result to be called, perhaps in a thread."""
        self._apply_inputs()
        commands, self._commands = self._commands, []
        return partial(self._apply_commands, commands)

    def _apply_inputs(self) -> None:
        inputs, self._inputs = self._inputs, []
        for seat, data in inputs:
            message = self.decode(seat, data)
            if isinstance(message, HeldInput):
                self._apply(seat, message)
            elif message is not None:
                seat.refuse("a message must have only one type", "bad_message")

    def _apply_commands(self, commands: list[tuple[Seat, Message]]) -> None:
        for seat, command in commands:
            self._apply(seat, command)

    def _apply(self, seat: Seat, message: Message) -> None:
        member = seat.member
        if self._match.roster.members.get(member.id) is member:
            self._match.receive(member.id, message)


class SeatListener:
    """Sorts one seat's messages."""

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
        if data.startswith(INPUT_TYPE, 1):
            self._inbox.put_input(seat, data)
        else:
            self._inbox.catch_up()  # so that answers come in the order of what they answer
            self._sort(seat, data)

    def _sort(self, seat: Seat, data: bytes) -> None:
        message = self._inbox.decode(seat, data)
        if isinstance(message, HeldInput):
            self._inbox.put_input(seat, data)
        elif isinstance(message, (Say, Vote, ListMaps, ListStandings, ListModeration)):
            self._hear(seat, message)
        elif isinstance(message, Ping):
            seat.send(Pong(message.id))
        elif message is not None:
            self._inbox.put_command(seat, message)

    def ended(self, reason: str) -> None:
        self._end(self._seat, reason)
