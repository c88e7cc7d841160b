"""What the sparring bots share. They all aim perfectly on every tick, and differ in their plans."""

from tuxarena.bots import Bot, ChooseWeapon, Input

SHIELDED = 1024
GOOD_POWERUPS = ("RESISTANCE", "DOUBLE_FIRE_RATE", "INVISIBILITY")


class Sparrer(Bot):
    """Remembers items and shoots whatever it sees. A subclass says where to go, in `step`."""

    def on_level(self, level):
        self.known, self.back_at, self.side = {}, {}, 1

    def act(self, view):
        self.remember(view)
        if self.rng.random() < 0.04:
            self.side = -self.side
        enemy = view.enemies.in_sight().nearest()
        yield Input(move=self.step(view, enemy))
        if enemy and not enemy.looks & SHIELDED:
            px = view.distance_to(enemy)
            gun = max(loaded(view.me), key=lambda gun: self.merit(gun, px))
            if gun != view.me.weapon and "FIXED_WEAPON" not in view.me.powerups and view.me.alive:
                yield ChooseWeapon(gun.name)
            yield Input(heading=view.aim_at(enemy), fire=self.merit(gun, px) > 0)

    def merit(self, gun, px):
        """About the damage that a gun does in a second."""
        if px < gun.explosion * 1.5 or (gun.range and px > gun.range + 40):
            return 0
        if gun.class_ == "BEAM":
            return gun.damage
        hits = min(1, 1200 / max(px * gun.spread, 1)) * (0.6 if gun.speed else 1)
        return (gun.damage + gun.splashdamage) * gun.pellets * hits * 1000 / gun.reload_ms

    def remember(self, view):
        here = {item.id: item for item in view.items}
        self.known |= here
        for id, item in self.known.items():
            if id in here:
                self.back_at[id] = 0
            elif self.back_at[id] <= view.tick and view.distance_to(item) < 350:
                self.back_at[id] = view.tick + item.kind.item.respawn_seconds * 20

    def nearest(self, view, test, within=2000):
        """Of the items that should be there, the nearest on foot that passes a test."""
        there = (item for id, item in self.known.items() if self.back_at[id] <= view.tick)
        wanted = [i for i in there if test(view.me, i.kind.item) and view.distance_to(i) < within]
        return min(filter(view.can_reach, wanted), key=view.walking_distance, default=None)

    def circle(self, view, enemy, px):
        dx, dy = view.towards(enemy)
        closing = max(-1, min(1, (view.distance_to(enemy) - px) / 60))
        return (dx * closing - dy * self.side) / 1.42, (dy * closing + dx * self.side) / 1.42

    def hunt(self, view):
        prey = view.enemies.where(view.can_reach).nearest()
        return view.walk_to(prey) if prey else view.explore()


def loaded(me):
    return [gun for gun in me.weapons if me.rounds_for(gun) != 0]


def is_armed(me):
    return len(loaded(me)) > 1


def arms(me, item):
    """A new gun, or ammunition for one that is running low."""
    if item.action == "GIVEWEAPON":
        return all(gun.name != item.weapon for gun in me.weapons)
    return item.action == "GIVEAMMO" and any(
        gun.ammo == item.ammo and me.rounds_for(gun) < item.value / 2 for gun in me.weapons
    )


def heals(me, item):
    return item.action in ("HEAL", "FULLHEAL") and me.health < me.kind.health * 0.8


def helps(me, item):
    return arms(me, item) or heals(me, item) or item.powerup in GOOD_POWERUPS
