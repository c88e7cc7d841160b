"""Finding the entities near a place, at a cost that does not depend on those far from it."""

from typing import Final

from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.games.xtux.entities import Entity

BUCKET_PX: Final = 256


class SpatialHash:
    """Entities by the square in which their centre lies. All those of a map number theirs alike."""

    __slots__ = ("_buckets", "_columns", "_margin", "_rows", "members")

    def __init__(self, map_columns: int, map_rows: int) -> None:
        self._columns = map_columns * TILE_PX // BUCKET_PX + 1
        self._rows = map_rows * TILE_PX // BUCKET_PX + 1
        self._buckets: list[dict[int, Entity] | None] = [None] * (self._columns * self._rows)
        self._margin = 0.0
        self.members: dict[int, Entity] = {}

    def bucket_for(self, entity: Entity) -> int:
        column = int((entity.x + entity.width / 2) / BUCKET_PX)
        row = int((entity.y + entity.height / 2) / BUCKET_PX)
        if not (0 <= column < self._columns and 0 <= row < self._rows):
            column = max(0, min(column, self._columns - 1))
            row = max(0, min(row, self._rows - 1))
        return row * self._columns + column

    def add(self, entity: Entity) -> None:
        self.members[entity.id] = entity
        self._margin = max(self._margin, entity.reach)
        self._file(entity, entity.bucket)

    def remove(self, entity: Entity) -> None:
        del self.members[entity.id]
        self._unfile(entity)

    def refile(self, entity: Entity, bucket: int) -> None:
        """Move an entity from `entity.bucket`, which the caller then updates."""
        self._unfile(entity)
        self._file(entity, bucket)

    def near(self, x: float, y: float, radius: float) -> list[Entity]:
        """At least every entity that reaches to within a radius of a point."""
        return self.around(x - radius, y - radius, x + radius, y + radius)

    def around(self, left: float, top: float, right: float, bottom: float) -> list[Entity]:
        """At least every entity that reaches into a box."""
        found: list[Entity] = []
        if not self.members:
            return found
        margin, columns = self._margin, self._columns
        first, last = int((left - margin) / BUCKET_PX), int((right + margin) / BUCKET_PX)
        first_row, last_row = int((top - margin) / BUCKET_PX), int((bottom + margin) / BUCKET_PX)
        if first < 0:
            first = 0
        if last >= columns:
            last = columns - 1
        if first_row < 0:
            first_row = 0
        if last_row >= self._rows:
            last_row = self._rows - 1
        if len(self.members) <= last_row - first_row:
            return list(self.members.values())
        for start in range(first_row * columns, last_row * columns + 1, columns):
            for bucket in self._buckets[start + first : start + last + 1]:
                if bucket:
                    found += bucket.values()
        return found

    def _file(self, entity: Entity, index: int) -> None:
        bucket = self._buckets[index]
        if bucket is None:
            bucket = self._buckets[index] = {}
        bucket[entity.id] = entity

    def _unfile(self, entity: Entity) -> None:
        bucket = self._buckets[entity.bucket]
        assert bucket is not None
        del bucket[entity.id]
