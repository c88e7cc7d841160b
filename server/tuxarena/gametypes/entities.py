"""Entities, players and teams, as a game type sees and changes them."""

from collections.abc import Iterable
from math import dist
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeVar

from tuxarena.formats.xtux.kinds import PowerUp
from tuxarena.games.xtux import combat, players, powerups
from tuxarena.games.xtux import entities as engine
from tuxarena.games.xtux.events import notice_hazards
from tuxarena.games.xtux.items import arm
from tuxarena.games.xtux.work import DEED
from tuxarena.rules.xtux.geometry import Point
from tuxarena.text import quoted, suggestion_or_list

if TYPE_CHECKING:
    from tuxarena.gametypes.world import GameWorld

LARGEST = 10**9
FASTEST_PACE = 4
POWERUPS = [each.value for each in PowerUp if each is not PowerUp.RANDOM]
E = TypeVar("E", bound="Entity")
_PAIRS = (tuple, list)
_NUMBERS: Any = (float, int, Real)
"""NumPy's are Real, which is slow to ask and so comes last."""


class _Hashed:
    """Has the same hash in every process. By address, a set would have another order in each."""

    _hash: int

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy may be put in a dict before it has its attributes, since those lead to that dict.
        return _with_hash, (type(self), self._hash), vars(self)


def _with_hash(class_: type[_Hashed], hash: int) -> _Hashed:
    blank = class_.__new__(class_)
    blank._hash = hash
    return blank


class Entity(_Hashed):
    """A player, a monster or an item. Each has one such object, so compare them with `is`.

    A type may keep attributes of its own on it. Changing one that has left the map does nothing.
    """

    is_player = False

    def __init__(self, world: "GameWorld", body: engine.Entity) -> None:
        self._world = world
        self._engine = world._engine
        self._body = body
        self._hash = body.id

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    @property
    def id(self) -> int:
        return self._body.id

    @property
    def name(self) -> str:
        """A player's own name. For anything else, that of its kind."""
        return self._body.name

    @property
    def kind(self) -> str:
        return self._body.kind.name

    @property
    def class_(self) -> str:
        """GOODIE, BADDIE, NEUTRAL, ITEM or PROJECTILE."""
        return self._body.class_

    @property
    def alive(self) -> bool:
        """False while it is dying, and once it has left the map."""
        return self._body.alive

    @property
    def position(self) -> Point:
        """Its centre, in px."""
        return self._body.centre

    @property
    def health(self) -> float:
        """Setting it heals, up to the full amount, or wounds, or at 0 kills."""
        return self._body.health

    @health.setter
    def health(self, health: float) -> None:
        if self.alive and self._body.class_ is not engine.ITEM:
            combat.drain(self._engine, self._body, self._body.health - bounded(health))

    @property
    def pace(self) -> float:
        """What its top speed is multiplied by, until it dies."""
        return self._body.pace

    @pace.setter
    def pace(self, pace: float) -> None:
        if self.alive:
            self._body.pace = bounded(pace, 0, FASTEST_PACE)
            powerups.take_effect(self._body)

    def distance_to(self, place: "Place") -> float:
        """In px, as the crow flies."""
        return dist(self.position, point_of(place))

    def nearest(self, others: Iterable[E]) -> E | None:
        """The nearest of those that is alive, and is not this one."""
        living = (each for each in others if each.alive and each is not self)
        return min(living, key=self.distance_to, default=None)

    def move_to(self, place: "Place", heading: float | None = None) -> None:
        """Put it there at once. Anything but an item goes to the nearest spot that it fits."""
        world, body, (x, y) = self._engine, self._body, point_of(place)
        if not body.on_map:
            return
        world.work.done += DEED
        x, y = x - body.width / 2, y - body.height / 2
        body.x, body.y = (x, y) if body.class_ is engine.ITEM else world.find_spot(body, x, y)
        body.row_revision = -1
        world.rewind.forget(body)
        if heading is not None:
            body.turn(bounded(heading) % 256)
        notice_hazards(world, body)
        world.refile(body)

    def give(self, weapon: str, rounds: int | None = None) -> None:
        """Put a weapon in its hands, with so many rounds or else those of a pickup."""
        weapons = self._engine.arena.weapons
        chosen = weapons[one_of(weapon, weapons, "weapon")]
        added = chosen.initial_ammo if rounds is None else int(bounded(rounds))
        arm(self._engine, self._body, chosen, added)

    def disarm(self) -> None:
        """Take all its weapons, the default one too."""
        self._body.weapon, self._body.weapons = None, ()
        self._body.ammo.clear()

    def empower(self, powerup: str, seconds: float) -> None:
        """Give it a power-up, such as FROZEN or INVISIBILITY."""
        chosen = PowerUp(one_of(powerup, POWERUPS, "power-up"))
        if self.alive:
            powerups.grant(self._engine, self._body, chosen, bounded(seconds, 0))

    def has(self, powerup: str) -> bool:
        return one_of(powerup, POWERUPS, "power-up") in self._body.powerups

    def remove(self) -> None:
        """Take it off the map, with no death."""
        if self.is_player:
            raise TypeError("a player cannot be removed; set health to 0, or use respawn()")
        self._body.alive = self._body.firing = False
        self._engine.discarded.append(self._body)


