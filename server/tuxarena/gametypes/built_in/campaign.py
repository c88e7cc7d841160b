"""Players go through the maps together, by their exits and objectives."""

from tuxarena.gametypes import Entity, GameType, Player


class CampaignGame(GameType):
    mode = "SAVETHEWORLD"
    exits = "campaign"
    items_return = False
    weapons_stay = False
    friendly_fire = True
    safe_spawns = False
    shield = 0.0

    def on_kill(self, victim: Entity, killer: Entity | None) -> None:
        if not isinstance(killer, Player):
            return
        if killer is victim:
            killer.score -= 1
        elif victim.class_ in ("BADDIE", "NEUTRAL"):
            killer.score += 1

    def on_time_up(self) -> None:
        self.world.announce("Time is up.", important=True)
        self.world.next_level()
