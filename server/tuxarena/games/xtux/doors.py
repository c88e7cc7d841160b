"""The terrain of a running level, in which a door of any size opens or shuts at the same cost."""

from tuxarena.formats.xtux.events import Event
from tuxarena.formats.xtux.maps import Arena
from tuxarena.rules.xtux.terrain import Terrain


class DooredTerrain(Terrain):
    __slots__ = ("_shut_to_goodies", "_shut_to_others", "_symbols")

    def __init__(self, arena: Arena) -> None:
        super().__init__(arena.clips)
        self._symbols = arena.map.symbols.rows
        self._shut_to_goodies: set[str] = set()
        self._shut_to_others: set[str] = set()

    def work_door(self, door: Event, shut: bool) -> None:
        if not shut:
            self._shut_to_goodies.discard(door.symbol)
            self._shut_to_others.discard(door.symbol)
            return
        self._shut_to_goodies.add(door.symbol)
        if not door.exclusive:
            self._shut_to_others.add(door.symbol)

    def stops(self, level: int, goodie: bool, left: int, top: int, right: int, bottom: int) -> bool:
        if Terrain.stops(self, level, goodie, left, top, right, bottom):
            return True
        shut = self._shut_to_goodies if goodie else self._shut_to_others
        if shut:
            for row in self._symbols[top : bottom + 1]:
                if not shut.isdisjoint(row[left : right + 1]):
                    return True
        return False
