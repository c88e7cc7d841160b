"""What a weapon is worth, judged from its figures alone, so that any weapons file will do."""

from math import dist, floor, inf, tau
from typing import Final

from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.tiles import TILE_PX, Clip
from tuxarena.formats.xtux.weapons import WeaponClass
from tuxarena.protocol.xtux import Looks, WeaponInfo
from tuxarena.rules.xtux.geometry import direction, muzzle
from tuxarena.rules.xtux.sight import ray_meets
from tuxarena.views.xtux.aiming import heading_onto, unit_vector
from tuxarena.views.xtux.entities import Entity, Me, rounds_in
from tuxarena.views.xtux.view import View

BODY_RADIUS_PX: Final = 28
SHORTEST_RELOAD_MS: Final = 33
DODGING_SECONDS: Final = 0.45
"""A projectile that flies for longer than this begins to miss."""
TRACING_STEP_PX: Final = 24

_BEAM: Final = WeaponClass.BEAM
_PROJECTILE: Final = WeaponClass.PROJECTILE
_SHIELDED: Final = int(Looks.SHIELDED)
_WALL: Final = int(Clip.ALLCLIP)


def reach_of(weapon: WeaponInfo) -> float:
    return weapon.range or inf


def damage_rate(weapon: WeaponInfo, px: float) -> float:
    """The health a second that it can be expected to take off somebody so far away."""
    if weapon.class_ is None or px > reach_of(weapon) or px < weapon.explosion * 1.5:
        return 0
    if weapon.class_ is _BEAM:
        return weapon.damage
    scatter_px = px * weapon.spread * tau / HEADINGS
    hits = BODY_RADIUS_PX / max(scatter_px, float(BODY_RADIUS_PX))
    if weapon.class_ is _PROJECTILE:
        hits *= min(1.0, DODGING_SECONDS * weapon.speed / max(px, 1.0))
    per_shot = (weapon.damage + weapon.splashdamage) * weapon.pellets * hits
    return per_shot * 1000 / max(weapon.reload_ms, SHORTEST_RELOAD_MS)


def loaded(me: Me) -> list[WeaponInfo]:
    return [weapon for weapon in me.weapons if rounds_in(me.ammo, weapon) != 0]


def best_weapon(me: Me, px: float) -> WeaponInfo | None:
    return max(loaded(me), key=lambda weapon: damage_rate(weapon, px), default=None)


def is_shielded(entity: Entity) -> bool:
    return bool(entity.looks & _SHIELDED)


def has_clear_shot(view: View, target: Entity) -> bool:
    """Doors and the faces of walls stop a projectile, though they let a ray by."""
    me = view.me
    if me.weapon is None or me.weapon.class_ is not _PROJECTILE:
        return view.can_see(target)
    terrain, end = view.board.terrain, target.centre
    x, y = muzzle(me.kind, me.x, me.y, heading_onto(me, end))
    dx, dy = unit_vector((x, y), end)
    for px in range(0, int(dist((x, y), end)) - BODY_RADIUS_PX, TRACING_STEP_PX):
        column, row = floor((x + dx * px) / TILE_PX), floor((y + dy * px) / TILE_PX)
        if terrain.stops(_WALL, False, column, row, column, row):
            return False
    return True


def endangers_ally(view: View, target: Entity, heading: float) -> bool:
    if not view.level.friendly_fire:
        return False
    me = view.me
    start, towards = muzzle(me.kind, me.x, me.y, heading), direction(heading)
    for ally in view.allies:
        body = ally.x, ally.y, ally.x + ally.kind.width, ally.y + ally.kind.height
        meets_at = ray_meets(start, towards, body)
        if meets_at is not None and meets_at < dist(start, target.centre):
            return True
    return False
