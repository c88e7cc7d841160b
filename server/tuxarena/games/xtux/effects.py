"""Shots, blasts and bursts, which change nothing and are only for showing."""

from operator import attrgetter
from typing import Final

from tuxarena.games.xtux.clock import Clock
from tuxarena.protocol.xtux import Effect, EffectType
from tuxarena.rules.xtux.geometry import VIEW_HEIGHT, VIEW_WIDTH, Box, Point

SHOWN_TICKS: Final = 3
"""A client that skips a frame or two, and a recording, miss none."""
MAX_EFFECTS: Final = 2048
MAX_EFFECTS_IN_FRAME: Final = 256
MAX_SECTORS: Final = 9
"""An effect that can be seen from more sectors is listed once, for all of them."""
FEW_EFFECTS: Final = 24
"""So few are quicker to look through than to sort into sectors."""


class _Shown:
    """An effect, with the tick in which it was made and the box that it covers."""

    __slots__ = ("box", "effect", "tick")

    def __init__(self, effect: Effect, tick: int, box: Box) -> None:
        self.effect = effect
        self.tick = tick
        self.box = box


class Effects:
    """Keeps the newest, and finds those in a view."""

    __slots__ = ("_by_sector", "_clock", "_height", "_last_id", "_recent", "_wide", "_width")

    def __init__(self, clock: Clock, width_px: int, height_px: int) -> None:
        self._clock = clock
        self._width = width_px
        self._height = height_px
        self._last_id = 0
        self._recent: list[_Shown] = []
        self._by_sector: dict[tuple[int, int], list[_Shown]] | None = None
        self._wide: list[_Shown] = []

    def add(
        self, type: EffectType, at: Point, source: int = 0, detail: int = 0, to: Point | None = None
    ) -> None:
        self._last_id += 1
        x, y = round(at[0]), round(at[1])
        if to is None:
            radius = detail if type is EffectType.BLAST else 0
            box = x - radius, y - radius, x + radius, y + radius
            effect = Effect(self._last_id, int(type), x, y, source, detail)
        else:
            x2, y2 = round(to[0]), round(to[1])
            box = min(x, x2), min(y, y2), max(x, x2), max(y, y2)
            effect = Effect(self._last_id, int(type), x, y, source, detail, x2, y2)
        self._recent.append(_Shown(effect, self._clock.now, box))
        if len(self._recent) > MAX_EFFECTS:
            del self._recent[0]
        self._by_sector = None

    def expire(self) -> None:
        oldest = self._clock.now - SHOWN_TICKS + 1
        if self._recent and self._recent[0].tick < oldest:
            self._recent = [shown for shown in self._recent if shown.tick >= oldest]
            self._by_sector = None

    def everywhere(self) -> list[Effect]:
        return [shown.effect for shown in self._recent[-MAX_EFFECTS_IN_FRAME:]]

    def within(self, view: Box) -> list[Effect]:
        if len(self._recent) <= FEW_EFFECTS:
            return _newest_in(view, self._recent)
        if self._by_sector is None:
            self._by_sector = self._sort_into_sectors()
        left, top, _, _ = view
        nearby = self._by_sector.get((int(left // VIEW_WIDTH), int(top // VIEW_HEIGHT)), [])
        seen = _newest_in(view, nearby)
        if self._wide:
            seen = sorted(seen + _newest_in(view, self._wide), key=attrgetter("id"))
        return seen[-MAX_EFFECTS_IN_FRAME:]

    def _sort_into_sectors(self) -> dict[tuple[int, int], list[_Shown]]:
        """Lists each effect under every view-sized sector in which a view of it can start."""
        sectors: dict[tuple[int, int], list[_Shown]] = {}
        wide: list[_Shown] = []
        for shown in self._recent:
            left, top, right, bottom = shown.box
            rows = _sectors(top, min(bottom, self._height), VIEW_HEIGHT)
            columns = _sectors(left, min(right, self._width), VIEW_WIDTH)
            if len(rows) * len(columns) > MAX_SECTORS:
                wide.append(shown)
                continue
            for row in rows:
                for column in columns:
                    sectors.setdefault((column, row), []).append(shown)
        self._wide = wide[-MAX_EFFECTS_IN_FRAME:]
        return sectors


def _newest_in(view: Box, shown: list[_Shown]) -> list[Effect]:
    """As many as a frame holds, the oldest of them first."""
    left, top, right, bottom = view
    seen: list[Effect] = []
    for each in reversed(shown):
        box = each.box
        if box[2] >= left and box[0] <= right and box[3] >= top and box[1] <= bottom:
            seen.append(each.effect)
            if len(seen) == MAX_EFFECTS_IN_FRAME:
                break
    seen.reverse()
    return seen


def _sectors(low: float, high: float, size: int) -> range:
    return range(max(0, int(low // size) - 1), int(high // size) + 1)
