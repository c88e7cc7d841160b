"""Which events a player can get to from the spawn points, by floor, doors and teleports.

The answer errs on the hopeful side, so that what it calls out of reach certainly is: a door that
can open once is taken to be open whenever that helps, and no event to stand in a player's way.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from tuxarena.formats.xtux.events import Door, Event, Teleport, Trigger
from tuxarena.formats.xtux.kinds import Kind
from tuxarena.formats.xtux.maps import Arena
from tuxarena.formats.xtux.tiles import TILE_PX, Cell
from tuxarena.rules.xtux.geometry import ground_box
from tuxarena.rules.xtux.terrain import Terrain, cells_under

MAX_COUNTER_VALUES = 4096
"""A lock whose triggers can add up in more ways than this is taken to open."""
MAX_SPAN_TILES = 4
"""A larger ground box is taken to be this wide or high."""

_FREE, _WALL, _SEEN = range(3)


class Reach(NamedTuple):
    """Events, by their symbols."""

    touched: frozenset[str]
    """A player can step on one of their cells, or bump into it."""
    armed: frozenset[str]
    """They start active, or triggers within reach can make them so."""


def reach(arena: Arena, character: Kind) -> Reach:
    search = _Search(arena, character)
    for spawn in arena.spawn_points:
        search.arrive(spawn.x, spawn.y)
    search.spread()
    return Reach(frozenset(search.touched), frozenset(search.armed))


def reach_of_any(arena: Arena, characters: Iterable[Kind]) -> Reach:
    """What one character or another can get to."""
    distinct = {(_span(each), each.cliplevel): each for each in characters}
    found = [reach(arena, character) for character in distinct.values()]
    return Reach(
        frozenset().union(*(each.touched for each in found)),
        frozenset().union(*(each.armed for each in found)),
    )


def _span(character: Kind) -> tuple[int, int]:
    """The fewest columns and rows that its ground box can touch."""
    left, top, right, bottom = ground_box(character, 0, 0)
    _, _, column, row = cells_under((0, 0, right - left, bottom - top))
    return min(column + 1, MAX_SPAN_TILES), min(row + 1, MAX_SPAN_TILES)


def _is_ever_active(
    event: Event, triggers: Sequence[tuple[str, Trigger]], at: Collection[str]
) -> bool:
    """Whether an event is ever active, if players can flip only the triggers named in `at`."""
    lock = event.lock
    moved = [(symbol in at, t.amount) for symbol, t in triggers if symbol in at or t.starts_on]
    if lock is None or not moved:
        return event.active
    counters = {lock.key if event.active else 0}
    for optional, amount in moved:
        added = {counter + amount for counter in counters}
        counters = counters | added if optional else added
        if len(counters) > MAX_COUNTER_VALUES:
            return True
    return any(map(lock.opens_at, counters))


class _Search:
    """A flood over the tiles, which are numbered row by row inside a border of walls.

    A tile stands for the block that the character's feet need, with that tile at its top left.
    """

    def __init__(self, arena: Arena, character: Kind) -> None:
        self.character = character
        self.terrain = Terrain(arena.clips)
        self.stride = arena.width + 2
        self.span = columns, rows = _span(character)
        block = [row * self.stride + column for row in range(rows) for column in range(columns)]
        self.tiles = self._free_blocks(arena, block)
        self.events = {event.symbol: event for event in arena.events}
        self.events_at: dict[int, tuple[Event, ...]] = {}
        for event in arena.events:
            for tile in {self._number(cell) - offset for cell in event.cells for offset in block}:
                self.events_at[tile] = (*self.events_at.get(tile, ()), event)
        self.triggers: dict[str, list[tuple[str, Trigger]]] = defaultdict(list)
        for event in arena.events:
            if isinstance(event.effect, Trigger):
                self.triggers[event.effect.target].append((event.symbol, event.effect))
        self.touched: set[str] = set()
        self.fired: set[str] = set()
        self.armed = {e.symbol for e in arena.events if self._can_be_armed(e)}
        self.frontier: list[int] = []
        self.behind_door: dict[str, list[int]] = defaultdict(list)

    def arrive(self, x: float, y: float) -> None:
        if spot := self.terrain.free_spot(self.character, x, y):
            left, top, right, bottom = cells_under(ground_box(self.character, *spot))
            columns, rows = (left, right + 1 - self.span[0]), (top, bottom + 1 - self.span[1])
            self.frontier += map(self._number, product(columns, rows))

    def spread(self) -> None:
        tiles, frontier, stride = self.tiles, self.frontier, self.stride
        while frontier:
            tile = frontier.pop()
            if tiles[tile] == _SEEN or (tile in self.events_at and not self._step_on(tile)):
                continue
            if tiles[tile] == _FREE:
                frontier += (tile - 1, tile + 1, tile - stride, tile + stride)
            tiles[tile] = _SEEN

    def _step_on(self, tile: int) -> bool:
        """Touch the events of a tile. False if one is a door that is still shut."""
        for event in self.events_at[tile]:
            if event.symbol not in self.touched:
                self.touched.add(event.symbol)
                self._fire(event)
        for event in self.events_at[tile]:
            if isinstance(event.effect, Door) and event.symbol not in self.armed:
                self.behind_door[event.symbol].append(tile)
                return False
        return True

    def _fire(self, event: Event | None) -> None:
        """Fire an event if it is touched and armed, and so on along the events that it arms."""
        while event and event.symbol in self.touched and event.symbol in self.armed:
            self.fired.add(event.symbol)
            effect, event = event.effect, None
            if isinstance(effect, Teleport):
                self.arrive(effect.to[0] * TILE_PX, effect.to[1] * TILE_PX)
            elif isinstance(effect, Trigger):
                event = self._arm(self.events.get(effect.target))

    def _arm(self, event: Event | None) -> Event | None:
        """The event, if the triggers fired so far have just armed it."""
        if event is None or event.symbol in self.armed or not self._can_be_armed(event):
            return None
        self.armed.add(event.symbol)
        self.frontier += self.behind_door.pop(event.symbol, ())
        return event

    def _can_be_armed(self, event: Event) -> bool:
        return _is_ever_active(event, self.triggers[event.symbol], self.fired)

    def _free_blocks(self, arena: Arena, block: list[int]) -> bytearray:
        cliplevel, wall = self.character.cliplevel, bytes([_WALL])
        states = bytes(_FREE if level < cliplevel else _WALL for level in range(256))
        rows = b"".join(wall + row.translate(states) + wall for row in arena.clips)
        tiles = wall * self.stride + rows + wall * self.stride
        # As one long number, the whole map is laid over itself once for each tile of the block.
        walls, blocked = int.from_bytes(tiles, "little"), 0
        for offset in block:
            blocked |= walls >> 8 * offset
        return bytearray(blocked.to_bytes(len(tiles), "little"))

    def _number(self, cell: Cell) -> int:
        return (cell[1] + 1) * self.stride + cell[0] + 1
