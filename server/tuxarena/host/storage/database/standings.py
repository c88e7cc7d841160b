"""Ranking the players, for all time or for tonight."""

from itertools import starmap
from typing import Any

from sqlalchemy import (
    ColumnCollection,
    ColumnElement,
    Connection,
    Integer,
    Subquery,
    cast,
    func,
    or_,
    select,
)

from tuxarena.host.storage.database.schema import players, rounds, scores, totals
from tuxarena.host.storage.records import Scope
from tuxarena.protocol.community import Standing


class StandingQueries:
    """With `since`, they count the rounds that ended after it, and go by wins and not by rating."""

    def __init__(self, connection: Connection) -> None:
        self._db = connection

    def page(
        self, scope: Scope, since: float | None, offset: int = 0, limit: int | None = None
    ) -> list[Standing]:
        ranked = _ranked(scope, since)
        query = select(ranked).order_by(ranked.c.rank, ranked.c.id).offset(offset).limit(limit)
        return list(starmap(Standing, self._db.execute(query)))

    def best_and(
        self, player: int | None, count: int, scope: Scope, since: float | None
    ) -> list[Standing]:
        """The first `count`, and then that player if they are not among them."""
        ranked = _ranked(scope, since)
        line = func.row_number().over(order_by=(ranked.c.rank, ranked.c.id)).label("line")
        lines = select(ranked, line).subquery()
        query = select(*lines.c[:-1]).where(or_(lines.c.line <= count, lines.c.id == player))
        return list(starmap(Standing, self._db.execute(query.order_by(lines.c.line))))

    def rooms(self, player: int | None = None) -> list[str]:
        """Those in which anybody, or that player, has played while it had no password."""
        query = select(totals.c.room).filter_by(private=False).where(totals.c.room != "")
        if player is not None:
            query = query.filter_by(player=player)
        return list(self._db.scalars(query.distinct().order_by(totals.c.room)))


def _ranked(scope: Scope, since: float | None) -> Subquery:
    """Its columns are the fields of a Standing."""
    order: tuple[ColumnElement[int], ...]
    counts: ColumnCollection[str, Any]
    if since is None:
        counts, source = totals.c, totals.join(players)
        order = totals.c.rating.desc(), counts.wins.desc(), counts.kills.desc()
    else:
        recent = _counts_since(scope, since)
        counts, source = (
            recent.c,
            totals.join(players).join(recent, recent.c.player == players.c.id),
        )
        order = counts.wins.desc(), counts.kills.desc(), counts.deaths.asc()
    query = select(
        func.rank().over(order_by=order).label("rank"),
        *players.c["id", "name", "bot"],
        *counts["rounds", "wins", "kills", "deaths"],
        totals.c.rating,
    )
    in_scope = totals.c.room == scope.room, totals.c.private == scope.private
    return query.select_from(source).where(*in_scope).subquery()


def _counts_since(scope: Scope, since: float) -> Subquery:
    query = select(
        scores.c.player,
        func.count().label("rounds"),
        func.sum(cast(scores.c.won, Integer)).label("wins"),
        func.sum(scores.c.kills).label("kills"),
        func.sum(scores.c.deaths).label("deaths"),
    )
    query = query.join(rounds).where(rounds.c.private == scope.private, rounds.c.ended > since)
    if scope.room:
        query = query.where(rounds.c.room == scope.room)
    return query.group_by(scores.c.player).subquery()
