"""Firing events, and what each type of them does."""

from typing import Final

from tuxarena.formats.xtux import events
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.games.xtux.combat import hurt
from tuxarena.games.xtux.entities import ITEM, Avatar, Entity
from tuxarena.games.xtux.switchboard import LiveEvent
from tuxarena.games.xtux.work import DEED
from tuxarena.games.xtux.world import World
from tuxarena.protocol.xtux import EffectType
from tuxarena.rules.xtux.geometry import Box
from tuxarena.rules.xtux.movement import DOWN, LEFT, RIGHT, UP

LEAVING_PX: Final = 2
"""A visit to a trigger lasts until the visitor is this far from it."""


def tread(world: World, mover: Entity, bumps: int) -> bool:
    """Fire the events that a mover stands in or bumped into. False if that ends its move."""
    under = world.events.under(_feet(mover, bumps, 1))
    tiles = int(mover.width * mover.height) // (TILE_PX * TILE_PX)
    world.work.done += DEED // 2 + tiles // 4 + DEED // 4 * len(under)
    if mover.flipped:
        near = set(world.events.under(_feet(mover, LEFT | RIGHT | UP | DOWN, LEAVING_PX)))
        mover.flipped = tuple(each for each in mover.flipped if each in near)
    if under or mover.hazards:
        notice_hazards(world, mover)
    for live in under:
        if _can_fire(world, live, mover) and live not in mover.flipped:
            _fire(world, live, mover)
            if isinstance(live.event.effect, events.Teleport | events.LookAt) or not mover.alive:
                return False
    return True


def notice_hazards(world: World, entity: Entity) -> None:
    """Call this when an entity is put somewhere, so that it is hurt even if it never moves."""
    under = world.events.under(_feet(entity, 0, 0))
    entity.hazards = tuple(each for each in under if isinstance(each.event.effect, events.Damage))


def suffer_hazards(world: World, entity: Entity) -> None:
    world.work.done += DEED // 8 * len(entity.hazards)
    for live in entity.hazards:
        if entity.alive and _can_fire(world, live, entity):
            _fire(world, live, entity)


def put_down(world: World, entity: Entity, x: float, y: float, heading: int, speed: int) -> None:
    """Have an entity appear as near to a place as the walls allow."""
    entity.x, entity.y = world.free_spot(entity, x, y)
    world.rewind.forget(entity)
    entity.set_off(heading, speed)
    entity.flipped = ()
    notice_hazards(world, entity)
    world.refile(entity)
    if not entity.invisible:
        world.effects.add(EffectType.SPAWN, entity.centre, entity.id)


def _feet(entity: Entity, sides: int, margin: int) -> Box:
    """The ground box, widened on some sides."""
    left, top, right, bottom = entity.ground_box
    if not sides:
        return left, top, right, bottom
    return (
        left - margin if sides & LEFT else left,
        top - margin if sides & UP else top,
        right + margin if sides & RIGHT else right,
        bottom + margin if sides & DOWN else bottom,
    )


def _can_fire(world: World, live: LiveEvent, entity: Entity) -> bool:
    event = live.event
    if not live.active or (event.exclusive and not entity.goodie):
        return False
    if isinstance(event.effect, events.Damage) and live.fired_at == world.clock.now:
        # One firing hurts everybody who is there, and each of them once.
        return entity.id not in live.victims
    return world.events.is_rested(live) and not isinstance(event.effect, events.Door)


def _fire(world: World, live: LiveEvent, entity: Entity) -> None:
    effect = live.event.effect
    if live.fired_at != world.clock.now:
        live.fired_at = world.clock.now
        live.victims.clear()
    live.victims.add(entity.id)
    # An exit ends the level, unless its map is broken: then it may be mended and tried again.
    if not (live.event.repeat or isinstance(effect, events.EndLevel)):
        live.active = False
    if isinstance(effect, events.Trigger):
        entity.flipped += (live,)
        world.events.flip(live, effect)
        if live.on:
            world.announce(effect.text)
    elif isinstance(effect, events.EndLevel):
        world.exit_taken = world.exit_taken or effect.map
    elif isinstance(effect, events.SetObjective):
        world.objective_text = effect.text
        world.announce(effect.text, "objective")
    elif isinstance(effect, events.CompleteObjective):
        world.objective_met = True
        world.announce(effect.text, "objective")
    else:
        _affect(world, effect, entity)


def _affect(world: World, effect: events.Effect, entity: Entity) -> None:
    """The effects that concern only whoever set them off."""
    if isinstance(effect, events.Teleport):
        column, row = effect.to
        put_down(world, entity, column * TILE_PX, row * TILE_PX, effect.heading, effect.speed)
        entity.patrolling = False
    elif isinstance(effect, events.Damage) and entity.class_ is not ITEM:
        hurt(world, entity, effect.amount)
    elif isinstance(effect, events.MapTarget) and isinstance(entity, Avatar):
        entity.guide = effect.cell if effect.on else None
    elif isinstance(effect, events.LoseWeapons) and not entity.flies:
        world.disarm(entity)
    elif isinstance(effect, events.LookAt) and not entity.flies:
        entity.halt()
        entity.turning_to, entity.patrolling = effect.heading, False
    if isinstance(
        effect, events.ShowMessage | events.MapTarget | events.LoseWeapons | events.LookAt
    ):
        world.tell(entity, effect.text)
