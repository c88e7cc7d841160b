"""Players hold out together against waves of monsters. The score to win is a number of waves."""

from collections.abc import Iterator
from math import ceil

from tuxarena.gametypes import Entity, GameType, Goal, Marker, Player, option

REST_SECONDS = 4
FIRST_WAVE_HEALTH = 90
"""Of all its monsters together, for each player. Each later wave has half as much more."""
LEAST_COST = 25
MAX_MONSTERS = 120
NEAR_TILES = 500
"""Monsters arrive on this many tiles round the first spawn point."""
CLEARANCE_PX = 320
MARKED_MONSTERS = 3


class Survival(GameType):
    mode = "SAVETHEWORLD"
    default_map = "courtyard.map"
    objective = "Survive the waves together."
    respawn_delay = 3.0
    lives = option(3, "The lives that each player adds to the party's.", least=1, most=1000)
    wave_seconds = option(60.0, "Seconds until the next wave comes anyway.", least=1, most=3600)
    difficulty = option(1.0, "What a wave's size is multiplied by.", least=0.1, most=10)

    def on_start(self) -> None:
        world = self.world
        for monster in world.entities("BADDIE"):
            monster.remove()
        kinds = [kind for kind in world.kinds("BADDIE") if kind.touchdamage > 0 or kind.weapon]
        self.costs = {kind.name: max(kind.health, LEAST_COST) for kind in kinds}
        if not self.costs:
            raise ValueError("survival needs a BADDIE that does harm, and the entities have none")
        self.floor = list(world.walking_distances(world.spawn_points[0]))[:NEAR_TILES]
        self.monsters: list[Entity] = []
        self.wave = self.deaths = self.largest_party = 0
        self.resting, self.due_at = True, float(REST_SECONDS)

    @property
    def lives_left(self) -> int:
        return max(0, self.lives * self.largest_party - self.deaths)

    def on_join(self, player: Player) -> None:
        self.largest_party = max(self.largest_party, len(self.world.players))

    def on_kill(self, victim: Entity, killer: Entity | None) -> None:
        if victim.is_player:
            self.deaths += 1
        elif isinstance(killer, Player) and victim.class_ == "BADDIE":
            killer.score += 1

    def on_tick(self) -> None:
        world = self.world
        self.monsters = [monster for monster in self.monsters if monster.alive]
        if not world.players:
            self.due_at = max(self.due_at, world.time + REST_SECONDS)
        elif self.resting and world.time >= self.due_at:
            self.send_wave()
        elif not self.resting and (not self.monsters or world.time >= self.due_at):
            self.resting, self.due_at = True, world.time + REST_SECONDS
            world.announce(f"You survived wave {self.wave}.")

    def send_wave(self) -> None:
        world, players = self.world, self.world.players
        self.wave += 1
        self.resting, self.due_at = False, world.time + self.wave_seconds
        world.announce(f"Wave {self.wave}!", important=True)
        share = FIRST_WAVE_HEALTH * (self.wave + 1) / 2 * self.difficulty
        weakest = min(self.costs.values())
        kinds = [name for name, cost in self.costs.items() if cost <= max(share / 2, weakest)]
        tiles = world.rng.sample(self.floor, min(len(self.floor), MAX_MONSTERS))
        tiles.sort(key=lambda tile: any(p.distance_to(tile) < CLEARANCE_PX for p in players))
        budget = share * len(players)
        for tile in tiles[: MAX_MONSTERS - len(self.monsters)]:
            if budget > 0:
                kind = world.rng.choice(kinds)
                self.monsters.append(world.place(kind, tile))
                budget -= self.costs[kind]

    def judge(self) -> None:
        limit = self.world.score_limit
        if self.largest_party and not self.lives_left:
            self.world.end(None, f"The party fell in wave {max(self.wave, 1)}.")
        elif limit and self.resting and self.wave >= limit:
            self.world.end(None, f"The party survived wave {self.wave}, which was the last.")

    def on_time_up(self) -> None:
        self.world.end(None, f"Time is up, and the party held out until wave {self.wave}.")

    def status(self, player: Player) -> Iterator[str]:
        if self.resting:
            yield f"Wave {self.wave + 1} in {max(0, ceil(self.due_at - self.world.time))} s"
        else:
            yield f"Wave {self.wave}: {len(self.monsters)} left"
        yield f"Lives: {self.lives_left}"

    def markers(self) -> Iterator[Marker]:
        if len(self.monsters) <= MARKED_MONSTERS:
            yield from map(Marker, self.monsters)

    def goals(self, player: Player) -> Iterator[Goal]:
        yield Goal("attack", player.nearest(self.monsters))
