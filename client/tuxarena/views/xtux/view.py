"""One frame, in a player's words."""

from collections.abc import Sequence
from math import dist, inf

from tuxarena.errors import TuxarenaError
from tuxarena.formats.xtux import events
from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.protocol.messages import Score, TeamScore
from tuxarena.protocol.xtux import XtuxState
from tuxarena.rules.xtux.geometry import Point, muzzle
from tuxarena.rules.xtux.sight import in_line_of_fire
from tuxarena.views.lazy import lazy
from tuxarena.views.xtux.aiming import heading_onto, lead, unit_vector
from tuxarena.views.xtux.board import Event, XtuxBoard, cell_at
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.groups import Group, Place
from tuxarena.views.xtux.paths import Goal, Paths

_GOODIE, _ITEM, _PROJECTILE = EntityClass.GOODIE, EntityClass.ITEM, EntityClass.PROJECTILE


class View:
    """What a player knows at one tick. Each part is worked out when it is first asked for.

    Entities are those within 20 x 12 tiles, behind walls or not. Events are all those of the level.
    """

    def __init__(
        self,
        board: XtuxBoard,
        state: XtuxState,
        scores: Sequence[Score],
        teams: Sequence[TeamScore] = (),
    ) -> None:
        self.board = board
        self.level = board.level
        """The `level` message."""
        self.state = state
        """The `state` message."""
        self.tick = state.tick
        self.scores = scores
        """Every player, the best first."""
        self.teams = teams
        """Each with its `name`, `score` and `colour`, in a game type that has teams."""
        self.status = state.status
        """The game type's lines for this player."""
        self.markers = state.markers
        self.zones = state.zones
        self.goals = state.goals
        """What the game type would have this player do, the most urgent first."""
        self._events = board.events

    @lazy
    def me(self) -> Me:
        me = self.state.me
        if me is None:
            raise TuxarenaError("a spectator who follows nobody has no `me`")
        return self.board.rows.me(me, self.scores)

    @lazy
    def entities(self) -> Group[Entity]:
        """Everything in view but me, the dying included."""
        return Group(self.board.rows.everything(self.state, self.scores), self)

    @lazy
    def enemies(self) -> Group[Entity]:
        """The other teams' players, or in HOLYWAR without teams, all the others.

        In SAVETHEWORLD, also monsters, and neutrals if they are the target.
        """
        classes, team = self.board.enemy_classes, self.team
        if team is None:
            return Group([each for class_ in classes for each in self._living(class_)], self)
        bodies = (each for c in dict.fromkeys((_GOODIE, *classes)) for each in self._living(c))
        return Group((each for each in bodies if self.team_of(each.id) != team), self)

    @lazy
    def allies(self) -> Group[Entity]:
        """My team. Without teams, the other players in SAVETHEWORLD, and nobody in HOLYWAR."""
        if self.team is None and _GOODIE in self.board.enemy_classes:
            nobody: list[Entity] = []
            return Group(nobody, self)
        return Group((e for e in self._living(_GOODIE) if self.team_of(e.id) == self.team), self)

    @lazy
    def team(self) -> str | None:
        """The name of mine."""
        return self.team_of(self.state.me.id) if self.teams and self.state.me else None

    def team_of(self, id: int) -> str | None:
        score = self._scores_by_id.get(id)
        return score.team if score else None

    def colour_of(self, id: int) -> str | None:
        """A player's own or their team's, as `#rrggbb`."""
        score = self._scores_by_id.get(id)
        return score.colour if score else None

    @lazy
    def items(self) -> Group[Entity]:
        """What each one does is in its `kind.item`."""
        return Group(self._living(_ITEM), self)

    @lazy
    def projectiles(self) -> Group[Entity]:
        """All but my own."""
        return Group(self.board.rows.living(_PROJECTILE, self.state, self.scores, self.me.id), self)

    @lazy
    def events(self) -> Group[Event]:
        """All that lie somewhere on the map."""
        return Group((event for event in self._events if event.cells), self)

    @property
    def exits(self) -> Group[Event]:
        """The events that end the level, locked or not."""
        return self.events.named(events.EndLevel.TYPE, events.CompleteObjective.TYPE)

    @property
    def switches(self) -> Group[Event]:
        return self.events.named(events.Trigger.TYPE)

    @property
    def doors(self) -> Group[Event]:
        return self.events.named(events.Door.TYPE)

    @property
    def teleports(self) -> Group[Event]:
        return self.events.named(events.Teleport.TYPE)

    @property
    def hazards(self) -> Group[Event]:
        """The ground that hurts."""
        return self.events.named(events.Damage.TYPE).where(
            lambda event: (event.info.amount or 0) > 0
        )

    def find(self, id: int) -> Entity | None:
        """The entity with an id, if it is in view: how to follow one from tick to tick."""
        return self.board.rows.find(id, self.state, self.scores)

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
        return unit_vector(self.me.feet, self._ground_of(place))

    def away_from(self, place: Place) -> Point:
        """The opposite of `towards`."""
        dx, dy = self.towards(place)
        return -dx, -dy

    def walk_to(self, place: Place) -> Point:
        """The `move` along the best way there, or (0, 0) if there is none.

        It goes through open doors and teleports, and round hazards, switches and exits if it can.
        """
        return self._paths.push(self.me, self._goal_of(place), self._ground_of(place))

    def walking_distance(self, place: Place) -> float:
        """Roughly how many px `walk_to` would take, or infinity. Ground to avoid counts extra."""
        return self._paths.length(self.me, self._goal_of(place))

    def can_reach(self, place: Place) -> bool:
        """Whether there is a way on foot, taking doors that have not been seen to be open."""
        return self.walking_distance(place) < inf

    def explore(self) -> Point:
        """The `move` towards a part of the level where I have not been for longest."""
        return self.board.explorer.push(self.me, self._paths, self.tick)

    @property
    def _paths(self) -> Paths:
        return self.board.paths_for(self.me.kind)

    @lazy
    def _scores_by_id(self) -> dict[int, Score]:
        return {score.id: score for score in self.scores}

    def _living(self, class_: EntityClass) -> list[Entity]:
        return self.board.rows.living(class_, self.state, self.scores)

    def _goal_of(self, place: Place) -> Goal:
        return place.cells if isinstance(place, Event) else (cell_at(self._ground_of(place)),)

    def _ground_of(self, place: Place) -> Point:
        if isinstance(place, Entity):
            return place.feet
        return place.centre_nearest(self.me.feet) if isinstance(place, Event) else _point(place)

    def _point_of(self, place: Place) -> Point:
        if isinstance(place, Entity):
            return place.centre
        return place.centre_nearest(self.me.centre) if isinstance(place, Event) else _point(place)


def _point(place: Point | None) -> Point:
    if place is None:
        raise TypeError("None is not a place; nearest() gives None when a group is empty")
    return float(place[0]), float(place[1])
