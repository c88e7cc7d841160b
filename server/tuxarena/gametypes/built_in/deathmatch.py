"""Everybody fights everybody."""

from tuxarena.gametypes import Entity, GameType, Player

FRAGS = {"GOODIE": 1, "NEUTRAL": -1}


class Deathmatch(GameType):
    exits = "on"

    @property
    def objective(self) -> str:  # type: ignore[override]
        limit = self.world.score_limit
        return f"Be the first to a score of {limit}." if limit else "Score the most frags."

    def on_kill(self, victim: Entity, killer: Entity | None) -> None:
        if isinstance(killer, Player):
            killer.score += -1 if killer is victim else FRAGS.get(victim.class_, 0)

    def judge(self) -> None:
        world, limit = self.world, self.world.score_limit
        if limit and world.best_score >= limit:
            world.end(world.leader, f"The limit of {limit:,} frag{'s' * (limit > 1)} was reached.")
