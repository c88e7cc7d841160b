"""The level, as a game type sees and changes it."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import cast

from tuxarena.formats.xtux.kinds import EntityClass, Kind
from tuxarena.games.interface import Verdict
from tuxarena.games.xtux import entities as engine
from tuxarena.games.xtux.players import best_score
from tuxarena.games.xtux.referee import Referee
from tuxarena.games.xtux.world import World
from tuxarena.gametypes import places
from tuxarena.gametypes.colours import team_colours
from tuxarena.gametypes.entities import Entity, Place, Player, Team, bounded, one_of, point_of
from tuxarena.protocol.xtux import EffectType
from tuxarena.rules.xtux.geometry import Point

CLASSES = [each.value for each in EntityClass if each is not EntityClass.VIRTUAL]


class GameWorld:
    """One round on one map. Positions are centres, in px, and a tile is 64 px."""

    def __init__(self, world: World, referee: Referee, teams: Sequence[str]) -> None:
        self._engine = world
        self._referee = referee
        self._teams = {name: Team(self, name, colour) for name, colour in team_colours(teams)}

    # Time and chance

    @property
    def rng(self) -> Random:
        """The match's seeded generator, which is the only source of chance to use."""
        return self._engine.rng

    @property
    def time(self) -> float:
        """Seconds of play in this round."""
        return self._engine.clock.now / self._engine.clock.rate

    def every(self, seconds: float) -> bool:
        """True in one tick of every so many seconds."""
        clock = self._engine.clock
        return clock.now % max(1, round(bounded(seconds, 0) * clock.rate)) == 0

    # Who and what is there

    @property
    def players(self) -> list[Player]:
        """The dying included, in the order in which they joined."""
        return [self._player(avatar) for avatar in self._engine.avatars.values()]

    @property
    def teams(self) -> list[Team]:
        return list(self._teams.values())

    def entities(self, class_: str) -> list[Entity]:
        """The living ones of a class, such as BADDIE or ITEM."""
        members = self._engine.by_class[EntityClass(one_of(class_, CLASSES, "class"))].members
        return [self._entity(each) for each in members.values() if each.alive]

    def kinds(self, class_: str) -> list[Kind]:
        """The entity types of a class that this level has, each with its `name` and `health`."""
        wanted = one_of(class_, CLASSES, "class")
        return [kind for kind in self._engine.arena.kinds.values() if kind.class_ == wanted]

    def place(self, kind: str, at: Place, *, fixed: bool = False) -> Entity:
        """Add an entity. An item is taken once and does not return; a `fixed` one is not taken."""
        world = self._engine
        chosen = world.arena.kinds[one_of(kind, world.arena.kinds, "entity type")]
        if chosen.class_ is EntityClass.VIRTUAL:
            raise ValueError(f"{chosen.name} is VIRTUAL, so it is only an event's picture")
        if world.full:
            raise ValueError("the level holds as many entities as it can")
        body = world.create(chosen, 0.0, 0.0)
        body.fixed, body.returns = bool(fixed), False
        world.add(body)
        entity = self._entity(body)
        entity.move_to(at)
        world.effects.add(EffectType.SPAWN, body.centre, body.id)
        return entity

    # Places

    @property
    def spawn_points(self) -> list[Point]:
        return list(self._spawn_points)

    def marks(self, name: str) -> list[Point]:
        """Where the map has the ENTITY lines of a mark, such as HILL or MARK_GOAL."""
        return places.marks(self._engine, name)

    def walking_distances(self, start: Place) -> dict[Point, int]:
        """The middle of each safe tile to which a player can walk, the nearest first, with the px.

        It looks at up to 10,000 tiles, so ask in `on_start` and keep the answer.
        """
        return places.walking_distances(self._engine, point_of(start))

    # The round

    @property
    def score_limit(self) -> int:
        """The host's score to win, or 0 for none. The host can change it in mid-round."""
        return self._referee.frag_limit

    @property
    def best_score(self) -> int:
        """Of the teams, or without teams, of the players."""
        if self._teams:
            return max(team.score for team in self._teams.values())
        return best_score(self._engine)

    @property
    def leader(self) -> Team | Player | None:
        """Whoever alone has the best score."""
        rivals: Sequence[Team | Player] = self.teams or self.players
        best = self.best_score
        leaders = [each for each in rivals if each.score == best]
        return leaders[0] if len(leaders) == 1 else None

    def announce(self, text: str, *, important: bool = False) -> None:
        """Show everybody a line. An important one is shown as the map's objectives are."""
        self._engine.announce(str(text), "objective" if important else "game")

    def end(self, winner: Team | Player | None, reason: str) -> None:
        """Decide the round, at the end of this tick. A player in a team wins for the team."""
        if not isinstance(winner, Team | Player | None):
            raise TypeError(f"a winner is a team, a player or None, not {winner!r}")
        if isinstance(winner, Player):
            winner = winner.team or winner
        self._referee.decide(Verdict(winner.name if winner else None, str(reason)))

    def next_level(self) -> None:
        """Go on to the next map, with no result."""
        self._referee.move_on()

    @cached_property
    def _spawn_points(self) -> places.SpawnPoints:
        return places.spawn_points(self._engine)

    @cached_property
    def _homes(self) -> dict[str, places.Home]:
        return places.homes(self._engine, list(self._teams), self._spawn_points)

    def _entity(self, body: engine.Entity) -> Entity:
        if body.handle is None:
            body.handle = (Player if isinstance(body, engine.Avatar) else Entity)(self, body)
        return cast(Entity, body.handle)

    def _player(self, avatar: engine.Avatar) -> Player:
        return cast(Player, avatar.handle or self._entity(avatar))
