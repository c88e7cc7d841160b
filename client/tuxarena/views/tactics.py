"""What a tactics player knows: the whole position, and who sits where."""

from dataclasses import dataclass
from functools import cached_property, partial

from tuxarena.protocol.messages import PlayerId, Welcome
from tuxarena.protocol.tactics import Command, Seat, TacticsLevel, TacticsState
from tuxarena.rules.tactics.position import Position
from tuxarena.rules.tactics.turns import legal_commands
from tuxarena.rules.tactics.wire import position_of
from tuxarena.views.feed import Feed, MakeView


@dataclass(frozen=True)
class View:
    """One frame of a tactics match."""

    position: Position
    seats: tuple[Seat, ...]
    """One for each side."""
    you: PlayerId
    tick: int
    played: int
    """How many commands have been played."""
    seconds_left: float | None
    """On the turn clock when this frame was sent, if it is running."""
    paused: bool

    @property
    def sides(self) -> tuple[int, ...]:
        """Those that you play: usually one, and none if you only watch."""
        return tuple(side for side, seat in enumerate(self.seats) if seat.player == self.you)

    @property
    def my_turn(self) -> bool:
        return self.position.turn in self.sides and not (self.position.over or self.paused)

    @cached_property
    def legal(self) -> list[Command]:
        """Every command that you may play now."""
        return legal_commands(self.position) if self.my_turn else []


def viewer(feed: Feed) -> MakeView:
    assert isinstance(feed.level, TacticsLevel)
    assert feed.welcome is not None
    return partial(_look, feed.level, feed.welcome)


def _look(level: TacticsLevel, welcome: Welcome, state: TacticsState) -> View:
    seconds = None if state.ticks_left is None else state.ticks_left / welcome.tick_rate
    position = position_of(level, state)
    return View(position, state.seats, welcome.you, state.tick, state.played, seconds, state.paused)
