"""How players, monsters, items and projectiles look from moment to moment."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tuxarena.formats.xtux.kinds import Animation, EntityClass, Kind, Pose
from tuxarena.formats.xtux.maps import Arena, Mode
from tuxarena.frontends.xtux import markers, sprites
from tuxarena.frontends.xtux.markers import Marker, marker_of
from tuxarena.protocol.xtux import Looks, Stance
from tuxarena.scene import Box, theme
from tuxarena.scene.badges import Badge, picture_of
from tuxarena.scene.images import Images
from tuxarena.scene.text_rendering import width_of
from tuxarena.scene.things import Circle, Rectangle, Sprite, Text, Thing
from tuxarena.views.xtux.entities import Entity

POSES = {
    Looks.PATROLLING: Pose.PATROL,
    Looks.COMING_DOWN: Pose.COMEDOWN,
    Looks.ENLIGHTENED: Pose.ENLIGHTENED,
    Looks.FIRING: Pose.ATTACK,
    Looks.FROZEN: Pose.FROZEN,
}
PAINTED_LOOKS = int(Looks.HURT | Looks.FROZEN | Looks.INVISIBLE | Looks.RESISTANT | Looks.SHIELDED)
SHIELDED = int(Looks.SHIELDED)
TINTS = {Looks.HURT: (255, 60, 50), Looks.FROZEN: (130, 220, 255)}
INVISIBLE_ALPHA = 110
OUT_OF_STEP_SECONDS = 0.137
"""Times an id, so that a crowd does not march in step."""
BAR_WIDTH, BAR_HEIGHT = 44, 5
TAG_GAP_PX = 10
NAME_SIZE, BADGE_PX = 13, 20
SHIELDS = {Looks.SHIELDED: markers.VIOLET, Looks.RESISTANT: theme.ICE}
FIGHTERS = (EntityClass.GOODIE, EntityClass.BADDIE)


class Upright(NamedTuple):
    """Something upright. Those with a greater depth are drawn in front."""

    depth: float
    things: Sequence[Thing]


def in_depth_order(uprights: Iterable[Upright]) -> Iterator[Thing]:
    for each in sorted(uprights, key=lambda each: each.depth):
        yield from each.things


def body_of(entity: Entity) -> Box:
    return Box(entity.x, entity.y, entity.kind.width, entity.kind.height)


class EntityPainter:
    def __init__(self, arena: Arena, images: Images) -> None:
        self._arena = arena
        self._images = images
        rivals = arena.mode is Mode.HOLYWAR
        self._markers = {name: marker_of(kind, rivals=rivals) for name, kind in arena.kinds.items()}
        self._dying_since: dict[int, float] = {}
        self._badges: Mapping[int, Badge] = {}
        self._in_teams = False

    def dress(self, badges: Mapping[int, Badge], *, in_teams: bool) -> None:
        """Give the players their colours, by id."""
        self._badges, self._in_teams = badges, in_teams

    def figures(self, entities: list[Entity], me: int | None, now: float) -> list[Upright]:
        """Call it with everybody in view, since it remembers when each began to die."""
        since = self._dying_since
        self._dying_since = {e.id: since.get(e.id, now) for e in entities if not e.alive}
        return [self._figure(entity, self.marker(entity, me), now) for entity in entities]

    def marker(self, entity: Entity, me: int | None) -> Marker:
        """A player's has their team's letter, and brackets while the spawn shield lasts."""
        if entity.id != me and not entity.alive:
            return markers.UNMARKED
        marker = markers.ME if entity.id == me else self._markers[entity.kind.name]
        if badge := self._badges.get(entity.id):
            glyph = marker.glyph + badge.letter * self._in_teams
            marker = Marker(glyph, marker.colour if entity.id == me else badge.colour, on_top=True)
        if entity.looks & SHIELDED:
            marker = marker._replace(glyph=f"({marker.glyph})")
        return marker

    def tags(self, entities: Iterable[Entity], me: int | None, *, coarse: bool) -> Iterator[Thing]:
        """The names of the other players, and the health of each fighter who has lost some."""
        for entity in entities:
            if entity.id == me or not entity.alive or entity.kind.class_ not in FIGHTERS:
                continue
            x, y = entity.centre if coarse else (entity.centre[0], entity.y - TAG_GAP_PX)
            if entity.health < entity.kind.health and not coarse:
                yield from _health_bar(x, y, entity.health / max(entity.kind.health, 1))
            if entity.is_player:
                yield from self._name_tag(entity, x, y - 2, coarse=coarse)

    def _name_tag(self, player: Entity, x: float, y: float, *, coarse: bool) -> Iterator[Thing]:
        badge = self._badges.get(player.id)
        usual = theme.INK if self._arena.mode is Mode.HOLYWAR else theme.ICE
        if badge and not coarse:
            width = BADGE_PX + width_of(player.name, NAME_SIZE) + 10
            plate = Box(x - width / 2, y - BADGE_PX, width, BADGE_PX - 2)
            yield Rectangle(plate, theme.NIGHT, corner_radius=6)
            yield Sprite(
                picture_of(badge, 2 * BADGE_PX), Box(plate.x, plate.y - 1, BADGE_PX, BADGE_PX)
            )
            yield Text(
                player.name,
                (x + BADGE_PX / 2 - 1, plate.centre[1]),
                badge.ink,
                NAME_SIZE,
                bold=True,
            )
        else:
            colour = badge.ink if badge else usual
            yield Text(player.name, (x, y), colour, NAME_SIZE, "midbottom", True, outlined=True)

    def _figure(self, entity: Entity, marker: Marker, now: float) -> Upright:
        kind, body = self._arena.kinds[entity.kind.name], body_of(entity)
        animation, column = self._frame(entity, kind, now)
        parts = [sprites.posed(self._images, animation, column, entity.heading, body, marker)]
        weapon = self._arena.weapons.get(entity.weapon.name) if entity.weapon else None
        armed = weapon if kind.draw_weapon and entity.alive else None
        if armed and (gun := sprites.held_gun(self._images, armed, entity.heading, body)):
            parts.append(gun)
        is_plain = not (entity.looks & PAINTED_LOOKS and entity.alive)
        depth = entity.y + parts[0].box.height
        return Upright(depth, parts if is_plain else _with_looks(parts, entity))

    def _frame(self, entity: Entity, kind: Kind, now: float) -> tuple[Animation, int]:
        if entity.id in self._dying_since and (dying := kind.animations.get(Pose.DYING)):
            part = (now - self._dying_since[entity.id]) * 1000 / max(dying.duration_ms, 1)
            return dying, sprites.column_part_way(dying, part)
        animation = sprites.NO_ANIMATION
        for pose in _poses(entity.stance, entity.looks):
            animation = kind.animations.get(pose, animation)
        seconds = now + entity.id * OUT_OF_STEP_SECONDS
        moving = bool(entity.vx or entity.vy)
        return animation, sprites.column_in_cycle(animation, seconds, moving=moving)


@lru_cache(maxsize=256)
def _poses(stance: int, looks: int) -> list[Pose]:
    """Those that apply. The last that a kind has an animation for is shown."""
    fidgeting = [Pose.FIDGETING] if stance == Stance.FIDGETING else []
    return [Pose.ALIVE, *fidgeting, *(pose for look, pose in POSES.items() if looks & look)]


def _with_looks(parts: list[Sprite], entity: Entity) -> list[Thing]:
    looks = Looks(entity.looks)
    if tint := next((tint for look, tint in TINTS.items() if look in looks), None):
        body = parts[0]
        parts = [
            replace(body, image=sprites.tinted(body.image, body.cell, tint), cell=None),
            *parts[1:],
        ]
    if Looks.INVISIBLE in looks:
        parts = [replace(sprite, alpha=INVISIBLE_ALPHA) for sprite in parts]
    if colour := next((colour for look, colour in SHIELDS.items() if look in looks), None):
        radius = 0.68 * max(entity.kind.width, entity.kind.height)
        shield = Circle(entity.centre, radius, (*colour, 60))
        return [*parts, shield, Circle(entity.centre, radius, colour, outline=2)]
    return [*parts]


def _health_bar(x: float, y: float, part: float) -> Iterator[Rectangle]:
    left = x - BAR_WIDTH / 2
    yield Rectangle(Box(left - 1, y - 1, BAR_WIDTH + 2, BAR_HEIGHT + 2), theme.NIGHT)
    colour = theme.GREEN if part > 0.5 else theme.GOLD if part > 0.25 else markers.FOE
    yield Rectangle(Box(left, y, BAR_WIDTH * max(part, 0), BAR_HEIGHT), colour)
