"""One round, as one member of the room sees and plays it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from math import remainder

from msgspec.structs import replace

from tuxarena.formats.levels import Level
from tuxarena.formats.mice.model import SCREEN_HEIGHT, SCREEN_WIDTH, MiceMap
from tuxarena.frontends.interface import Controls, Presenter
from tuxarena.frontends.mice import status
from tuxarena.frontends.mice.controls import input_of
from tuxarena.frontends.mice.figures import mouse_figures, object_figures
from tuxarena.frontends.mice.grounds import Pose
from tuxarena.frontends.mice.scenery import Scenery
from tuxarena.frontends.mice.shaman_tools import ShamanTools
from tuxarena.protocol.messages import Message
from tuxarena.protocol.mice import (
    FIRST_GROUND_ID,
    GROUND,
    MOUSE,
    Entity,
    Input,
    Look,
    MiceLevel,
    MiceState,
)
from tuxarena.scene import Box, Camera, Point, Scene, Screen, Sound, theme
from tuxarena.scene.things import Circle, Darkness, Polyline, Rectangle, Text, Thing
from tuxarena.views.feed import Feed
from tuxarena.views.timeline import Timeline

TICKS_BETWEEN_RESENDS = 10
"""The keys are sent again now and then, because the server lets them go at a reconnection."""
COARSE_PX_PER_PIXEL = 10
"""At this scale, the 80 columns of a small terminal hold a whole screen of the map."""
COARSE_CAMERA_STEP_PX = 80
LEAP_PX_PER_TICK = 60
"""Anything faster has been through a portal, and is not drawn on its way."""
NAME_ABOVE_PX = 24
BEYOND_PX = 2000
STRING = (245, 240, 230)
SOULMATE_STRING = (255, 96, 150)


class MicePresenter(Presenter):
    """Paints the interpolated mice and objects, and sends the keys and the shaman's summons."""

    def __init__(self, feed: Feed, level: Level[MiceMap]) -> None:
        assert feed.welcome is not None
        assert isinstance(feed.level, MiceLevel)
        self._feed = feed
        self._map = level.content
        self._player = None if feed.welcome.spectator else feed.welcome.you
        self._sceneries = {coarse: Scenery(self._map, coarse) for coarse in (False, True)}
        # The player's own mouse is not predicted, so a margin for jitter would be felt as lag.
        self._timeline = Timeline[MiceState](feed.welcome.tick_rate, jitter_seconds=0)
        self._top_speed = LEAP_PX_PER_TICK * feed.welcome.tick_rate
        self._shaman_tools = ShamanTools(feed.level.tools)
        self._observed: MiceState | None = None
        self._sounds: list[Sound] = []
        self._facing_left: bool | None = None
        self._sent: Input | None = None
        self._ticks = count(1)

    @property
    def _state(self) -> MiceState:
        assert self._observed is not None
        return self._observed

    def observe(self, now: float) -> None:
        state = self._feed.state()
        assert isinstance(state, MiceState)
        if self._observed is not None:
            self._sounds += status.sounds(self._observed, state)
        self._observed = state
        self._timeline.add(state, state.tick, now)

    def press(self, action: str, controls: Controls, now: float) -> Sequence[Message]:
        if action in ("left", "right"):
            self._facing_left = action == "left"
        if (shaman := self._own_shaman()) is None:
            return ()
        if action != "summon":
            self._shaman_tools.press(action, controls, shaman)
            return ()
        # Without a `seq` the keys take effect at once, before they can break off the summon.
        return input_of(controls), self._shaman_tools.summon(controls, shaman)

    def tick(self, controls: Controls, now: float) -> Sequence[Message]:
        held, tick = input_of(controls), next(self._ticks)
        if held == self._sent and tick % TICKS_BETWEEN_RESENDS:
            return ()
        self._sent = held
        return (replace(held, seq=tick),)

    def paint(self, screen: Screen, controls: Controls, now: float) -> Scene:
        state, scenery, poses = self._state, self._sceneries[screen.coarse], self._poses(now)
        live = {
            entity.id - FIRST_GROUND_ID: poses[entity.id]
            for entity in state.entities
            if entity.kind == GROUND and 0 <= entity.id - FIRST_GROUND_ID < len(self._map.grounds)
        }
        focus = self._focus(poses)
        things = scenery.around(self._actors(poses, controls, now), live)
        things += _surround(scenery.bounds)
        if state.night:
            things.append(Darkness([focus], state.night))
        if not screen.coarse:
            things += self._names(poses)
        shaman = self._own_shaman()
        if shaman:
            things += self._shaman_marks(controls, focus)
        sounds, self._sounds = self._sounds, []
        return Scene(
            _camera(screen, focus, scenery.bounds),
            things,
            scenery.sky,
            status=list(status.status(state, self._feed.scores)),
            panels=[self._shaman_tools.panel()] if shaman else (),
            objective=status.objective(state) if self._player else "",
            banner=status.banner(state),
            sounds=sounds,
            crosshair=shaman is not None,
        )

    def _poses(self, now: float) -> dict[int, Pose]:
        """Of the newest frame's entities. One that is new or has leapt is shown where it is."""
        before, after, blend = self._timeline.at(now)
        starts, ends, poses = map(_poses_in, (before, after, self._state))
        for id in starts.keys() & ends.keys() & poses.keys():
            start, end = starts[id], ends[id]
            if at := blend.point(start[:2], end[:2], self._top_speed):
                poses[id] = *at, start[2] + remainder(end[2] - start[2], 360) * blend.share
        return poses

    def _own_shaman(self) -> Point | None:
        """Where this player is, if they can summon."""
        me = self._state.me
        if me and me.id == self._player and me.shaman and me.status == "playing":
            return (me.x, me.y) if self._shaman_tools.tools else None
        return None

    def _focus(self, poses: Mapping[int, Pose]) -> Point:
        """The player's own mouse or, once that is out of play, one that is still in."""
        me = self._state.me
        mice = [entity.id for entity in self._state.entities if entity.kind == MOUSE]
        if me and me.id in poses:
            return poses[me.id][:2]
        if mice:
            return poses[mice[0]][:2]
        return (me.x, me.y) if me else Box(*self._map.starts[0]).centre

    def _actors(self, poses: Mapping[int, Pose], controls: Controls, now: float) -> Iterator[Thing]:
        state = self._state
        own_id = state.me.id if state.me else None
        for entity in state.entities:
            if entity.tied_to in poses:
                colour = SOULMATE_STRING if entity.kind == MOUSE else STRING
                yield Polyline([poses[entity.id][:2], poses[entity.tied_to][:2]], colour, 1.2)
        for entity in sorted(state.entities, key=lambda e: (e.kind == MOUSE, e.id == own_id)):
            pose = poses[entity.id]
            if entity.kind == MOUSE:
                look = (
                    self._own_look(entity, controls) if entity.id == self._player else entity.state
                )
                yield from mouse_figures(pose[:2], look, now + entity.id / 7, entity.id == own_id)
            else:
                faint = bool(entity.state & (Look.GHOST | Look.SUMMONING))
                yield from object_figures(entity.kind, pose, faint)

    def _own_look(self, entity: Entity, controls: Controls) -> int:
        """The mouse turns and starts to run as the key goes down, before the server has heard."""
        run = input_of(controls).run
        if run:
            self._facing_left = run < 0
        if self._facing_left is None:
            return entity.state
        look = entity.state & ~int(Look.FACING_LEFT | Look.RUNNING)
        return look | Look.FACING_LEFT * self._facing_left | Look.RUNNING * bool(run)

    def _names(self, poses: Mapping[int, Pose]) -> Iterator[Thing]:
        state = self._state
        own_id = state.me.id if state.me else None
        for score in sorted(self._feed.scores, key=lambda score: score.id == own_id):
            if score.id in poses:
                x, y, _ = poses[score.id]
                is_own, is_shaman = score.id == own_id, score.id == state.shaman
                colour = theme.GOLD if is_own else theme.ICE if is_shaman else theme.INK
                above = x, max(y - NAME_ABOVE_PX, NAME_ABOVE_PX / 2)
                yield Text(score.name, above, colour, 9, "midbottom", is_own, outlined=True)

    def _shaman_marks(self, controls: Controls, shaman: Point) -> Iterator[Thing]:
        progress = self._state.me.summoning if self._state.me else None
        if progress is None:
            yield from self._shaman_tools.preview(controls, shaman)
        else:
            yield Circle(shaman, 40 - 20 * progress, theme.ICE, outline=2)


