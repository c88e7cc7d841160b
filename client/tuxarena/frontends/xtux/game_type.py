"""What a game type puts in a frame: zones, markers, status lines and team scores."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist

import pygame
from msgspec.structs import replace
from pygame import Surface

from tuxarena.formats.xtux.kinds import ItemAction, PowerUp
from tuxarena.scene import Box, Label, theme
from tuxarena.scene.badges import colour_from, team_badges
from tuxarena.scene.colours import Rgb, mixed
from tuxarena.scene.panels import Pointer
from tuxarena.scene.things import Circle, Sprite, Text, Thing
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.view import View

ZONE_ALPHA, ZONE_EDGE_PX = 56, 3
LARGEST_FILLED_RADIUS = 400
HEADROOM_PX = 34
"""Between a body and its marker: for a name, or a picture taller than the body."""
CARRIED_WITHIN_PX = 2
CARRIED_OFFSET = (20, -14)
"""Beside the carrier's head, so that both can be seen."""


def zones(view: View, *, coarse: bool) -> Iterator[Thing]:
    """One is not named again if a marker has its label."""
    marked = {marker.label for marker in view.markers}
    for zone in view.zones:
        colour, (x, y) = colour_from(zone.colour), zone.at
        side = 2 * zone.radius
        if 0 < zone.radius <= LARGEST_FILLED_RADIUS:
            yield Sprite(_disc(zone.radius, colour), Box.around(zone.at, side, side))
        if coarse or zone.radius > LARGEST_FILLED_RADIUS:
            yield Circle(zone.at, zone.radius, colour, outline=ZONE_EDGE_PX, glyph="o")
        if zone.label and zone.label not in marked:
            below = (x, y + zone.radius + (0 if coarse else 12))
            yield Text(zone.label, below, mixed(colour, theme.INK, 0.4), 14, "center", True, True)


@lru_cache(maxsize=16)
def _disc(radius: int, colour: Rgb) -> Surface:
    """A picture costs a frame much less than a translucent circle does."""
    disc = Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    disc.fill((*colour, 0))
    pygame.draw.circle(disc, (*colour, ZONE_ALPHA), (radius, radius), radius - 2)
    pygame.draw.aacircle(disc, colour, (radius, radius), radius - 1, ZONE_EDGE_PX)
    return disc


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
            rise = body.kind.height / 2 + HEADROOM_PX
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
        if item.kind.item
        and item.kind.item.action == ItemAction.GIVEKEY
        and dist(item.centre, places[carrier.id]) <= CARRIED_WITHIN_PX
    }
    return [_held(body, carried[body.id]) if body.id in carried else body for body in bodies]


def _held(item: Entity, carrier: Entity) -> Entity:
    (x, y), (dx, dy) = carrier.centre, CARRIED_OFFSET
    return replace(item, x=x + dx - item.kind.width / 2, y=y + dy - item.kind.height / 2)


def team_scores(view: View, *, playing: bool) -> list[Label]:
    badges = team_badges(view.teams)
    return [
        Label(name + " (you)" * (playing and name == view.team), str(score), badge=badges[name])
        for name, score in ((team.name, team.score) for team in view.teams)
    ]


def banner(view: View) -> str:
    """Why the player cannot move: they are dead, or the round has not begun."""
    me = view.state.me
    if me and not me.alive:
        return "Waiting to respawn"
    held_back = me and me.stuck and PowerUp.FROZEN not in me.powerups and not view.markers
    return view.status[0] if held_back and len(view.status) == 1 else ""
