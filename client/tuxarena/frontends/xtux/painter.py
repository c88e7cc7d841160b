"""One moment of a level as a Scene."""

from math import ceil
from typing import TypeVar

from msgspec.structs import replace

from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.frontends.xtux import game_type, hud
from tuxarena.frontends.xtux.effects import EffectPlayer
from tuxarena.frontends.xtux.entities import EntityPainter, in_depth_order
from tuxarena.frontends.xtux.events import EventPainter
from tuxarena.frontends.xtux.rings import rings
from tuxarena.frontends.xtux.scenery import Scenery
from tuxarena.rules.xtux.geometry import view_around
from tuxarena.scene import Box, Camera, Minimap, Point, Scene, Screen
from tuxarena.scene.badges import player_badges
from tuxarena.scene.images import Images
from tuxarena.scene.things import Thing
from tuxarena.views.xtux.entities import Entity
from tuxarena.views.xtux.moment import Moment
from tuxarena.views.xtux.view import View

SCALE_STEP = 1 / 16
"""At a multiple of this, tiles and sprites are whole pixels wide, and so do not shimmer."""
LEAST_COARSE_SCALE = 1 / 8
FEWEST_COARSE_TILES_ACROSS = 8

Placed = TypeVar("Placed", bound=Entity)


def scale_for(screen: Screen, seen: tuple[int, int]) -> float:
    """The smallest at which the screen shows no more than the server sends."""
    scale = max(screen.width / max(seen[0], 1), screen.height / max(seen[1], 1), SCALE_STEP)
    if screen.coarse and screen.width >= FEWEST_COARSE_TILES_ACROSS * TILE_PX * LEAST_COARSE_SCALE:
        scale = max(scale, LEAST_COARSE_SCALE)
    return ceil(scale / SCALE_STEP) * SCALE_STEP


class LevelPainter:
    """Puts the scenery, events, entities, effects and HUD together as a Scene."""

    def __init__(self, arena: Arena, *, playing: bool) -> None:
        self.effects = EffectPlayer(arena)
        self.decided = False
        """After the result a game type stops, so its markers and status lines are out of date."""
        self._arena, self._playing = arena, playing
        self._images = images = Images(arena.images)
        self._scenery = Scenery(arena, images)
        self._event_painter = EventPainter(arena, images)
        self._entity_painter = EntityPainter(arena, images)

    def paint(
        self, screen: Screen, view: View, moment: Moment, crosshair_px: float | None, now: float
    ) -> Scene:
        """The bodies come from `moment`, and all else from the newest view."""
        scale, bounds = scale_for(screen, view.level.view), self._scenery.bounds
        me = moment.me and _on_whole_pixels(moment.me, scale)
        bodies = [*moment.entities, me] if me else moment.entities
        bodies = bodies if self.decided else game_type.with_carried(view, bodies)
        badges = player_badges(tuple(view.scores), tuple(view.teams))
        self._entity_painter.dress(badges, in_teams=bool(view.teams))
        my_id = me.id if me else None
        centre = me.centre if me else moment.centre or bounds.centre
        things: list[Thing] = [self._scenery.ground]
        # At a terminal's scale, a mark on the floor would be as large as a pick-up.
        things.append(
            self._scenery.floor_dots if screen.coarse else self.effects.particles.on_the_floor(now)
        )
        things += game_type.zones(view, coarse=screen.coarse)
        things += () if screen.coarse else rings(bodies, my_id, badges)
        things += self._above_ground(view, bodies, my_id, centre, now)
        things += self._entity_painter.tags(bodies, my_id, coarse=screen.coarse)
        if me and me.alive:
            things += hud.guide_arrow(me)
            things += hud.crosshair(me, crosshair_px, coarse=screen.coarse) if crosshair_px else ()
        plain = (body for body in bodies if body.id == my_id or body.id not in badges)
        marked = ((body, self._entity_painter.marker(body, my_id)) for body in plain)
        others = [
            (b.centre, badges[b.id]) for b in bodies if b.id in badges and b.id != my_id and b.alive
        ]
        banner = game_type.banner(view)
        span = (max(screen.width, 1) / scale, max(screen.height, 1) / scale)
        pointers = game_type.pointers(view, bodies, 2 / scale if screen.coarse else None)
        return Scene(
            Camera(centre, span, crop=True, bounds=bounds),
            things,
            status=list(hud.status(view, self._arena, self._images)),
            hotbar=hud.weapon_bar(view, self._arena, self._images),
            minimap=Minimap(
                self._scenery.minimap_image, bounds, hud.minimap_dots(view, marked), others
            ),
            sounds=self.effects.take_sounds(centre, now),
            banner=banner,
            teams=game_type.team_scores(view, playing=self._playing),
            headlines=() if self.decided else [line for line in view.status if line != banner],
            pointers=() if self.decided else pointers,
        )

    def _above_ground(
        self, view: View, bodies: list[Entity], me: int | None, centre: Point, now: float
    ) -> list[Thing]:
        arena, particles = self._arena, self.effects.particles
        left, top, right, bottom = view_around(*centre, arena.width, arena.height)
        # A picture may be larger than its cell.
        around = Box(left, top - TILE_PX, right - left, bottom - top + 2 * TILE_PX)
        events = self._event_painter.within(around, view.board.events.__getitem__, now)
        self.effects.drip(bodies, now)
        return [
            *events.flat,
            *self.effects.drips.in_the_air(now),
            *in_depth_order([*events.uprights, *self._entity_painter.figures(bodies, me, now)]),
            *particles.in_the_air(now),
            *self._scenery.top_layer,
        ]


def _on_whole_pixels(entity: Placed, scale: float) -> Placed:
    """The camera and the sprite are each rounded to pixels, and would shake against each other."""
    x, y = entity.centre
    dx, dy = ((round(side * scale) + 0.1) / scale - side for side in (x, y))
    return replace(entity, x=entity.x + dx, y=entity.y + dy)
