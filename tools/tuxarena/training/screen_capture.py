"""A player's screen, as an array of pixels or in a window. Only using it imports pygame."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tuxarena.formats.levels import Level
from tuxarena.views.feed import Feed

if TYPE_CHECKING:
    from tuxarena.frontends.interface import Presenter

SIZE_PX = (640, 384)


class ScreenCapture:
    def __init__(self, *, in_window: bool) -> None:
        import pygame

        self._in_window = in_window
        self._window: pygame.Window | None = None
        self._clock = pygame.time.Clock()
        self._picture = pygame.Surface(SIZE_PX)
        self._presenter: Presenter | None = None
        self._of: tuple[object, object] = None, None

    def render(
        self, feed: Feed, level: Level[Any], seconds: float, frames_per_second: float
    ) -> NDArray[np.uint8] | None:
        """Rows, columns, and red, green and blue; or nothing, if they go to the window."""
        from pygame.surfarray import array3d

        from tuxarena.frontends.interface import Controls, frontend_of
        from tuxarena.scene import Screen
        from tuxarena.scene.drawing import Renderer

        if self._presenter is None or feed is not self._of[0] or feed.level is not self._of[1]:
            self._presenter = frontend_of(level.game).presenter(feed, level)
            self._renderer, self._of = Renderer(), (feed, feed.level)
        self._presenter.observe(seconds)
        scene = self._presenter.paint(Screen(*SIZE_PX), Controls(), seconds)
        self._renderer.draw(scene, self._picture)
        if self._in_window:
            self._show(frames_per_second)
            return None
        return np.ascontiguousarray(array3d(self._picture).swapaxes(0, 1), np.uint8)

    def close(self) -> None:
        if self._window is not None:
            self._window.destroy()
            self._window = None

    def _show(self, frames_per_second: float) -> None:
        """It waits, so that the game runs at its true pace."""
        import pygame

        if self._window is None:
            pygame.display.init()
            self._window = pygame.Window("tuxarena", SIZE_PX)
        pygame.event.clear()
        self._window.get_surface().blit(self._picture)
        self._window.flip()
        self._clock.tick(frames_per_second)
