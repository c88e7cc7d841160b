"""What happens when entities touch. They never block or shove one another."""

from typing import Final

from tuxarena.games.xtux.combat import can_hurt, hurt, kill, provoke, strike
from tuxarena.games.xtux.entities import BADDIE, GOODIE, ITEM, PROJECTILE, Entity
from tuxarena.games.xtux.items import pick_up
from tuxarena.games.xtux.world import World

MAULING_PACE: Final = 0.25


def resolve_contacts(world: World) -> None:
    """Each pair is found from one side, and no player looks for others, so crowds are cheap."""
    baddies, items = world.by_class[BADDIE], world.by_class[ITEM]
    if baddies.members or items.members:
        for goodie in world.by_class[GOODIE].members.values():
            x, y = goodie.centre
            for baddie in baddies.near(x, y, goodie.reach):
                _maul(world, baddie, goodie)
            for item in items.near(x, y, goodie.reach):
                if goodie.touches(item) and goodie.alive and item.alive:
                    pick_up(world, goodie, item)
    for baddie in baddies.members.values():
        rival = baddie.target
        if rival is not None and rival.class_ is BADDIE and _maul(world, baddie, rival):
            provoke(rival, baddie)
    for shot in world.by_class[PROJECTILE].members.values():
        hit_what_it_touches(world, shot)


def hit_what_it_touches(world: World, shot: Entity) -> None:
    """A projectile damages the projectiles that it meets, and dies on the first other victim."""
    weapon, shooter = shot.weapon, shot.owner
    if weapon is None or not shot.alive:
        return
    x, y, reach = shot.x + shot.width / 2, shot.y + shot.height / 2, shot.reach
    for other in world.everything.near(x, y, reach):
        if abs(other.x + other.width / 2 - x) >= reach + other.reach or not shot.touches(other):
            continue
        if other is shot or other is shooter or not can_hurt(world, shooter, other):
            continue
        if other.class_ is not PROJECTILE:
            strike(world, other, weapon, shooter)
            kill(world, shot)
        elif shooter is None or other.owner is not shooter:
            _collide(world, shot, other)
        if not shot.alive:
            return


def _collide(world: World, shot: Entity, other: Entity) -> None:
    """The other projectile deals its share on its own turn, unless it does not live to have one."""
    assert shot.weapon is not None
    hurt(world, other, shot.weapon.damage)
    if not other.alive and other.weapon is not None:
        hurt(world, shot, other.weapon.damage)


def _maul(world: World, baddie: Entity, victim: Entity) -> bool:
    if not (baddie.alive and victim.alive and baddie.touches(victim)):
        return False
    baddie.vx *= MAULING_PACE
    baddie.vy *= MAULING_PACE
    if baddie.kind.touchdamage:
        hurt(world, victim, baddie.kind.touchdamage * world.clock.tick_seconds, baddie)
    return True
