"""Finding the entities near a place, at a cost that does not depend on those far from it."""

from collections.abc import Iterable
from itertools import islice
from math import floor
from typing import Final

from tuxarena.arithmetic import clamp
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.games.xtux.entities import Entity
from tuxarena.games.xtux.work import Work, sample

BUCKET_PX: Final = 256
MAX_FOUND: Final = 256
MAX_REMEMBERED: Final = 64
"""A search among more than these is made anew each time, since `near` bounds its work."""
_SEARCH_WORK: Final = 10
_BUCKETS_PER_PX: Final = 1 / BUCKET_PX

Bucket = dict[Entity, None]
"""In order of arrival. Leaving a list would cost as much as the list is long."""


class SpatialHash:
    """Entities by the square in which their centre lies. All those of a map number theirs alike."""

    __slots__ = (
        "_buckets",
        "_columns",
        "_remembered",
        "_rows",
        "_searches",
        "_work",
        "margin",
        "members",
    )

    def __init__(self, map_columns: int, map_rows: int, work: Work) -> None:
        self._work = work
        self._searches = 0
        self._columns = map_columns * TILE_PX // BUCKET_PX + 1
        self._rows = map_rows * TILE_PX // BUCKET_PX + 1
        self._buckets: list[Bucket | None] = [None] * (self._columns * self._rows)
        """None for an empty square, which is quicker to pass over than an empty bucket."""
        self._remembered: dict[tuple[int, float], list[Entity]] = {}
        self.margin = 0.0
        """How far beyond its square an entity may reach."""
        self.members: dict[int, Entity] = {}

    def locate(self, entity: Entity) -> int:
        """An entity's bucket. Also notes the middle of that square in the entity."""
        column = floor((entity.x + entity.half_width) * _BUCKETS_PER_PX)
        row = floor((entity.y + entity.half_height) * _BUCKETS_PER_PX)
        if not (0 <= column < self._columns and 0 <= row < self._rows):
            column = clamp(column, 0, self._columns - 1)
            row = clamp(row, 0, self._rows - 1)
        entity.square_x = (column + 0.5) * BUCKET_PX - entity.half_width
        entity.square_y = (row + 0.5) * BUCKET_PX - entity.half_height
        return row * self._columns + column

    def add(self, entity: Entity) -> None:
        self.members[entity.id] = entity
        self.margin = max(self.margin, entity.reach)
        self._bucket(entity.bucket)[entity] = None
        self._remembered.clear()

    def remove(self, entity: Entity) -> None:
        self._remembered.clear()
        del self.members[entity.id]
        self._take_out(entity)

    def refile(self, entity: Entity, bucket: int) -> None:
        """Move an entity from `entity.bucket`, which the caller then updates."""
        self._take_out(entity)
        self._bucket(bucket)[entity] = None

    def near(self, x: float, y: float, radius: float) -> list[Entity]:
        """At least every entity that reaches to within a radius of a point.

        Of more than MAX_FOUND it gives an even sample, and a different one each time.
        """
        members = len(self.members)
        if members == 0:
            return []
        first, row, last, last_row = self._span(x - radius, y - radius, x + radius, y + radius)
        found: list[Entity] = []
        work = _SEARCH_WORK
        if members <= last_row - row:
            found.extend(self.members.values())
        elif first == last and row == last_row:
            found.extend(self._buckets[row * self._columns + first] or ())
            work += len(found) // 6
        else:
            work += (last - first + 1) * (last_row - row + 1) // 6
            # A search covers a few squares, which take less time to look in than a range to make.
            while row <= last_row:
                start, column = row * self._columns, first
                while column <= last:
                    if (bucket := self._buckets[start + column]) is not None:
                        found.extend(bucket)
                    column += 1
                row += 1
            work += len(found) // 6
        if len(found) > MAX_FOUND:
            self._searches += 1
            found = sample(found, MAX_FOUND, self._searches)
        self._work.done += work + len(found)
        return found

    def in_reach_of(self, entity: Entity) -> list[Entity]:
        """At least those that an entity touches. One answer serves its square until `forget`."""
        if not self.members:
            return []
        key = entity.bucket, entity.reach
        found = self._remembered.get(key)
        if found is None:
            x, y = entity.square_x + entity.half_width, entity.square_y + entity.half_height
            px = BUCKET_PX / 2 + entity.reach
            buckets = self.covering(x - px, y - px, x + px, y + px)
            self._work.done += _SEARCH_WORK
            if sum(map(len, buckets)) > MAX_REMEMBERED:
                return self.near(entity.centre[0], entity.centre[1], entity.reach)
            found = [each for some in buckets for each in some if self._gap(each, x, y) <= px]
            self._remembered[key] = found
        self._work.done += _SEARCH_WORK + len(found)
        return found

    def forget(self) -> None:
        """A member has moved, so what `in_reach_of` found no longer holds."""
        self._remembered.clear()

    def count_beside(self, entity: Entity) -> int:
        """How many are in an entity's square."""
        return len(self._bucket(entity.bucket))

    def newest_beside(self, entity: Entity, most: int) -> list[Entity]:
        """The last to arrive in an entity's square."""
        found = list(islice(reversed(self._bucket(entity.bucket)), most))
        self._work.done += _SEARCH_WORK + len(found)
        return found

    def covering(self, left: float, top: float, right: float, bottom: float) -> list[Bucket]:
        """The buckets that hold every entity that reaches into a box."""
        first, first_row, last, last_row = self._span(left, top, right, bottom)
        buckets, columns = self._buckets, self._columns
        return [
            bucket
            for row in range(first_row, last_row + 1)
            for square in range(row * columns + first, row * columns + last + 1)
            if (bucket := buckets[square]) is not None
        ]

    def in_squares_around(self, entities: Iterable[Entity], px: int) -> list[Entity]:
        """All whose square is within so far, across and down, of the square of any of those."""
        reach, columns = px // BUCKET_PX, self._columns
        squares: set[int] = set()
        for centre in {each.bucket for each in entities}:
            middle, column = divmod(centre, columns)
            first, last = max(0, column - reach), min(columns - 1, column + reach)
            for row in range(max(0, middle - reach), min(self._rows, middle + reach + 1)):
                squares.update(range(row * columns + first, row * columns + last + 1))
        found: list[Entity] = []
        for square in sorted(squares):
            if bucket := self._buckets[square]:
                found.extend(bucket)
        return found

    def _gap(self, entity: Entity, x: float, y: float) -> float:
        """Across or down, from a point to its reach. What is off the map counts as at its edge."""
        across = min(max(entity.centre[0], 0.0), float(self._columns * BUCKET_PX)) - x
        down = min(max(entity.centre[1], 0.0), float(self._rows * BUCKET_PX)) - y
        return max(abs(across), abs(down)) - entity.reach

    def _span(
        self, left: float, top: float, right: float, bottom: float
    ) -> tuple[int, int, int, int]:
        margin = self.margin
        last = floor((right + margin) * _BUCKETS_PER_PX) if right > -margin else 0
        last_row = floor((bottom + margin) * _BUCKETS_PER_PX) if bottom > -margin else 0
        return (
            floor((left - margin) * _BUCKETS_PER_PX) if left > margin else 0,
            floor((top - margin) * _BUCKETS_PER_PX) if top > margin else 0,
            last if last < self._columns else self._columns - 1,
            last_row if last_row < self._rows else self._rows - 1,
        )

    def _take_out(self, entity: Entity) -> None:
        bucket = self._bucket(entity.bucket)
        del bucket[entity]
        if len(bucket) == 0:
            self._buckets[entity.bucket] = None

    def _bucket(self, index: int) -> Bucket:
        bucket = self._buckets[index]
        if bucket is None:
            bucket = self._buckets[index] = {}
        return bucket
