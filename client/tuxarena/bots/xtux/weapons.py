"""What a weapon is worth, judged from its figures alone, so that any weapons file will do."""

from math import dist, inf, tau

from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.tiles import Clip
from tuxarena.formats.xtux.weapons import WeaponClass
from tuxarena.protocol.xtux import Looks, WeaponInfo
from tuxarena.rules.xtux.geometry import direction, muzzle
from tuxarena.rules.xtux.sight import ray_meets
from tuxarena.views.xtux.aiming import unit_vector
from tuxarena.views.xtux.board import cell_at
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

BODY_RADIUS_PX = 28
SHORTEST_RELOAD_MS = 33
DODGING_SECONDS = 0.45
"""A projectile that flies for longer than this begins to miss."""
TRACING_STEP_PX = 24


def reach_of(weapon: WeaponInfo) -> float:
    return weapon.range or inf


def damage_rate(weapon: WeaponInfo, px: float) -> float:
    """The health a second that it can be expected to take off somebody so far away."""
    if weapon.class_ is None or px > reach_of(weapon) or px < weapon.explosion * 1.5:
        return 0
    if weapon.class_ is WeaponClass.BEAM:
        return weapon.damage
    scatter_px = px * weapon.spread * tau / HEADINGS
    hits = BODY_RADIUS_PX / max(scatter_px, BODY_RADIUS_PX)
    if weapon.class_ is WeaponClass.PROJECTILE:
        hits *= min(1, DODGING_SECONDS * weapon.speed / max(px, 1))
    per_shot = (weapon.damage + weapon.splashdamage) * weapon.pellets * hits
    return per_shot * 1000 / max(weapon.reload_ms, SHORTEST_RELOAD_MS)


def loaded(me: Me) -> list[WeaponInfo]:
    return [weapon for weapon in me.weapons if me.rounds_for(weapon) != 0]


def best_weapon(me: Me, px: float) -> WeaponInfo | None:
    return max(loaded(me), key=lambda weapon: damage_rate(weapon, px), default=None)


def is_shielded(entity: Entity) -> bool:
    return bool(entity.looks & Looks.SHIELDED)


def has_clear_shot(view: View, target: Entity) -> bool:
    """Doors and the faces of walls stop a projectile, though they let a ray by."""
    me = view.me
    if me.weapon is None or me.weapon.class_ is not WeaponClass.PROJECTILE:
        return view.can_see(target)
    x, y = muzzle(me.kind, me.x, me.y, view.aim_at(target.centre))
    dx, dy = unit_vector((x, y), target.centre)
    terrain = view.board.terrain
    for px in range(0, int(dist((x, y), target.centre)) - BODY_RADIUS_PX, TRACING_STEP_PX):
        column, row = cell_at((x + dx * px, y + dy * px))
        if terrain.stops(Clip.ALLCLIP, False, column, row, column, row):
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
