"""A deathmatch bot that arms itself, heals, circles its enemy and picks the gun for the range.

tuxarena match --mode HOLYWAR --bot examples/fighter.py --bot normal --games 20
"""

from tuxarena.bots import Bot, ChooseWeapon, Input

CIRCLING_PX = 250
SIDE_CHANGES_PER_TICK = 0.03


class Fighter(Bot):
    def __init__(self):
        self.side = 1

    def act(self, view):
        enemy = view.enemies.in_sight().nearest()
        yield Input(move=self.step(view, enemy))
        if enemy:
            yield from self.shoot(view, enemy)

    def on_death(self, kill):
        if kill.killer:
            self.say(f"Good shot, {kill.killer}.")

    def step(self, view, enemy):
        wanted = view.items.where(lambda item: is_useful(item.kind.item, view.me))
        if item := wanted.within(CIRCLING_PX if enemy else 600).where(view.can_reach).nearest():
            return view.walk_to(item)
        if enemy and view.distance_to(enemy) < CIRCLING_PX:
            if self.rng.random() < SIDE_CHANGES_PER_TICK:
                self.side = -self.side
            dx, dy = view.towards(enemy)
            return -dy * self.side, dx * self.side
        prey = view.enemies.where(view.can_reach).nearest()
        return view.walk_to(prey) if prey else view.explore()

    def shoot(self, view, enemy):
        me, px = view.me, view.distance_to(enemy)
        guns = [gun for gun in me.weapons if me.rounds_for(gun) != 0 and suits(gun, px)]
        best = max(guns, key=damage_per_second, default=None)
        if best and best != me.weapon:
            yield ChooseWeapon(best.name)
        yield Input(heading=view.aim_at(enemy), fire=best is not None)


def is_useful(item, me):
    match item.action:
        case "GIVEWEAPON":
            return all(gun.name != item.weapon for gun in me.weapons)
        case "GIVEAMMO":
            return any(gun.ammo == item.ammo and me.rounds_for(gun) == 0 for gun in me.weapons)
        case "HEAL":
            return item.value > 0 and me.health < me.kind.health * 0.6
        case "FULLHEAL":
            return me.health < me.kind.health * 0.6
    return item.powerup in ("RESISTANCE", "DOUBLE_FIRE_RATE")


def suits(gun, px):
    """It reaches so far, and its blast does not reach back."""
    return gun.explosion < px and (gun.range == 0 or px < gun.range)


def damage_per_second(gun):
    if gun.class_ == "BEAM":
        return gun.damage
    return gun.damage * gun.pellets * 1000 / max(gun.reload_ms, 1)
