"""Watching a game: over a player's shoulder, or roaming."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from tuxarena.arithmetic import clamp
from tuxarena.frontends.navigation import cycled, way_of
from tuxarena.protocol.messages import Score, Watch
from tuxarena.scene import Camera, Point
from tuxarena.views.feed import Feed

SCREENS_A_SECOND = 0.8


class Spectator:
    def __init__(self) -> None:
        self._player: int | None = None
        self._at: Point | None = None
        self._told: Watch | None = Watch()

    def press(self, action: str, feed: Feed) -> None:
        step = {"next player": 1, "previous player": -1}.get(action)
        if step and (followed := self._followed(feed)):
            ids = sorted(score.id for score in feed.scores)
            self._player = cycled(followed.id, ids, 0 if self._at else step)
            self._at = None

    def steer(self, camera: Camera, held: Collection[str], seconds: float) -> Camera:
        """The camera to show, which is the game's own until the spectator roams."""
        across, down = way_of(held, "roam ")
        if not (across or down) and self._at is None:
            return camera
        step_px = camera.span[0] * SCREENS_A_SECOND * seconds
        x, y = self._at or camera.centre
        x, y = x + step_px * across, y + step_px * down
        if bounds := camera.bounds:
            x, y = clamp(x, bounds.x, bounds.right), clamp(y, bounds.y, bounds.bottom)
        self._at = x, y
        return replace(camera, centre=self._at)

    def requests(self) -> Iterator[Watch]:
        """What the server has yet to be told."""
        watch = Watch(at=self._at) if self._at else Watch(player=self._player)
        if watch != self._told:
            self._told = watch
            yield watch

    def take_seat(self) -> None:
        """After a break, the server may have forgotten whom we watch."""
        if self._told != Watch():
            self._told = None

    def begin_level(self) -> None:
        self._at = None

    def caption(self, feed: Feed) -> str:
        followed = self._followed(feed)
        return f"Watching {followed.name}" if followed and self._at is None else "Roaming"

    def _followed(self, feed: Feed) -> Score | None:
        """Asked for nobody who is there, a server shows the player who came first."""
        return min(feed.scores, key=lambda each: (each.id != self._player, each.id), default=None)
