"""A bot for xtux. It fetches guns, circles its enemy, and draws what it is after."""

from collections.abc import Iterator

from tuxarena.bots import Bot, ChooseWeapon, Entity, Input, View

FIGHTING_PX = 250


class Starter(Bot):
    def act(self, view: View) -> Iterator[Input | ChooseWeapon]:
        """Called 30 times a second. Whatever it does not press is released."""
        me = view.me
        loaded = [gun for gun in me.weapons if me.rounds_for(gun) != 0]
        if loaded and loaded[-1] != me.weapon:
            yield ChooseWeapon(loaded[-1].name)

        if enemy := view.enemies.in_sight().within(FIGHTING_PX).nearest():
            self.draw_circle(enemy, 40, "red")
            dx, dy = view.towards(enemy)
            side = 1 if view.tick // 30 % 2 else -1
            yield Input(move=(-dy * side, dx * side), heading=view.aim_at(enemy), fire=True)
        elif goal := self.choose_goal(view):
            self.draw_line(me, goal, "green")
            self.draw_text(goal, goal.name)
            yield Input(move=view.walk_to(goal))
        else:
            yield Input(move=view.explore())

    def choose_goal(self, view: View) -> Entity | None:
        owned = [gun.name for gun in view.me.weapons]
        guns = view.items.where(
            lambda thing: bool(thing.kind.item and thing.kind.item.weapon not in (None, *owned))
        )
        return guns.where(view.can_reach).nearest() or view.enemies.nearest()
