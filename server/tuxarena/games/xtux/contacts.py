"""What happens when entities touch. They never block or shove one another."""

from collections.abc import Iterator
from typing import Final

from tuxarena.games.xtux.combat import can_hurt, count_hit, hurt, kill, provoke, strike
from tuxarena.games.xtux.entities import BADDIE, GOODIE, ITEM, NEUTRAL, PROJECTILE, Avatar, Entity
from tuxarena.games.xtux.items import pick_up
from tuxarena.games.xtux.work import ACTION_WORK, DEED
from tuxarena.games.xtux.world import World

MAULING_PACE: Final = 0.25
MANY_PROJECTILES: Final = 64
RIVALS_AMONG_MANY: Final = 6
"""In a square with many projectiles, each is tried against only this many of the others."""


def resolve_contacts(world: World, awake: list[Entity]) -> None:
    """Each pair is found from one side, and no player looks for others, so crowds are cheap."""
    goodies: list[Entity] = []
    baddies: list[Entity] = []
    shots: list[Entity] = []
    for each in awake:
        if each.goodie:
            goodies.append(each)
        elif each.flies:
            shots.append(each)
        elif each.class_ is BADDIE:
            baddies.append(each)
    for entity in world.contacts.turns(goodies + baddies + shots):
        if entity.flies:
            hit_what_it_touches(world, entity)
        elif entity.goodie:
            if entity.alive:
                _meet_baddies_and_items(world, entity)
        elif (rival := entity.target) is not None and rival.class_ is BADDIE:
            _meet_rival(world, entity, rival)


def touches(world: World) -> Iterator[tuple[Avatar, Entity]]:
    """Each living player with each thing that it touches, for a game type that asks."""
    for avatar in world.touching.turns(list(world.avatars.values())):
        if not (isinstance(avatar, Avatar) and avatar.alive):
            continue
        x, y = avatar.centre
        limit = world.work.done + ACTION_WORK
        for other in world.everything.near(x, y, avatar.reach):
            solid = other.class_ is not PROJECTILE and other is not avatar
            if solid and avatar.touches(other) and world.work.done < limit:
                world.work.done += DEED // 2
                yield avatar, other


def _meet_rival(world: World, baddie: Entity, rival: Entity) -> None:
    if baddie.touches(rival) and _maul(world, baddie, rival):
        provoke(rival, baddie)


def _meet_baddies_and_items(world: World, goodie: Entity) -> None:
    baddies = world.by_class[BADDIE]
    if baddies.members:
        x, y = goodie.x + goodie.half_width, goodie.y + goodie.half_height
        for baddie in baddies.near(x, y, goodie.reach):
            if baddie.touches(goodie):
                _maul(world, baddie, goodie)
    limit = world.work.done + ACTION_WORK
    for item in world.by_class[ITEM].in_reach_of(goodie):
        if goodie.touches(item) and goodie.alive and item.alive and world.work.done < limit:
            pick_up(world, goodie, item)


def hit_what_it_touches(world: World, shot: Entity) -> None:
    """A projectile damages the projectiles that it meets, and dies on the first other victim."""
    weapon, shooter = shot.weapon, shot.owner
    if weapon is None or not shot.alive:
        return
    x, y = shot.x + shot.half_width, shot.y + shot.half_height
    shots, reach = world.by_class[PROJECTILE], shot.reach
    if len(shots.members) > MANY_PROJECTILES and shots.count_beside(shot) > MANY_PROJECTILES:
        nearby = _some_near(world, shot, x, y)
    else:
        nearby = world.everything.near(x, y, reach)
    for other in nearby:
        if other is not shot and (
            abs(other.x + other.half_width - x) >= reach + other.reach or not shot.touches(other)
        ):
            continue
        world.work.done += 2
        if other is shot or other is shooter or not can_hurt(world, shooter, other):
            continue
        if other.class_ is not PROJECTILE:
            shot.has_hit = count_hit(world, shooter, other)
            strike(world, other, weapon, shooter)
            kill(world, shot)
        elif shooter is None or other.owner is not shooter:
            _collide(world, shot, other)
        if not shot.alive:
            return


def _some_near(world: World, shot: Entity, x: float, y: float) -> list[Entity]:
    found = world.by_class[PROJECTILE].newest_beside(shot, RIVALS_AMONG_MANY)
    for class_ in (GOODIE, BADDIE, NEUTRAL):
        found += world.by_class[class_].near(x, y, shot.reach)
    return found


def _collide(world: World, shot: Entity, other: Entity) -> None:
    """The other projectile deals its share on its own turn, unless it does not live to have one."""
    assert shot.weapon is not None
    hurt(world, other, shot.weapon.damage)
    if not other.alive and other.weapon is not None:
        hurt(world, shot, other.weapon.damage)


def _maul(world: World, baddie: Entity, victim: Entity) -> bool:
    if not (baddie.alive and victim.alive):
        return False
    world.work.done += 4
    baddie.vx *= MAULING_PACE
    baddie.vy *= MAULING_PACE
    if baddie.kind.touchdamage:
        hurt(world, victim, baddie.kind.touchdamage * world.clock.tick_seconds, baddie)
    return True
