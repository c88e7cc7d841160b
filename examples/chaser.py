from tuxarena.bots import Bot, Input


class Chaser(Bot):
    def act(self, view):
        prey = view.enemies.nearest()
        if prey is None:
            return Input(move=view.explore())
        aim = view.aim_at(prey)
        return Input(move=view.walk_to(prey), heading=aim, fire=view.can_see(prey))
