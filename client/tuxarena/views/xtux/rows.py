"""Turning the rows of a frame into entities."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.protocol import xtux as wire
from tuxarena.protocol.messages import Score
from tuxarena.protocol.xtux import KindInfo, Row, Stance, XtuxLevel, XtuxState
from tuxarena.views.xtux.entities import Entity, Me

_ALIVE: Final = Stance.ALIVE
_DYING: Final = Stance.DYING


class RowReader:
    """For one level. It leaves out a row of a kind that the level does not have."""

    def __init__(self, level: XtuxLevel) -> None:
        self._kinds = list(level.kinds)
        self._classes = [kind.class_ for kind in level.kinds]
        self._weapons = list(level.weapons)
        self._weapons_by_name = {weapon.name: weapon for weapon in level.weapons}
        self._scores: Sequence[Score] = ()
        self._names: dict[int, str] = {}

    def everything(self, state: XtuxState, scores: Sequence[Score]) -> list[Entity]:
        kinds = len(self._kinds)
        return [self._entity(row, scores) for row in state.entities if 0 <= row.kind < kinds]

    def living(
        self, class_: EntityClass, state: XtuxState, scores: Sequence[Score], not_of: int = -1
    ) -> list[Entity]:
        """Those of a class, without what the player `not_of` launched."""
        found, classes = [], self._classes
        for row in state.entities:
            kind = row.kind
            of_class = 0 <= kind < len(classes) and classes[kind] is class_
            if of_class and row.state != _DYING and row.owner != not_of:
                found.append(self._entity(row, scores))
        return found

    def find(self, id: object, state: XtuxState, scores: Sequence[Score]) -> Entity | None:
        for row in state.entities:
            if row.id == id and 0 <= row.kind < len(self._kinds):
                return self._entity(row, scores)
        return None

    def me(self, me: wire.Me, scores: Sequence[Score]) -> Me:
        kind, weapons = self._kinds[me.kind], self._weapons_by_name
        return Me(
            me.id,
            kind,
            self._name_of(me.id, kind, scores),
            me.x,
            me.y,
            me.vx,
            me.vy,
            me.heading,
            me.health,
            weapons.get(me.weapon or ""),
            _ALIVE if me.alive else _DYING,
            me.looks,
            0,
            me.speed,
            me.frags,
            tuple([weapons[owned] for owned in me.weapons if owned in weapons]),
            me.ammo,
            me.powerups,
            me.stuck,
            me.guide,
        )

    def _entity(self, row: Row, scores: Sequence[Score]) -> Entity:
        id, kind, weapon = row.id, self._kinds[row.kind], row.weapon
        return Entity(
            id,
            kind,
            self._name_of(id, kind, scores),
            row.x,
            row.y,
            row.vx,
            row.vy,
            row.heading,
            ceil(kind.health * row.health_percent / 100),
            self._weapons[weapon] if 0 <= weapon < len(self._weapons) else None,
            row.state,
            row.looks,
            row.owner,
        )

    def _name_of(self, id: int, kind: KindInfo, scores: Sequence[Score]) -> str:
        if scores is not self._scores:
            self._scores, self._names = scores, {score.id: score.name for score in scores}
        return self._names.get(id, kind.name)
