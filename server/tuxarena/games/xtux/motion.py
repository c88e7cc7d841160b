"""Each entity's turn to think and move."""

from math import hypot
from typing import Final

from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.games.xtux.combat import kill
from tuxarena.games.xtux.contacts import hit_what_it_touches
from tuxarena.games.xtux.entities import FROZEN, Entity
from tuxarena.games.xtux.events import suffer_hazards, tread
from tuxarena.games.xtux.minds import bounce, think
from tuxarena.games.xtux.work import DEED
from tuxarena.games.xtux.world import World
from tuxarena.rules.xtux.geometry import turn_between
from tuxarena.rules.xtux.movement import FRAMES_PER_SECOND, LONGEST_STRIDE_PX, accelerate, stride

_STRIDE_WORK: Final = 8
TURN_SHARE: Final = 0.1
"""Of what is left of a LOOKAT's turn, the share that is made in a frame."""


def move_all(world: World, awake: list[Entity]) -> None:
    work = world.work
    for entity in world.motion.turns(awake):
        if not entity.on_map:
            continue
        work.done += DEED
        if entity.turning_to is not None:
            _turn_a_little(world, entity, entity.turning_to)
        elif entity.mind is not None and entity.alive and FROZEN not in entity.powerups:
            think(world, entity)
        dx, dy = entity.thrust
        if dx or dy or entity.vx or entity.vy:
            _move(world, entity, dx, dy)
        if entity.hazards:
            suffer_hazards(world, entity)


def is_frozen(entity: Entity) -> bool:
    return FROZEN in entity.powerups


def _move(world: World, entity: Entity, dx: float, dy: float) -> None:
    seconds, vx, vy = world.clock.tick_seconds, entity.vx, entity.vy
    treads = (entity.goodie or world.events.open_to_all) and len(world.events.all) > 0
    # A slower projectile meets all that it can when contacts are resolved.
    streaks = entity.flies and hypot(vx, vy) * seconds > LONGEST_STRIDE_PX
    strides = accelerate(entity, dx, dy, seconds)
    if strides != 1 or treads or streaks:
        bumps = _take_strides(world, entity, strides, treads, streaks)
    elif (bumps := stride(entity, world.terrain, seconds)) and entity.flies and entity.alive:
        kill(world, entity)
    world.work.done += _STRIDE_WORK + entity.reach_tiles
    if bumps and entity.patrolling:
        bounce(entity, bumps, vx, vy)
    world.refile(entity)


def _take_strides(world: World, entity: Entity, strides: int, treads: bool, streaks: bool) -> int:
    """Returns the sides on which it bumped."""
    seconds, x, y = world.clock.tick_seconds, entity.x, entity.y
    watched, bumps = entity.alive and (treads or entity.flies), 0
    for _ in range(strides):
        sides = stride(entity, world.terrain, seconds / strides)
        bumps |= sides
        if watched and not _after_stride(world, entity, treads, streaks, sides):
            break
        if not (entity.vx or entity.vy):
            break
    if (farthest := entity.speed * seconds) >= LONGEST_STRIDE_PX:
        gone = min(hypot(entity.x - x, entity.y - y), farthest)
        world.work.done += (_STRIDE_WORK + entity.reach_tiles) * int(gone // LONGEST_STRIDE_PX)
    return bumps


def _after_stride(world: World, entity: Entity, treads: bool, streaks: bool, bumps: int) -> bool:
    if treads and not tread(world, entity, bumps):
        return False
    if streaks:
        hit_what_it_touches(world, entity)
    if bumps and entity.flies and entity.alive:
        kill(world, entity)
    return entity.alive


def _turn_a_little(world: World, entity: Entity, wanted: int) -> None:
    entity.halt()
    left = turn_between(entity.heading, wanted)
    step = max(abs(left) * TURN_SHARE, 1) * FRAMES_PER_SECOND * world.clock.tick_seconds
    if step >= abs(left):
        entity.turn(wanted)
        entity.turning_to = None
    else:
        entity.turn((entity.heading + (step if left > 0 else -step)) % HEADINGS)
