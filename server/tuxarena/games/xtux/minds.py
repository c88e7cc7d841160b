"""The AI. Sight is all-round and passes through walls, and nobody finds paths."""

from math import hypot
from typing import Final

from tuxarena.formats.xtux.kinds import Ai, EntityClass
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.games.xtux.combat import can_hurt
from tuxarena.games.xtux.entities import BADDIE, GOODIE, ITEM, NEUTRAL, PROJECTILE, STILL, Entity
from tuxarena.games.xtux.world import World
from tuxarena.rules.xtux.geometry import Point, bearing, direction
from tuxarena.rules.xtux.movement import DOWN, LEFT, RIGHT, UP

LOOK_AROUND_MS: Final = 100
"""How often an entity with no target searches for one."""
WANDER_SECONDS: Final = 5
FIDGET_SECONDS: Final = 10
TURN_SECONDS: Final = 1.5

Classes = tuple[EntityClass, ...]
_BADDIES: Final[Classes] = (BADDIE,)
_GOODIES: Final[Classes] = (GOODIE,)
_FLED: Final[Classes] = (GOODIE, BADDIE, ITEM, PROJECTILE)
_SOUGHT: Final[Classes] = (GOODIE, BADDIE, NEUTRAL, PROJECTILE)
_FULL_TURN: Final = float(HEADINGS)
_FIGHT: Final = Ai.FIGHT
_FLEE: Final = Ai.FLEE
_ROTATE: Final = Ai.ROTATE


def think(world: World, entity: Entity) -> None:
    """Set the heading, thrust and trigger finger of an entity that has a mind, for one tick."""
    if entity.mind is _ROTATE:
        turn = _FULL_TURN * world.clock.tick_seconds / TURN_SECONDS
        entity.heading = (entity.heading + turn) % _FULL_TURN
    elif entity.mind is _FIGHT:
        _fight(world, entity)
    elif entity.mind is _FLEE:
        _flee(world, entity)
    else:
        _seek(world, entity)


def bounce(patroller: Entity, bumps: int, vx: float, vy: float) -> None:
    """Send a patroller back from the walls that it met at (vx, vy)."""
    if bumps & (LEFT | RIGHT):
        patroller.vx, patroller.heading = -vx, -patroller.heading % HEADINGS
    if bumps & (UP | DOWN):
        patroller.vy, patroller.heading = -vy, (HEADINGS / 2 - patroller.heading) % HEADINGS
    patroller.thrust = direction(patroller.heading)


def _fight(world: World, fighter: Entity) -> None:
    target = _keep_or_find_target(world, fighter, _BADDIES if fighter.goodie else _GOODIES)
    if target is None:
        _patrol(world, fighter)
        return
    fighter.patrolling, fighter.cliplevel = False, int(fighter.kind.cliplevel)
    dx, dy = fighter.offset_to(target)
    _run(fighter, (dx, dy))
    weapon = fighter.weapon
    fighter.firing = weapon is not None and hypot(dx, dy) <= (weapon.max_length or fighter.sight)
    if fighter.firing:
        fighter.thrust = STILL


def _patrol(world: World, fighter: Entity) -> None:
    if not fighter.patrolling:
        fighter.firing, fighter.thrust = False, STILL
        if not (fighter.vx or fighter.vy):
            fighter.patrolling = True
            _set_out(world, fighter)
    level = fighter.patrol_cliplevel
    # One that is still on a tile that its patrol would avoid has to walk off it first.
    if level != fighter.cliplevel and not world.terrain.blocks(
        fighter.kind, fighter.x, fighter.y, level
    ):
        fighter.cliplevel = level


def _flee(world: World, runner: Entity) -> None:
    threat = _keep_or_find_target(world, runner, _FLED)
    if threat is not None:
        runner.fidgeting = False
        _run(runner, threat.offset_to(runner))
        return
    mean_seconds = FIDGET_SECONDS if runner.fidgeting else WANDER_SECONDS
    if world.rng.random() < world.clock.tick_seconds / mean_seconds:
        runner.fidgeting = not runner.fidgeting
        if not runner.fidgeting:
            _set_out(world, runner)
    runner.thrust = STILL if runner.fidgeting else direction(runner.heading)


def _seek(world: World, seeker: Entity) -> None:
    target = seeker.target
    if target is None or not target.alive or target.invisible:
        due = world.clock.now >= seeker.looks_around_at
        target = seeker.target = _look_around(world, seeker, _SOUGHT) if due else None
    if target is None:
        seeker.thrust = STILL
    else:
        _run(seeker, seeker.offset_to(target))


def _run(entity: Entity, way: Point) -> None:
    dx, dy = way
    if dx or dy:
        entity.heading = bearing(dx, dy)
    entity.thrust = direction(entity.heading)


def _set_out(world: World, entity: Entity) -> None:
    entity.heading = float(world.rng.randrange(HEADINGS))
    entity.thrust = direction(entity.heading)


def _keep_or_find_target(world: World, looker: Entity, classes: Classes) -> Entity | None:
    target = looker.target
    if target is not None:
        in_range = looker.distance_to(target) < looker.sight
        if in_range and target.alive and not target.invisible:
            return target
    due = world.clock.now >= looker.looks_around_at
    looker.target = _look_around(world, looker, classes) if due else None
    return looker.target


def _look_around(world: World, looker: Entity, classes: Classes) -> Entity | None:
    """The nearest in sight."""
    clock = world.clock
    # Each looks on ticks of its own, so that the work is spread over all of them.
    period = clock.ticks(LOOK_AROUND_MS)
    looker.looks_around_at = clock.now + period - (clock.now + looker.id) % period
    x, y = looker.centre
    nearest, least = None, looker.sight
    for class_ in classes:
        others = world.by_class[class_].near(x, y, least)
        world.work.done += len(others)
        for other in others:
            dx, dy = other.x + other.half_width - x, other.y + other.half_height - y
            if not (-least < dx < least and -least < dy < least):
                continue
            distance = hypot(dx, dy)
            if distance < least and _is_of_interest(world, looker, other):
                nearest, least = other, distance
    return nearest


def _is_of_interest(world: World, looker: Entity, other: Entity) -> bool:
    if other is looker or not other.alive or other.invisible:
        return False
    owner = looker.owner
    if owner is None:
        return True
    return other is not owner and other.owner is not owner and can_hurt(world, owner, other)
