"""Power-ups, from when they are taken until they wear off. Most act where they matter."""

from typing import Final

from tuxarena.formats.xtux.kinds import PowerUp
from tuxarena.games.xtux.combat import drain
from tuxarena.games.xtux.entities import Entity, top_speed
from tuxarena.games.xtux.shooting import draw_default_weapon
from tuxarena.games.xtux.world import World
from tuxarena.protocol.xtux import COMEDOWN, EffectType

WOUND_PER_SECOND: Final = 2
ENLIGHTENED_PACE: Final = 1.5
COMEDOWN_PACE: Final = 0.5
COMEDOWN_MS: Final = 10_000
PUFF_MS: Final = 500


def grant(world: World, taker: Entity, powerup: PowerUp, seconds: float) -> None:
    clock = world.clock
    taker.powerups[powerup] = taker.powerups.get(powerup, clock.now) + clock.ticks(seconds * 1000)
    world.empowered[taker.id] = taker
    if powerup is PowerUp.FIXED_WEAPON:
        draw_default_weapon(world, taker)
    elif powerup is PowerUp.FROZEN:
        taker.halt()
        taker.firing = taker.patrolling = False
    elif powerup is PowerUp.E:
        taker.powerups.pop(COMEDOWN, None)
    take_effect(taker)


def run_down(world: World) -> None:
    """Let one tick pass for every power-up."""
    clock = world.clock
    for entity in list(world.empowered.values()):
        if PowerUp.WOUND in entity.powerups and world.fighting:
            drain(world, entity, WOUND_PER_SECOND * clock.tick_seconds)
        if entity.invisible and (entity.vx or entity.vy) and clock.now % clock.ticks(PUFF_MS) == 0:
            world.effects.add(EffectType.PUFF, entity.centre, entity.id)
        for powerup in [each for each, ends in entity.powerups.items() if ends <= clock.now]:
            del entity.powerups[powerup]
            if powerup == PowerUp.E:
                entity.powerups[COMEDOWN] = clock.after(COMEDOWN_MS)
            take_effect(entity)
        if not entity.powerups:
            del world.empowered[entity.id]


def take_effect(entity: Entity) -> None:
    entity.invisible = PowerUp.INVISIBILITY in entity.powerups
    entity.speed = top_speed(entity.kind) * entity.pace
    if PowerUp.E in entity.powerups:
        entity.speed *= ENLIGHTENED_PACE
    elif COMEDOWN in entity.powerups:
        entity.speed *= COMEDOWN_PACE
