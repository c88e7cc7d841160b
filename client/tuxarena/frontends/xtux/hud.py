"""What a player is told besides the world: the two bars, the minimap and the two pointers."""

from collections.abc import Iterable, Iterator

from tuxarena.formats.xtux.kinds import PowerUp
from tuxarena.formats.xtux.maps import Arena, Mode
from tuxarena.frontends.xtux import markers
from tuxarena.frontends.xtux.controls import SLOTS
from tuxarena.frontends.xtux.entities import FIGHTERS
from tuxarena.frontends.xtux.markers import Marker
from tuxarena.frontends.xtux.sprites import row_for
from tuxarena.protocol.xtux import COMEDOWN, WeaponInfo
from tuxarena.rules.xtux.geometry import bearing, direction, muzzle
from tuxarena.scene import Colour, Gauge, Label, Point, Slot, theme
from tuxarena.scene.images import Images
from tuxarena.scene.things import Circle, Dots, Polygon, Thing
from tuxarena.text import as_clock
from tuxarena.views.xtux.board import centre_of
from tuxarena.views.xtux.entities import Entity, Me
from tuxarena.views.xtux.view import View

POWERUP_NAMES = {
    PowerUp.HALF_AMMO_USAGE: "Half ammo use",
    PowerUp.DOUBLE_FIRE_RATE: "Rapid fire",
    PowerUp.WOUND: "Wounded",
    PowerUp.RESISTANCE: "Half damage",
    PowerUp.FROZEN: "Frozen",
    PowerUp.INVISIBILITY: "Invisible",
    PowerUp.E: "Fast",
    PowerUp.FIXED_WEAPON: "Weapon locked",
    COMEDOWN: "Slow",
}
GUIDE_ORBIT_PX = 78
GUIDE_COLOUR = (255, 225, 40)
ARROW = ((20, 0), (-6, 13), (0, 0), (-6, -13))
"""Its corners, as distances ahead and to the side."""
ARROW_GLYPHS = "^>v<"


def status(view: View, arena: Arena, images: Images) -> Iterator[Label | Gauge]:
    state = view.state
    if state.me:
        yield from _own_status(view, arena, images)
    if state.remaining is not None:
        yield Label("Targets left", str(state.remaining))
    if state.seconds_left is not None:
        colour = theme.RED if state.seconds_left < 60 else None
        yield Label("Time", as_clock(state.seconds_left), colour)
    for powerup, seconds in state.me.powerups.items() if state.me else ():
        yield Label(POWERUP_NAMES.get(powerup, powerup), f"{seconds} s", markers.VIOLET)
    yield Label(view.level.title, colour=theme.DIM)


def _own_status(view: View, arena: Arena, images: Images) -> Iterator[Label | Gauge]:
    me = view.me
    is_low = me.health * 3 <= me.kind.health
    yield Gauge("Health", max(me.health, 0), me.kind.health, theme.RED if is_low else theme.GREEN)
    if me.weapon:
        held = _slot(me, me.weapon, arena, images)
        yield Label(held.text, held.count, icon=held.icon)
    limit = view.level.frag_limit if view.level.mode == Mode.HOLYWAR else 0
    yield _own_score(view, limit)


def _own_score(view: View, limit: int) -> Label:
    """With teams, the limit is theirs. A game type may give points for more than frags."""
    me = view.me
    score = next((each.score for each in view.scores if each.id == me.id), me.frags)
    if view.teams or view.markers or view.status:
        return Label("Score", f"{score}/{limit}" if limit and not view.teams else str(score))
    return Label("Frags", f"{me.frags}/{limit}" if limit else str(me.frags))


def weapon_bar(view: View, arena: Arena, images: Images) -> list[Slot]:
    """Those that have keys, and the one in hand. A player with no choice needs no bar."""
    if not view.state.me or len(view.me.weapons) < 2:
        return []
    me = view.me
    keyed = enumerate(me.weapons[: len(SLOTS)], 1)
    slots = [_slot(me, weapon, arena, images, str(key)) for key, weapon in keyed]
    if me.weapon and not any(slot.selected for slot in slots):
        slots.append(_slot(me, me.weapon, arena, images))
    return slots


def _slot(me: Me, weapon: WeaponInfo, arena: Arena, images: Images, key: str = "") -> Slot:
    drawn, rounds = arena.weapons.get(weapon.name), me.rounds_for(weapon)
    return Slot(
        key,
        weapon.name.replace("_", " ").capitalize(),
        count="" if rounds is None else str(rounds),
        icon=images[drawn.icon] if drawn and drawn.icon else None,
        selected=weapon == me.weapon,
        usable=rounds != 0,
    )


def minimap_dots(view: View, marked: Iterable[tuple[Entity, Marker]]) -> list[tuple[Point, Colour]]:
    """The fighters in view, the exits that have been seen open, and where the guide points."""
    dots: list[tuple[Point, Colour]] = [
        (centre_of(event.cells[len(event.cells) // 2]), markers.PINK)
        for event in view.exits
        if event.active and event.info.visible
    ]
    if view.state.me and view.me.guide:
        dots.append((centre_of(view.me.guide), theme.INK))
    return dots + [
        (entity.centre, marker.colour)
        for entity, marker in marked
        if marker.colour and entity.kind.class_ in FIGHTERS
    ]


def guide_arrow(me: Me) -> Iterator[Thing]:
    """Circles the player, on the side of the tile that the map points to."""
    if me.guide is None:
        return
    (x, y), goal = me.centre, centre_of(me.guide)
    heading = bearing(goal[0] - x, goal[1] - y)
    dx, dy = direction(heading)
    x, y = x + dx * GUIDE_ORBIT_PX, y + dy * GUIDE_ORBIT_PX
    corners = [(x + dx * ahead - dy * side, y + dy * ahead + dx * side) for ahead, side in ARROW]
    glyph = ARROW_GLYPHS[row_for(heading, len(ARROW_GLYPHS))]
    yield Polygon(corners, GUIDE_COLOUR, glyph=glyph, marker=GUIDE_COLOUR)
    yield Polygon(corners, theme.NIGHT, outline=2)


def crosshair(me: Me, reach: float, *, coarse: bool) -> Iterator[Thing]:
    """On the line that a shot would take."""
    (x, y), (dx, dy) = muzzle(me.kind, me.x, me.y, me.heading), direction(me.heading)
    at = (x + dx * reach, y + dy * reach)
    if coarse:
        yield Dots([at], theme.INK, glyph=markers.CROSSHAIR.glyph, marker=markers.CROSSHAIR.colour)
        return
    yield Circle(at, 9, theme.NIGHT, outline=4)
    yield Circle(at, 8, theme.INK, outline=2)
    yield Circle(at, 2, markers.FOE)
