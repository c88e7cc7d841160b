"""Five ways to play a duel. To try one: --bot tests/benchmarks/sparring/styles.py:Sniper"""

from math import hypot

from tests.benchmarks.sparring.habits import Sparrer, arms, heals, helps, is_armed


class Rusher(Sparrer):
    """Takes the first gun that it finds, and runs at its enemy."""

    def step(self, view, enemy):
        if gun := self.nearest(view, arms, 120 if is_armed(view.me) else 2000):
            return view.walk_to(gun)
        if enemy and view.distance_to(enemy) < 150:
            return self.circle(view, enemy, 90)
        return self.hunt(view)


class Sniper(Sparrer):
    """Collects the guns that reach far, and backs away to use them."""

    def step(self, view, enemy):
        def reaches(me, item):
            gun = view.board.weapons.get(item.weapon)
            return helps(me, item) and not (gun and 0 < gun.range < 400)

        if enemy and is_armed(view.me):
            return self.circle(view, enemy, 460)
        item = self.nearest(view, reaches, 700 if is_armed(view.me) else 2000)
        return view.walk_to(item) if item else view.explore()


class Camper(Sparrer):
    """Arms itself, and then waits beside some health for its enemy to come."""

    def step(self, view, enemy):
        if item := self.nearest(view, helps, 300 if is_armed(view.me) else 2000):
            return view.walk_to(item)
        post = self.nearest(view, lambda me, item: item.action in ("HEAL", "FULLHEAL"))
        if post is None or not is_armed(view.me):
            return view.explore()
        if view.distance_to(post) > 110:
            return view.walk_to(post)
        return self.circle(view, enemy, view.distance_to(enemy)) if enemy else (0, 0)


class Hog(Sparrer):
    """Runs from item to item, needed or not, and shoots on the way."""

    def step(self, view, enemy):
        item = self.nearest(view, helps, 600) or self.nearest(
            view, lambda me, item: helps(me, item) or item.action == "GIVEAMMO"
        )
        return view.walk_to(item) if item else view.explore()


class AllRounder(Sparrer):
    """A good first draft: it arms, heals, sidesteps shots, and fights only when it is fit to."""

    def step(self, view, enemy):
        me = view.me
        if sidestep := self.sidestep(view):
            return sidestep
        if not is_armed(me) and (gun := self.nearest(view, arms)):
            return view.walk_to(gun)
        if me.health < 50 and (health := self.nearest(view, heals)):
            return view.walk_to(health)
        if item := self.nearest(view, helps, 150 if enemy else 600):
            return view.walk_to(item)
        if enemy and view.distance_to(enemy) < 450:
            return self.circle(view, enemy, min(me.weapon.range * 0.6 or 300, 300))
        return self.hunt(view)

    def sidestep(self, view):
        for shot in view.projectiles.within(260).by_distance():
            speed = hypot(shot.vx, shot.vy) or 1
            ux, uy = shot.vx / speed, shot.vy / speed
            dx, dy = view.me.centre[0] - shot.centre[0], view.me.centre[1] - shot.centre[1]
            aside = dy * ux - dx * uy
            if dx * ux + dy * uy > 0 and abs(aside) < 48:
                return (-uy, ux) if aside > 0 else (uy, -ux)
        return None
