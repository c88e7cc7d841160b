"""Finding the entities near a place, at a cost that does not depend on those far from it."""

from typing import Final

from tuxarena.arithmetic import clamp
from tuxarena.formats.xtux.tiles import TILE_PX
from tuxarena.games.xtux.entities import Entity

BUCKET_PX: Final = 256


class SpatialHash:
    """Entities by the square in which their centre lies. All those of a map number theirs alike."""

    __slots__ = ("_buckets", "_columns", "_rows", "margin", "members")

    def __init__(self, map_columns: int, map_rows: int) -> None:
        self._columns = map_columns * TILE_PX // BUCKET_PX + 1
        self._rows = map_rows * TILE_PX // BUCKET_PX + 1
        self._buckets: list[list[Entity] | None] = [None] * (self._columns * self._rows)
        self.margin = 0.0
        """How far beyond its square an entity may reach."""
        self.members: dict[int, Entity] = {}

    def bucket_for(self, entity: Entity) -> int:
        column = int((entity.x + entity.width / 2) / BUCKET_PX)
        row = int((entity.y + entity.height / 2) / BUCKET_PX)
        if not (0 <= column < self._columns and 0 <= row < self._rows):
            column = clamp(column, 0, self._columns - 1)
            row = clamp(row, 0, self._rows - 1)
        return row * self._columns + column

    def add(self, entity: Entity) -> None:
        self.members[entity.id] = entity
        self.margin = max(self.margin, entity.reach)
        self._bucket(entity.bucket).append(entity)

    def remove(self, entity: Entity) -> None:
        del self.members[entity.id]
        self._bucket(entity.bucket).remove(entity)

    def refile(self, entity: Entity, bucket: int) -> None:
        """Move an entity from `entity.bucket`, which the caller then updates."""
        self._bucket(entity.bucket).remove(entity)
        self._bucket(bucket).append(entity)

    def near(self, x: float, y: float, radius: float) -> list[Entity]:
        """At least every entity that reaches to within a radius of a point."""
        found: list[Entity] = []
        if not self.members:
            return found
        first, first_row, last, last_row = self._span(
            x - radius, y - radius, x + radius, y + radius
        )
        if len(self.members) <= last_row - first_row:
            return list(self.members.values())
        columns = self._columns
        for start in range(first_row * columns, last_row * columns + 1, columns):
            for bucket in self._buckets[start + first : start + last + 1]:
                if bucket:
                    found += bucket
        return found

    def covering(self, left: float, top: float, right: float, bottom: float) -> list[list[Entity]]:
        """Lists that go on holding every entity that reaches into a box, until `margin` grows."""
        first, first_row, last, last_row = self._span(left, top, right, bottom)
        return [
            self._bucket(row * self._columns + column)
            for row in range(first_row, last_row + 1)
            for column in range(first, last + 1)
        ]

    def _span(
        self, left: float, top: float, right: float, bottom: float
    ) -> tuple[int, int, int, int]:
        margin = self.margin
        last, last_row = int((right + margin) / BUCKET_PX), int((bottom + margin) / BUCKET_PX)
        return (
            int((left - margin) / BUCKET_PX) if left > margin else 0,
            int((top - margin) / BUCKET_PX) if top > margin else 0,
            last if last < self._columns else self._columns - 1,
            last_row if last_row < self._rows else self._rows - 1,
        )

    def _bucket(self, index: int) -> list[Entity]:
        bucket = self._buckets[index]
        if bucket is None:
            bucket = self._buckets[index] = []
        return bucket