def _poses_in(state: MiceState) -> dict[int, Pose]:
    return {entity.id: (entity.x, entity.y, entity.angle / 10) for entity in state.entities}


def _camera(screen: Screen, focus: Point, bounds: Box) -> Camera:
    if not screen.coarse:
        return Camera(focus, (SCREEN_WIDTH, SCREEN_HEIGHT), bounds=bounds)
    # Moving in steps spares a terminal from redrawing every cell in every frame.
    x, y = (round(part / COARSE_CAMERA_STEP_PX) * COARSE_CAMERA_STEP_PX for part in focus)
    width = min(screen.width * COARSE_PX_PER_PIXEL, SCREEN_WIDTH)
    return Camera((x, y), (max(width, 1), 1), bounds=bounds)


def _surround(bounds: Box) -> Iterator[Thing]:
    """Hides what lies beside and below the map. Above it there is only more sky."""
    top, tall = -BEYOND_PX, bounds.height + 2 * BEYOND_PX
    yield Rectangle(Box(-BEYOND_PX, top, BEYOND_PX, tall), theme.NIGHT, glyph=" ")
    yield Rectangle(Box(bounds.right, top, BEYOND_PX, tall), theme.NIGHT, glyph=" ")
    yield Rectangle(Box(0, bounds.bottom, bounds.width, BEYOND_PX), theme.NIGHT, glyph=" ")
