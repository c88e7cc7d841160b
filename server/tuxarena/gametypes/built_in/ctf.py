"""Capture the flag: a team scores by carrying the other's flag to its own."""

from collections.abc import Iterator
from dataclasses import dataclass

from tuxarena.gametypes import Entity, GameType, Goal, Marker, Player, Team, Zone, option

BASE_PX = 56
GUARD_PX = 200
CAPTURE_POINTS = 5
"""For the player. A frag or a returned flag is worth one."""


@dataclass
class Flag:
    team: Team
    entity: Entity
    carrier: Player | None = None
    dropped_at: float | None = None

    @property
    def at_home(self) -> bool:
        return self.carrier is None and self.dropped_at is None

    @property
    def name(self) -> str:
        return f"{self.team.name} flag"

    def go_home(self) -> None:
        self.carrier = self.dropped_at = None
        self.entity.move_to(self.team.base)


class CaptureTheFlag(GameType):
    objective = "Carry the other team's flag to your own."
    default_map = "twin_forts.map"
    teams = ("red", "blue")
    kinds = ("RED_FLAG", "BLUE_FLAG")
    respawn_delay = 3.0
    flag_return = option(20.0, "Seconds until a dropped flag goes home by itself.", most=3600)
    flag_at_home = option(True, "Whether a team's own flag must be at its base for it to score.")

    def on_start(self) -> None:
        self.flags = [
            Flag(team, self.world.place(kind, team.base, fixed=True))
            for team, kind in zip(self.world.teams, self.kinds, strict=True)
        ]

    def on_touch(self, player: Player, other: Entity) -> None:
        own, theirs = self.flags_of(player)
        if other is theirs.entity and theirs.carrier is None:
            theirs.carrier, theirs.dropped_at = player, None
            self.world.announce(f"{player.name} has the {theirs.name}!")
        elif other is own.entity and own.dropped_at is not None:
            own.go_home()
            player.score += 1
            self.world.announce(f"{player.name} returned the {own.name}.")

    def on_tick(self) -> None:
        for flag in self.flags:
            if flag.carrier:
                self.carry(flag, flag.carrier)
            elif flag.dropped_at and self.world.time >= flag.dropped_at + self.flag_return:
                flag.go_home()
                self.world.announce(f"The {flag.name} is back at its base.")

    def carry(self, flag: Flag, carrier: Player) -> None:
        own, _ = self.flags_of(carrier)
        flag.entity.move_to(carrier)
        if carrier in Zone(own.team.base, BASE_PX) and (own.at_home or not self.flag_at_home):
            flag.go_home()
            carrier.score += CAPTURE_POINTS
            own.team.score += 1
            scores = ", ".join(f"{team.name} {team.score}" for team in self.world.teams)
            self.world.announce(
                f"{carrier.name} captured the {flag.name}: {scores}.", important=True
            )

    def on_kill(self, victim: Entity, killer: Entity | None) -> None:
        if isinstance(victim, Player):
            self.drop_flag(victim)
            if isinstance(killer, Player):
                killer.score += -1 if killer.team is victim.team else 1

    def on_leave(self, player: Player) -> None:
        self.drop_flag(player)

    def drop_flag(self, player: Player) -> None:
        for flag in self.flags:
            if flag.carrier is player:
                flag.carrier, flag.dropped_at = None, self.world.time
                self.world.announce(f"{player.name} dropped the {flag.name}.")

    def flags_of(self, player: Player) -> tuple[Flag, Flag]:
        """The player's own team's, and then the other."""
        red, blue = self.flags
        return (red, blue) if player.team is red.team else (blue, red)

    def status(self, player: Player) -> Iterator[str]:
        own, theirs = self.flags_of(player)
        if theirs.carrier is player:
            can_score = own.at_home or not self.flag_at_home
            yield "Take the flag to your base!" if can_score else "Get your flag back to score!"
        elif theirs.carrier:
            yield f"Cover {theirs.carrier.name}, who has their flag."
        if own.carrier:
            yield f"{own.carrier.name} has your flag!"
        elif not own.at_home:
            yield "Your flag is down. Touch it to return it."

    def markers(self) -> Iterator[Marker | Zone]:
        for flag in self.flags:
            yield Zone(flag.team.base, BASE_PX, f"{flag.team.name} base", flag.team.colour)
            yield Marker(flag.carrier or flag.entity, flag.name, flag.team.colour)

    def goals(self, player: Player) -> Iterator[Goal]:
        own, theirs = self.flags_of(player)
        carrying = theirs.carrier is player
        if carrying and (own.at_home or not self.flag_at_home):
            yield Goal("reach", own.team.base, label="capture")
        if own.carrier:
            yield Goal("attack", own.carrier, label="recover")
        elif not own.at_home:
            yield Goal("reach", own.entity, label="return")
        if theirs.carrier is None:
            yield Goal("reach", theirs.entity, label="take")
        elif not carrying:
            yield Goal("guard", theirs.carrier, GUARD_PX, "escort")
        yield Goal("guard", own.team.base, GUARD_PX, "defend")
