"""A player's screen as an array of pixels."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tuxarena.formats.levels import Level
from tuxarena.views.feed import Feed

if TYPE_CHECKING:
    from tuxarena.frontends.interface import Presenter

SIZE_PX = (640, 384)


class ScreenCapture:
    def __init__(self) -> None:
        self._presenter: Presenter | None = None
        self._of_level: object = None

    def take(self, feed: Feed, level: Level[Any], seconds: float) -> NDArray[np.uint8]:
        """Rows, columns, and red, green and blue. Only this imports pygame."""
        from pygame.surfarray import array3d

        from tuxarena.frontends.interface import Controls, frontend_of
        from tuxarena.scene import Screen
        from tuxarena.scene.drawing import draw

        if self._presenter is None or feed.level is not self._of_level:
            self._presenter = frontend_of(level.game).presenter(feed, level)
            self._of_level = feed.level
        self._presenter.observe(seconds)
        scene = self._presenter.paint(Screen(*SIZE_PX), Controls(), seconds)
        return np.ascontiguousarray(array3d(draw(scene, SIZE_PX)).swapaxes(0, 1), np.uint8)
