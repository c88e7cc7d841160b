"""Tag. One player is it, and the others score a point for each second that they stay free."""

from tuxarena.gametypes import GameType, Goal, Marker, option


class Tag(GameType):
    objective = "Keep away from whoever is it."
    pickups = ()
    pace = option(1.2, "How much faster it runs than the others.", least=1, most=3)
    it = None

    def on_spawn(self, player):
        player.disarm()

    def on_tick(self):
        players = self.world.players
        if players and self.it not in players:
            self.tag(self.world.rng.choice(players))
        for player in players:
            player.pace = self.pace if player is self.it else 1
            if player is not self.it and self.world.every(1):
                player.score += 1

    def on_touch(self, player, other):
        if player is self.it and other.is_player and not player.has("FROZEN"):
            self.tag(other)

    def tag(self, player):
        self.it = player
        player.empower("FROZEN", seconds=2)
        self.world.announce(f"{player.name} is it!")

    def markers(self):
        return [Marker(self.it, "IT")] if self.it else []

    def goals(self, player):
        if player is self.it:
            return [Goal("reach", player.nearest(self.world.players))]
        return [Goal("avoid", self.it)]
