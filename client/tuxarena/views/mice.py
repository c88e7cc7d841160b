"""What one player sees of a mice round. Lengths are pixels, and y grows downward."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from tuxarena.formats.mice.model import Point
from tuxarena.protocol.messages import Score
from tuxarena.protocol.mice import GROUND, MOUSE, GroundPlan, Look, Me, MiceLevel, MiceState
from tuxarena.views.feed import Feed, MakeView


@dataclass(frozen=True, slots=True)
class Mouse:
    """Another player's mouse."""

    id: int
    name: str
    x: float
    y: float
    has_cheese: bool
    is_shaman: bool


@dataclass(frozen=True, slots=True)
class Object:
    """A shaman object or an anchor. Mice pass through a ghost."""

    id: int
    code: int
    x: float
    y: float
    angle: float
    """Clockwise degrees."""
    ghost: bool


class View:
    """One frame. Each list is worked out when it is first asked for."""

    def __init__(self, level: MiceLevel, state: MiceState, scores: Sequence[Score]) -> None:
        self.level = level
        self.state = state
        self.tick = state.tick
        self.steps = state.steps
        """How many steps of 1/30 s have been played in this round."""
        self.countdown = state.countdown
        """Seconds until the mice may move."""
        self.clock = state.clock
        """Seconds left in the round."""
        self.scores = scores
        """Every player, the best first."""

    @property
    def me(self) -> Me:
        """This player's own mouse. A spectator who follows nobody has none."""
        if self.state.me is None:
            raise AttributeError("a spectator has no mouse")
        return self.state.me

    @property
    def score(self) -> int:
        return next((each.score for each in self.scores if each.id == self.me.id), 0)

    @property
    def in_play(self) -> bool:
        """Whether the round has begun, and this player is neither home nor dead."""
        me = self.state.me
        return me is not None and me.status == "playing" and not self.countdown

    @cached_property
    def cheeses(self) -> list[Point]:
        return [Point(*cheese) for cheese in self.level.cheeses]

    @cached_property
    def holes(self) -> list[Point]:
        return [Point(*hole) for hole in self.level.holes]

    @property
    def goal(self) -> Point | None:
        """The nearest cheese or, once the mouse has some, the nearest hole."""
        me = self.me
        goals = self.holes if me.cheeses else self.cheeses
        return min(goals, key=lambda goal: math.dist(goal, (me.x, me.y)), default=None)

    @cached_property
    def mice(self) -> list[Mouse]:
        """The others who are in play and in sight."""
        own_id = self.state.me.id if self.state.me else None
        names = {score.id: score.name for score in self.scores}
        return [
            Mouse(
                each.id,
                names.get(each.id, ""),
                each.x,
                each.y,
                has_cheese=bool(each.state & Look.CHEESE),
                is_shaman=bool(each.state & Look.SHAMAN),
            )
            for each in self.state.entities
            if each.kind == MOUSE and each.id != own_id
        ]

    @cached_property
    def objects(self) -> list[Object]:
        """Those in sight, but not one that is still being summoned."""
        return [
            Object(e.id, e.kind, e.x, e.y, e.angle / 10, ghost=bool(e.state & Look.GHOST))
            for e in self.state.entities
            if e.kind >= 0 and not e.state & Look.SUMMONING
        ]

    @cached_property
    def grounds(self) -> list[GroundPlan]:
        """Each where it is now, without those that have gone or are hidden by the night."""
        return list(self._grounds())

    def _grounds(self) -> Iterator[GroundPlan]:
        seen = {each.id: each for each in self.state.entities if each.kind == GROUND}
        for ground in self.level.grounds:
            if not ground.live:
                yield ground
            elif now := seen.get(ground.id):
                yield replace(ground, x=now.x, y=now.y, angle=now.angle / 10)


def viewer(feed: Feed) -> MakeView:
    level = feed.level
    assert isinstance(level, MiceLevel)
    return lambda state: View(level, state, feed.scores)