Place = Entity | Point


class Player(Entity):
    """A person or a bot. It is the same object through all the lives of a round."""

    is_player = True
    _body: engine.Avatar

    @property
    def is_bot(self) -> bool:
        """Whether the server itself seated it."""
        return self._body.bot

    @property
    def score(self) -> int:
        """A whole number, which no longer changes once the round is over."""
        return self._body.frags

    @score.setter
    def score(self, score: int) -> None:
        if self._engine.scoring:
            self._body.frags = whole(score)

    @property
    def kills(self) -> int:
        return self._body.kills

    @property
    def deaths(self) -> int:
        return self._body.deaths

    @property
    def colour(self) -> str:
        """The team's, or else one of the player's own, as `#rrggbb`."""
        return self._body.colour

    @property
    def team(self) -> "Team | None":
        return self._world._teams.get(self._body.team)

    @team.setter
    def team(self, team: "Team") -> None:
        if not isinstance(team, Team):
            raise TypeError("a player's team is one of world.teams")
        self._body.team, self._body.colour = team.name, team.colour

    def tell(self, text: str) -> None:
        self._engine.tell(self._body, str(text))

    def respawn(self) -> None:
        """Start a new life at once, with no death."""
        if self._body.on_map:
            players.respawn(self._engine, self._body)


class Team(_Hashed):
    """One side. A type may keep attributes of its own on it."""

    def __init__(self, world: "GameWorld", name: str, colour: str) -> None:
        self.name = name
        self.colour = colour
        self._world = world
        self._score = 0
        self._hash = int.from_bytes(name.encode())

    def __repr__(self) -> str:
        return f"<Team {self.name}>"

    @property
    def score(self) -> int:
        """A whole number, apart from its players' own."""
        return self._score

    @score.setter
    def score(self, score: int) -> None:
        if self._world._engine.scoring:
            self._score = whole(score)

    @property
    def players(self) -> list[Player]:
        return [player for player in self._world.players if player._body.team == self.name]

    @property
    def base(self) -> Point:
        """Where the map marks it, or else a spawn point that is far from the other teams'."""
        return self._world._homes[self.name].base

    @property
    def spawn_points(self) -> list[Point]:
        """Those that the map marks for it, or else those nearest to its base."""
        return list(self._world._homes[self.name].spawn_points)


def point_of(place: Place) -> Point:
    if isinstance(place, Entity):
        return place.position
    if not (isinstance(place, _PAIRS) and len(place) == 2):
        raise TypeError(f"a place is an entity or a point (x, y), not {place!r}")
    return bounded(place[0]), bounded(place[1])


def bounded(number: Any, least: float = -LARGEST, most: float = LARGEST) -> float:
    if not (isinstance(number, _NUMBERS) and least <= number <= most):
        raise ValueError(f"{number!r} is not a number from {least:,} to {most:,}")
    return float(number)


def whole(score: Any) -> int:
    if bounded(score) % 1:
        raise ValueError(f"a score is a whole number, not {score!r}")
    return int(score)


def one_of(name: str, names: Iterable[str], what: str) -> str:
    """The name in upper case, as the data files have it."""
    if name.upper() not in names:
        hint = suggestion_or_list(name, list(names))
        raise ValueError(f"there is no {what} {quoted(name)}{hint}")
    return name.upper()
