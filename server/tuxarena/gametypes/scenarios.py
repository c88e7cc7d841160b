"""The game types of the training scenarios. docs/training.md gives their rewards and scores."""

from collections.abc import Iterator, Sequence

from tuxarena.gametypes import Entity, GameType, Goal, Marker, Player, option
from tuxarena.gametypes.built_in.deathmatch import Deathmatch
from tuxarena.gametypes.built_in.hill import KingOfTheHill

Point = tuple[float, float]
YARD = "training/yard.map"
STARTS_OFFERED = 4
"""Of these, the rules take the one that is farthest from enemies."""


class Scenario(GameType):
    """Each life starts on any tile, facing any way, so that no route can be learnt by heart."""

    def on_start(self) -> None:
        super().on_start()
        self.floor = list(self.world.walking_distances(self.world.spawn_points[0]))

    def spawn_points(self, player: Player) -> Sequence[Point]:
        return self.world.rng.choices(self.floor, k=STARTS_OFFERED)

    def on_spawn(self, player: Player) -> None:
        player.move_to(player, heading=self.world.rng.randrange(256))

    def tile_around(self, player: Player, least: float, most: float) -> Point:
        """One that is so many px away, if the map has any."""
        fitting = [tile for tile in self.floor if least <= player.distance_to(tile) <= most]
        return self.world.rng.choice(fitting or self.floor)


class Aim(Scenario):
    mode = "SAVETHEWORLD"
    default_map = YARD
    objective = "Shoot as many mites as you can. You cannot move."
    kinds = ("MITE",)
    mite_pace = option(0.4, "What the mites' speed is multiplied by.", most=4)

    def on_start(self) -> None:
        super().on_start()
        self.mite: Entity | None = None

    def on_spawn(self, player: Player) -> None:
        super().on_spawn(player)
        player.pace = 0

    def on_tick(self) -> None:
        world = self.world
        if world.players and not (self.mite and self.mite.alive):
            shooter = world.rng.choice(world.players)
            self.mite = world.place("MITE", self.tile_around(shooter, 200, 350))
            self.mite.pace = self.mite_pace

    def damage(self, victim: Entity, attacker: Entity | None, amount: float) -> float:
        return 0 if victim.is_player else amount

    def on_kill(self, victim: Entity, killer: Entity | None) -> None:
        if isinstance(killer, Player) and victim is self.mite:
            killer.score += 1

    def goals(self, player: Player) -> Iterator[Goal]:
        yield Goal("attack", self.mite)


class Fetch(Scenario):
    default_map = YARD
    objective = "Fetch as many flags as you can."
    kinds = ("RED_FLAG",)
    pickups = ()

    def on_start(self) -> None:
        super().on_start()
        self.flag: Entity | None = None

    def on_spawn(self, player: Player) -> None:
        super().on_spawn(player)
        player.disarm()

    def on_tick(self) -> None:
        world = self.world
        if self.flag and not self.flag.alive:
            if finder := self.flag.nearest(world.players):
                finder.score += 1
            self.flag = None
        if world.players and not self.flag:
            seeker = world.rng.choice(world.players)
            self.flag = world.place("RED_FLAG", self.tile_around(seeker, 250, 650))

    def markers(self) -> list[Marker]:
        return [Marker(self.flag)] if self.flag else []

    def goals(self, player: Player) -> Iterator[Goal]:
        yield Goal("reach", self.flag)


class Duel(Scenario, Deathmatch):
    """A player is told no more than in a deathmatch, so what is learnt here serves there."""

    default_map = "thin_ice.map"


class Hold(Scenario, KingOfTheHill):
    """Those who join fill the red team first, so that agents can play together against bots."""

    default_map = YARD
    balanced = False
    team_size = option(2, "How many players are red. The rest are blue.", least=1, most=64)

    def on_join(self, player: Player) -> None:
        red, blue = self.world.teams
        if len(red.players) > self.team_size:
            player.team = blue


SCENARIOS: dict[str, type[GameType]] = {"aim": Aim, "fetch": Fetch, "duel": Duel, "hold": Hold}
