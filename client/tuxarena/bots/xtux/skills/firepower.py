"""How fast guns kill, judged from their figures alone, so that any weapons file will do."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf, tau

from tuxarena.bots.xtux.weapons import loaded
from tuxarena.formats.xtux.kinds import PowerUp
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.weapons import WeaponClass
from tuxarena.protocol.xtux import Looks, WeaponInfo
from tuxarena.views.xtux.entities import Entity, Me

BODY_RADIUS_PX = 28
"""Distances are between centres. A shot starts this far out, and lands this far short."""
TICK_SECONDS = 1 / 30
SIDESTEP_SECONDS = 0.2
"""A projectile that flies for longer than this begins to miss."""
BOMB_SHARE = 0.5
"""The share of explosive projectiles that are not shot down on the way."""
USUAL_RANGES_PX = (160, 280, 420, 580)
USUAL_HEALTH = 100
REACTION_SECONDS = 0.5
"""Added to every fight, so that a gun which kills at once is not infinitely strong."""
REMEMBERED_STRENGTHS = 2048

Guns = tuple[WeaponInfo, ...]


def usable_guns(me: Me) -> Guns:
    if PowerUp.FIXED_WEAPON in me.powerups:
        return (me.weapon,) if me.weapon else ()
    return tuple(loaded(me))


def toughness(entity: Entity) -> float:
    """The damage that it takes to kill."""
    return entity.health * (2 if entity.looks & Looks.RESISTANT else 1)


def is_bomb(gun: WeaponInfo) -> bool:
    return gun.class_ is WeaponClass.PROJECTILE and gun.explosion > 0


def is_instant(gun: WeaponInfo) -> bool:
    return gun.class_ not in (WeaponClass.PROJECTILE, None)


def reload_seconds(gun: WeaponInfo) -> float:
    """A beam needs none, and so can follow any other shot at once."""
    return 0 if gun.class_ is WeaponClass.BEAM else gun.reload_ms / 1000


def _shot_seconds(gun: WeaponInfo) -> float:
    """With the trigger held, a gun fires in the first tick after it has reloaded."""
    return (reload_seconds(gun) // TICK_SECONDS + 1) * TICK_SECONDS


def shot_damage(gun: WeaponInfo, px: float) -> float:
    """What one shot, or one tick of a beam, can be expected to do to somebody so far away."""
    flight_px = max(px - 2 * BODY_RADIUS_PX, 1)
    harmless = gun.class_ is None or gun.damage + gun.splashdamage <= 0
    if harmless or not gun.explosion <= flight_px <= (gun.range or inf):
        return 0
    if gun.class_ is WeaponClass.BEAM:
        return gun.damage * TICK_SECONDS
    scatter_px = flight_px * gun.spread * tau / HEADINGS
    hits = BODY_RADIUS_PX / max(scatter_px, BODY_RADIUS_PX)
    if gun.class_ is WeaponClass.PROJECTILE:
        hits *= min(1, SIDESTEP_SECONDS * gun.speed / flight_px)
        hits *= BOMB_SHARE if gun.explosion else 1
    return (gun.damage + gun.splashdamage) * gun.pellets * hits


def damage_rate(guns: Iterable[WeaponInfo], px: float) -> float:
    """The health a second that the best of some guns takes, with its trigger held."""
    rates = (shot_damage(gun, px) / _shot_seconds(gun) for gun in guns)
    return max(rates, default=0)


def seconds_to_kill(guns: Guns, px: float, health: float) -> list[float]:
    """For each gun: from one shot of it, until the quickest of them all has taken the rest."""
    shots = [(shot_damage(gun, px), _shot_seconds(gun)) for gun in guns]

    def seconds_for(rest: float) -> float:
        # Shots come whole, so on average half of the last one is wasted.
        return min(gap * max(rest / damage + 0.5, 1) for damage, gap in shots if damage)

    return [
        0 if damage >= health else seconds_for(health - damage) if damage else inf
        for damage, _ in shots
    ]


@lru_cache(maxsize=REMEMBERED_STRENGTHS)
def strength(guns: Guns, px: float, health: float = USUAL_HEALTH) -> float:
    """Kills a second, in fights that begin with the guns loaded."""
    return 1 / (min(seconds_to_kill(guns, px, health), default=inf) + REACTION_SECONDS)


def usual_strength(guns: Guns, health: float = USUAL_HEALTH) -> float:
    """For a fight whose range is not yet known."""
    return sum(strength(guns, px, health) for px in USUAL_RANGES_PX) / len(USUAL_RANGES_PX)
