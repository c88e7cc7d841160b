"""One frame, in a player's words."""

from collections.abc import Sequence
from functools import cached_property
from math import dist, hypot

from tuxarena.errors import TuxarenaError
from tuxarena.formats.xtux.events import (
    CompleteObjective,
    Damage,
    Door,
    EndLevel,
    Teleport,
    Trigger,
)
from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import Mode
from tuxarena.protocol.messages import Score
from tuxarena.protocol.xtux import XtuxState
from tuxarena.rules.xtux.geometry import Point, muzzle
from tuxarena.rules.xtux.sight import in_line_of_fire
from tuxarena.views.xtux.aiming import heading_onto, lead
from tuxarena.views.xtux.board import Board, Event
from tuxarena.views.xtux.entities import Entity, Me, entity_from, me_from
from tuxarena.views.xtux.groups import Group, Place


class View:
    """What a player knows at one tick. Each part is worked out when it is first asked for.

    Entities are those within 20 x 12 tiles, behind walls or not. Events are all those of the level.
    """

    def __init__(self, board: Board, state: XtuxState, scores: Sequence[Score]) -> None:
        self.board = board
        self.level = board.level
        """The `level` message."""
        self.state = state
        """The `state` message."""
        self.tick = state.tick
        self.scores = scores
        """Every player, the best first."""
        self._events = board.events

    @cached_property
    def me(self) -> Me:
        me = self.state.me
        if me is None:
            raise TuxarenaError("a spectator who follows nobody has no `me`")
        kind = self.level.kinds[me.kind]
        return me_from(me, kind, self._names.get(me.id, kind.name), self.board.weapons)

    @cached_property
    def entities(self) -> Group[Entity]:
        """Everything in view but me, the dying included."""
        level, names = self.level, self._names
        known = (row for row in self.state.entities if 0 <= row.kind < len(level.kinds))
        return Group((entity_from(row, level, names) for row in known), self)

    @cached_property
    def enemies(self) -> Group[Entity]:
        """The other players in HOLYWAR. Otherwise monsters, and neutrals if they are the quarry."""
        if self.level.mode == Mode.HOLYWAR:
            return self._living(EntityClass.GOODIE)
        if self.level.objective.class_ is EntityClass.NEUTRAL:
            return self._living(EntityClass.BADDIE, EntityClass.NEUTRAL)
        return self._living(EntityClass.BADDIE)

    @cached_property
    def allies(self) -> Group[Entity]:
        """Nobody, in HOLYWAR."""
        return (
            self._living() if self.level.mode == Mode.HOLYWAR else self._living(EntityClass.GOODIE)
        )

    @cached_property
    def items(self) -> Group[Entity]:
        """What each one does is in its `kind.item`."""
        return self._living(EntityClass.ITEM)

    @cached_property
    def projectiles(self) -> Group[Entity]:
        """All but my own."""
        return self._living(EntityClass.PROJECTILE).where(lambda shot: shot.owner != self.me.id)

    @cached_property
    def events(self) -> Group[Event]:
        """All that lie somewhere on the map."""
        return Group((event for event in self._events if event.cells), self)

    @property
    def exits(self) -> Group[Event]:
        """The events that end the level, locked or not."""
        return self.events.named(EndLevel.TYPE, CompleteObjective.TYPE)

    @property
    def switches(self) -> Group[Event]:
        return self.events.named(Trigger.TYPE)

    @property
    def doors(self) -> Group[Event]:
        return self.events.named(Door.TYPE)

    @property
    def teleports(self) -> Group[Event]:
        return self.events.named(Teleport.TYPE)

    @property
    def hazards(self) -> Group[Event]:
        """The ground that hurts."""
        return self.events.named(Damage.TYPE).where(lambda event: (event.info.amount or 0) > 0)

    def distance_to(self, place: Place) -> float:
        """From my centre, in px, as the crow flies."""
        return dist(self.me.centre, self._point_of(place))

    def can_see(self, place: Place) -> bool:
        """Whether a shot of mine would get there without meeting a wall."""
        me, point = self.me, self._point_of(place)
        start = muzzle(me.kind, me.x, me.y, heading_onto(me, point))
        return in_line_of_fire(self.board.terrain, start, point)

    def aim_at(self, place: Place) -> float:
        """The heading that hits with the weapon in hand, leading a target that moves."""
        me = self.me
        return heading_onto(
            me, lead(me, place) if isinstance(place, Entity) else self._point_of(place)
        )

    def towards(self, place: Place) -> Point:
        """The `move` that takes my feet straight there, whatever is in the way."""
        x, y = place.feet if isinstance(place, Entity) else self._point_of(place)
        dx, dy = x - self.me.feet[0], y - self.me.feet[1]
        length = hypot(dx, dy)
        return (dx / length, dy / length) if length else (0.0, 0.0)

    def away_from(self, place: Place) -> Point:
        """The opposite of `towards`."""
        dx, dy = self.towards(place)
        return -dx, -dy

    @cached_property
    def _names(self) -> dict[int, str]:
        return {score.id: score.name for score in self.scores}

    def _living(self, *classes: EntityClass) -> Group[Entity]:
        return self.entities.where(lambda entity: entity.kind.class_ in classes and entity.alive)

    def _point_of(self, place: Place) -> Point:
        if isinstance(place, Entity):
            return place.centre
        return place.centre_nearest(self.me.centre) if isinstance(place, Event) else place
