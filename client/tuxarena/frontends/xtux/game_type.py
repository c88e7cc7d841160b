"""What a game type puts in a frame: zones, markers, status lines and team scores."""

from collections.abc import Iterator, Sequence
from math import dist

from msgspec.structs import replace

from tuxarena.formats.xtux.kinds import ItemAction, PowerUp
from tuxarena.scene import Label, theme
from tuxarena.scene.badges import colour_from, team_badges
from tuxarena.scene.colours import mixed
from tuxarena.scene.panels import Pointer
from tuxarena.scene.things import Circle, Text, Thing
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

ZONE_ALPHA = 56
NAME_TAG_PX = 32
CARRIED_WITHIN_PX = 2
CARRIED_OFFSET = (20, -14)
"""Beside the carrier's head, so that both can be seen."""


def zones(view: View, *, coarse: bool) -> Iterator[Thing]:
    """One is not named again if a marker has its label."""
    marked = {marker.label for marker in view.markers}
    for zone in view.zones:
        colour, (x, y) = colour_from(zone.colour), zone.at
        yield Circle(zone.at, zone.radius, (*colour, ZONE_ALPHA))
        yield Circle(zone.at, zone.radius, colour, outline=3, glyph="o")
        if zone.label and zone.label not in marked:
            below = (x, y + zone.radius + (0 if coarse else 12))
            yield Text(zone.label, below, mixed(colour, theme.INK, 0.4), 14, "center", True, True)


def pointers(view: View, bodies: Sequence[Entity], row_px: float | None) -> list[Pointer]:
    """Each follows its body as that is drawn. `row_px` is the height of a terminal's row."""
    by_id = {body.id: body for body in bodies} if view.markers else {}
    me = view.state.me.id if view.state.me else None
    found = []
    for marker in view.markers:
        body = by_id.get(marker.entity)
        at, rise = (body.centre if body else marker.at), 0.0
        if body and row_px:
            rise = row_px if body.is_player and body.id != me else 0
        elif body:
            rise = body.kind.height / 2 + (NAME_TAG_PX if body.is_player else 12)
        found.append(Pointer(at, marker.label, colour_from(marker.colour), rise))
    return found


def with_carried(view: View, bodies: list[Entity]) -> list[Entity]:
    """A key that a frame centres on a marked player is carried, and is drawn where they are."""
    places = {marker.entity: marker.at for marker in view.markers}
    carriers = [body for body in bodies if body.is_player and body.id in places] if places else []
    if not carriers:
        return bodies
    carried = {
        item.id: carrier
        for item in view.items
        for carrier in carriers
        if item.kind.item == ItemAction.GIVEKEY
        and dist(item.centre, places[carrier.id]) <= CARRIED_WITHIN_PX
    }
    return [_held(body, carried[body.id]) if body.id in carried else body for body in bodies]


def _held(item: Entity, carrier: Entity) -> Entity:
    (x, y), (dx, dy) = carrier.centre, CARRIED_OFFSET
    return replace(item, x=x + dx - item.kind.width / 2, y=y + dy - item.kind.height / 2)


def team_scores(view: View) -> list[Label]:
    badges = team_badges(view.teams)
    return [
        Label(team.name + " (you)" * (team.name == view.team), str(team.score), badge=badge)
        for team in view.teams
        for badge in [badges[team.name]]
    ]


def banner(view: View) -> str:
    """Why the player cannot move: they are dead, or the round has not begun."""
    me = view.state.me
    if me and not me.alive:
        return "Waiting to respawn"
    held_back = me and me.stuck and PowerUp.FROZEN not in me.powerups and not view.markers
    return view.status[0] if held_back and len(view.status) == 1 else ""
