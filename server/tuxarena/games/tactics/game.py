"""One tactics match: whose commands count, the turn clock, and the computer's moves."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any
from zlib import crc32

from tuxarena.formats.levels import Level
from tuxarena.formats.tactics.scripts import Scenario
from tuxarena.games.interface import (
    Carried,
    Game,
    Outcome,
    Player,
    Post,
    RefusedError,
    Settings,
    Sight,
    Verdict,
)
from tuxarena.games.tactics.seating import Sides
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Message, Notice, PlayerId, Score
from tuxarena.protocol.tactics import (
    Command,
    Delegate,
    EndTurn,
    Fire,
    Played,
    Rematch,
    ShowLegal,
    Sit,
)
from tuxarena.rules.tactics.computer import computer_move, deliberation
from tuxarena.rules.tactics.deployment import opening
from tuxarena.rules.tactics.hints import changed_chains, legal_options
from tuxarena.rules.tactics.position import IllegalError, Position
from tuxarena.rules.tactics.turns import LAST_ROUND, play
from tuxarena.rules.tactics.wire import level_fields, state_fields

COMPUTER_PAUSE_SECONDS = 0.16
"""Between the computer's commands, so that people can follow them."""


class TacticsGame(Game):
    def __init__(self, level: Level[Scenario], settings: Settings) -> None:
        super().__init__()
        self.position = opening(level.content)
        self.seating = Sides(level.content.sides, settings.open_seats)
        self._seats = self.seating.seats()
        self._map = level.map
        self._turn_ticks = ceil(settings.turn_seconds * settings.tick_rate)
        self._pause_ticks = ceil(COMPUTER_PAUSE_SECONDS * settings.tick_rate)
        self._played = 0
        self._ticks_this_turn = 0
        self._ticks_since_command = 0
        self._plan: Iterator[Command | None] | None = None
        """The rest of the move that the computer is making."""
        self._want_rematch: set[PlayerId] = set()
        self._want_legal: dict[PlayerId | None, ShowLegal] = {}
        self._summed = (-1, 0)
        self._stated: tuple[Position, Mapping[str, object]] | None = None
        self._sight: Sight | None = None
        """Everybody sees the same, so it is made once."""
        self._sighted: tuple[int, int | None] = (-1, None)

    def join(self, player: Player) -> None:
        self.seating.join(player)
        if not self.seating.held_by(player.id):
            self.posts.append(Post(Notice("Every seat is taken, so you are watching."), player.id))
        self._note_seats()

    def leave(self, player: PlayerId) -> None:
        names = self.seating.names()
        for side in self.seating.leave(player):
            self._announce(f"The computer takes over from {names[side]}.")
        self._want_rematch.discard(player)
        self._want_legal.pop(player, None)
        self._note_seats()

    def carried(self, player: PlayerId) -> Carried:
        return self.seating.carried(player)

    def command(self, player: PlayerId, command: Message) -> None:
        if isinstance(command, ShowLegal):
            self._show_legal(player, command)
        elif self.position.over:
            raise RefusedError("the match is over, and the next starts in a moment")
        elif isinstance(command, Command):
            self._play_for(player, command)
        elif isinstance(command, Sit):
            self.seating.sit(player, command.side)
            self._note_seats()
        elif isinstance(command, Delegate):
            self.seating.delegate(player, command.side)
            self._note_seats()
        elif isinstance(command, Rematch):
            self._ask_for_rematch(player)

    def step(self, held: Mapping[PlayerId, Any]) -> None:
        if self.position.over:
            return
        self._ticks_since_command += 1
        if self.seating.chairs[self.position.turn].computer:
            self._let_computer_play()
        elif self._clock_runs():
            self._ticks_this_turn += 1
            if self._ticks_this_turn >= self._turn_ticks:
                self._time_out()

    def describe(self) -> Mapping[str, object]:
        return level_fields(self.position)

    def sight(self, player: PlayerId) -> Sight:
        return self.overview(None)

    def overview(self, at: tuple[float, float] | None) -> Sight:
        ticks_left = self._turn_ticks - self._ticks_this_turn if self._clock_runs() else None
        if self._sight is None or self._sighted != (self.revision, ticks_left):
            fields = {"seats": self._seats, "played": self._played, "ticks_left": ticks_left}
            self._sight = Sight({**self._state(), **fields, **self._legal()}, shared=True)
            self._sighted = (self.revision, ticks_left)
        return self._sight

    def scores(self) -> Sequence[Score]:
        return self.seating.scores(self.position.scores)

    def checksum(self) -> int:
        if self._summed[0] != self.revision:
            parts = (self._state(), self._seats, self._played)
            self._summed = (self.revision, crc32(encode(parts)))
        return crc32(encode(self._ticks_this_turn), self._summed[1])

    def _state(self) -> Mapping[str, object]:
        if self._stated is None or self._stated[0] is not self.position:
            self._stated = (self.position, state_fields(self.position))
        return self._stated[1]

    def _show_legal(self, player: PlayerId, wish: ShowLegal) -> None:
        before, self._want_legal[player] = self._want_legal.get(player), wish
        if wish != before and self.position.turn in self.seating.held_by(player):
            self.revision += 1

    def _legal(self) -> Mapping[str, object]:
        """Only for a player who has asked, so that bots and training do not pay for it."""
        wish = self._want_legal.get(self._seats[self.position.turn].player)
        return {} if wish is None else {"legal": legal_options(self.position, wish.unit)}

    def _play_for(self, player: PlayerId, command: Command) -> None:
        held = self.seating.held_by(player)
        if not held:
            raise RefusedError("you are watching, and have no seat")
        if self.position.turn not in held:
            raise RefusedError(f"it is {self.seating.names()[self.position.turn]}'s turn")
        try:
            self._play(command)
        except IllegalError as error:
            raise RefusedError(str(error)) from error

    def _play(self, command: Command) -> None:
        before = self.position
        self.position = play(before, command)
        self._played += 1
        self._ticks_since_command = 0
        self.posts.append(
            Post(Played(self._played, command, changed_chains(before, self.position)))
        )
        self.revision += 1
        if (self.position.round, self.position.turn) != (before.round, before.turn):
            self._ticks_this_turn = 0
        if self.position.over:
            self.outcome = Outcome(verdict=self._verdict())

    def _let_computer_play(self) -> None:
        if self._ticks_since_command < self._pause_ticks:
            return
        self._plan = self._plan or deliberation(self.position)
        command = next(self._plan)
        if isinstance(command, Fire | EndTurn):
            self._plan = None
        if command is not None:
            self._play(command)

    def _clock_runs(self) -> bool:
        holder = self.seating.chairs[self.position.turn].holder
        return self._turn_ticks > 0 and holder is not None and not self.position.over

    def _time_out(self) -> None:
        position = self.position
        self._announce(f"{self.seating.names()[position.turn]} has run out of time.")
        unplaced = position.deploying and not position.units_of(position.turn)
        for command in computer_move(position) if unplaced else [EndTurn()]:
            self._play(command)

    def _note_seats(self) -> None:
        if not self.seating.chairs[self.position.turn].computer:
            self._plan = None
        if (seats := self.seating.seats()) != self._seats:
            self._seats = seats
            self.revision += 1

    def _ask_for_rematch(self, player: PlayerId) -> None:
        seated = self.seating.people()
        if seated and player not in seated:
            raise RefusedError("you are watching, and have no seat")
        if seated <= self._want_rematch | {player}:
            self.outcome = Outcome(next_map=self._map)
        elif player in self._want_rematch:
            raise RefusedError("you have asked already; the other players must ask too")
        else:
            self._want_rematch.add(player)
            self._announce(f"{self.seating.present[player].name} asks for a rematch.")

    def _verdict(self) -> Verdict:
        winner = self.position.winner
        name = None if winner is None else self.seating.names()[winner]
        if len({unit.side for unit in self.position.units}) > 1:
            lead = "the most credits win" if name else "the credits are level"
            return Verdict(name, f"After round {LAST_ROUND}, {lead}.")
        return Verdict(name, "No other side has units left." if name else "No units are left.")

    def _announce(self, text: str) -> None:
        self.posts.append(Post(Notice(text)))
