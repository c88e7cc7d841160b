"""King of the hill: a team scores while it alone stands on the hill."""

from collections.abc import Iterator

from tuxarena.gametypes import Entity, GameType, Goal, Marker, Player, Team, Zone, option

NOBODYS = "#f5f5f5"


class KingOfTheHill(GameType):
    objective = "Hold the hill, and keep the other team off it."
    default_map = "slag_works.map"
    teams = ("red", "blue")
    respawn_delay = 3.0
    hill_radius = option(128, "The hill's radius, in px.", least=32, most=2048)
    point_seconds = option(2.0, "How long a team holds the hill for a point.", least=0.1, most=600)
    hill_seconds = option(45.0, "How often the hill moves, if the map has several.", least=1)

    def on_start(self) -> None:
        self.hills = self.world.marks("HILL") or [self.halfway()]
        self.hill = Zone(self.hills[0], self.hill_radius)
        self.present: list[Team] = []
        self.held_seconds = dict.fromkeys(self.world.teams, 0.0)
        self.last_time = 0.0

    def halfway(self) -> tuple[float, float]:
        """As long a walk from one base as from the other, and in the open if there is a choice."""
        red, blue = (self.world.walking_distances(team.base) for team in self.world.teams)

        def unfitness(tile: tuple[float, float]) -> tuple[int, int, float]:
            x, y = tile
            around = sum((x + dx, y + dy) in red for dx in (-64, 0, 64) for dy in (-64, 0, 64))
            detour = (red[tile] + blue[tile]) // 64
            return abs(red[tile] - blue[tile]), detour - around, abs(x - mid_x) + abs(y - mid_y)

        mid_x, mid_y = (sum(team.base[axis] for team in self.world.teams) / 2 for axis in (0, 1))
        return min((tile for tile in red if tile in blue), key=unfitness, default=next(iter(red)))

    @property
    def holder(self) -> Team | None:
        return self.present[0] if len(self.present) == 1 else None

    def on_tick(self) -> None:
        world = self.world
        if len(self.hills) > 1 and world.every(self.hill_seconds):
            self.hills.append(self.hills.pop(0))
            self.hill = Zone(self.hills[0], self.hill_radius)
            world.announce("The hill has moved.", important=True)
        on_it = [player for player in world.players if player in self.hill]
        self.present = [team for team in world.teams if any(p.team is team for p in on_it)]
        if team := self.holder:
            self.held_seconds[team] += world.time - self.last_time
            if round(self.held_seconds[team], 6) >= (team.score + 1) * self.point_seconds:
                team.score += 1
                for player in on_it:
                    player.score += 1
        self.last_time = world.time

    def on_kill(self, victim: Entity, killer: Entity | None) -> None:
        if isinstance(killer, Player) and isinstance(victim, Player):
            killer.score += -1 if killer.team is victim.team else 1

    def status(self, player: Player) -> Iterator[str]:
        if self.holder:
            yield f"{'Your' if self.holder is player.team else 'The other'} team holds the hill."
        else:
            yield "The hill is contested." if self.present else "The hill is free."

    def markers(self) -> Iterator[Marker | Zone]:
        colour = self.holder.colour if self.holder else NOBODYS
        yield Zone(self.hill.at, self.hill_radius, "hill", colour)
        yield Marker(self.hill.at, "hill", colour)

    def goals(self, player: Player) -> Iterator[Goal]:
        yield Goal("guard", self.hill.at, self.hill_radius, "hill")
