"""Two teams fight, and each has the frags of its players."""

from tuxarena.gametypes import Entity, GameType, Player


class TeamDeathmatch(GameType):
    objective = "Frag the other team."
    default_map = "twin_forts.map"
    teams = ("red", "blue")

    def on_kill(self, victim: Entity, killer: Entity | None) -> None:
        if isinstance(killer, Player) and isinstance(victim, Player) and killer.team:
            frags = -1 if victim.team is killer.team else 1
            killer.score += frags
            killer.team.score += frags
