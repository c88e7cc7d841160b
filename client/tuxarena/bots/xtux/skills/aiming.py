"""Where to point a gun so that no wall is in the way."""

from math import dist

from msgspec.structs import replace

from tuxarena.bots.xtux.skills.firepower import BODY_RADIUS_PX, is_instant
from tuxarena.formats.xtux.tiles import Clip
from tuxarena.protocol.xtux import WeaponInfo
from tuxarena.rules.xtux.geometry import Point, muzzle
from tuxarena.rules.xtux.sight import in_line_of_fire
from tuxarena.views.xtux.aiming import heading_onto, lead, pivot_of, unit_vector
from tuxarena.views.xtux.board import cell_at
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
CORNER_INSET_PX = 5
"""So far inside a body, a shot still hits although the view has rounded its position."""
TRACING_STEP_PX = 24
PROJECTILE_RADIUS_PX = 8
LONGEST_THROW_PX = 520
"""A projectile from farther off is hardly worth the reload."""


def aim(view: View, me: Me, gun: WeaponInfo, target: Entity) -> float | None:
    """The heading that hits, or None if there is no good shot."""
    if is_instant(gun):
        point = exposed_part(view, me, target)
        # At a corner, most of a spread of pellets would be lost on the wall.
        if point is None or (gun.pellets > 1 and point != target.centre):
            return None
        return heading_onto(me, point)
    if dist(me.centre, target.centre) > LONGEST_THROW_PX:
        return None
    heading = heading_onto(me, lead(replace(me, weapon=gun), target))
    start = muzzle(me.kind, me.x, me.y, heading)
    return heading if _is_open_air(view, start, target.centre) else None


def exposed_part(view: View, shooter: Entity, target: Entity) -> Point | None:
    """The target's centre if a ray can reach it, or else a corner that sticks out of its cover."""
    x, y = target.centre
    if has_line_of_fire(view, shooter, (x, y)):
        return x, y
    across, down = target.kind.width / 2 - CORNER_INSET_PX, target.kind.height / 2 - CORNER_INSET_PX
    corners = ((x + dx * across, y + dy * down) for dx, dy in CORNERS)
    return next((corner for corner in corners if has_line_of_fire(view, shooter, corner)), None)


def has_line_of_fire(view: View, shooter: Entity, point: Point) -> bool:
    """A muzzle sticks out of the body, and fires nothing if it is beyond a wall."""
    terrain = view.board.terrain
    start = muzzle(shooter.kind, shooter.x, shooter.y, heading_onto(shooter, point))
    if not in_line_of_fire(terrain, start, point):
        return False
    return in_line_of_fire(terrain, pivot_of(shooter), start)


def _is_open_air(view: View, start: Point, end: Point) -> bool:
    """Doors and the faces of walls stop a projectile, though they let a ray by."""
    dx, dy = unit_vector(start, end)
    for px in range(0, int(dist(start, end)) - BODY_RADIUS_PX, TRACING_STEP_PX):
        x, y = start[0] + dx * px, start[1] + dy * px
        left, top = cell_at((x - PROJECTILE_RADIUS_PX, y))
        right, bottom = cell_at((x + PROJECTILE_RADIUS_PX, y + PROJECTILE_RADIUS_PX))
        if view.board.terrain.stops(Clip.ALLCLIP, False, left, top, right, bottom):
            return False
    return True
