"""Ranking the players, for all time or for tonight."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Integer, Select, Subquery, cast, func, select, tuple_

from tuxarena.host.storage.database.schema import players, rounds, scores, totals
from tuxarena.host.storage.records import Scope
from tuxarena.protocol.community import Standing

FIELDS = Standing.__struct_fields__[1:]
"""All but the rank."""


class Ladder:
    """The players of a scope, by rating. With `since`, by their wins in the rounds after it.

    Ranks are counted here, since a window function would sort every player for each question.
    """

    def __init__(self, connection: Connection, scope: Scope, since: float | None) -> None:
        self._db = connection
        counts = totals if since is None else _counts_since(scope, since)
        columns = *counts.c["player", "rounds", "wins", "kills", "deaths"], totals.c.rating
        query = select(*columns).where(
            totals.c.room == scope.room, totals.c.private == scope.private
        )
        if since is not None:
            query = query.where(totals.c.player == counts.c.player)
        self._rows = query.subquery()
        merits = ("rating", "wins", "kills") if since is None else ("wins", "kills", "rating")
        self._merits = self._rows.c[merits]
        self._merit_of = itemgetter(*map(FIELDS.index, merits))

    def page(self, offset: int = 0, limit: int | None = None) -> list[Standing]:
        order = (column.desc() for column in (*self._merits, self._rows.c.player))
        rows = self._db.execute(self._query().order_by(*order).offset(offset).limit(limit)).all()
        return list(self._ranked(rows, offset))

    def standing_of(self, player: int | None) -> Standing | None:
        row = self._db.execute(self._query().where(self._rows.c.player == player)).first()
        return Standing(self._rank_of(row), *row) if row else None

    def best_and(self, player: int | None, count: int) -> tuple[Standing, ...]:
        """The first `count`, and then that player if they are not among them."""
        best = self.page(0, count)
        own = None if player in (None, *(row.id for row in best)) else self.standing_of(player)
        return (*best, own) if own else tuple(best)

    def _query(self) -> Select[*tuple[Any, ...]]:
        rows = self._rows
        query = select(*players.c[FIELDS[:3]], *rows.c[FIELDS[3:]])
        return query.join_from(rows, players, players.c.id == rows.c.player)

    def _rank_of(self, row: Sequence[Any]) -> int:
        better = select(func.count()).where(tuple_(*self._merits) > self._merit_of(row))
        return 1 + self._db.scalars(better).one()

    def _ranked(self, rows: Iterable[Sequence[Any]], offset: int) -> Iterable[Standing]:
        rank, above = 0, None
        for line, row in enumerate(rows, offset + 1):
            if (merit := self._merit_of(row)) != above:
                rank = self._rank_of(row) if offset and above is None else line
                above = merit
            yield Standing(rank, *row)


def public_rooms(connection: Connection, player: int | None) -> list[str]:
    """Those in which anybody, or that player, has played while it had no password."""
    query = select(totals.c.room).filter_by(private=False).where(totals.c.room != "")
    if player is not None:
        query = query.filter_by(player=player)
    return sorted(connection.scalars(query.distinct()))


def _counts_since(scope: Scope, since: float) -> Subquery:
    recent = select(rounds.c.id).where(rounds.c.private == scope.private, rounds.c.ended > since)
    if scope.room:
        recent = recent.where(rounds.c.room == scope.room)
    query = select(
        scores.c.player,
        func.count().label("rounds"),
        func.sum(cast(scores.c.won, Integer)).label("wins"),
        func.sum(scores.c.kills).label("kills"),
        func.sum(scores.c.deaths).label("deaths"),
    )
    return query.where(scores.c.round.in_(recent)).group_by(scores.c.player).subquery()
