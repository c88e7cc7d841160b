"""The built-in players."""

from tuxarena.bots.xtux.bot import RandomKeys
from tuxarena.protocol.xtux import Input
from tuxarena.views.xtux.view import View


class Easy(RandomKeys):
    def act(self, view: View) -> Input:
        enemy = view.enemies.in_sight().nearest()
        if enemy is None:
            return Input(move=super().act(view).move)
        return Input(move=view.towards(enemy), heading=view.aim_at(enemy), fire=True)


class Normal(Easy):
    pass


class Hard(Normal):
    pass
