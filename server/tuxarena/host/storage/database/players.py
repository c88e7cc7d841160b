"""Who is who.

A player is at first a guest, known by name alone, and each keyless visitor of that name is issued
a key for that guest. The first of those keys to come back claims the player, whose names are
from then on reserved.
"""

import re
from itertools import islice
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)

from tuxarena.errors import TuxarenaError
from tuxarena.host.storage.database.schema import (
    COUNT_A_CHANGE,
    about,
    codes,
    keys,
    names,
    players,
    scores,
    totals,
)
from tuxarena.host.storage.records import (
    NAME_KEPT_SECONDS,
    KeyHash,
    Recognition,
    StoredPlayer,
    Visit,
)
from tuxarena.names import name_keys, numbered_names

NAMES_AT_ONCE = 8
MOST_KEYS = 64
"""Of those that a player is found with. A guest gets one more at each visit."""
WRONG_WAY = (
    "this device's player has more rounds or a role, which would be lost; "
    "say /code here, and give that code on the other device"
)
BY_NUMBER = re.compile(r"#(\d{1,9})")


class Players:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    # Reading

    def recognise(self, key: KeyHash | None, name: str, now: float) -> Recognition:
        holder = select(keys.c.player, players.c.name).select_from(keys.outerjoin(players))
        found = self._db.execute(holder.where(keys.c.hash == key)).first() if key else None
        player, last_name = found or (None, None)
        name = self._first_unreserved(name, player, now)
        if found and player is None:
            player = self._guest(name)
        database = self._db.scalars(select(about.c.id)).one()
        return Recognition(database, found is not None, player, last_name or name, name)

    def holder_of(self, key: KeyHash | None) -> int | None:
        return self._db.scalars(select(keys.c.player).where(keys.c.hash == key)).first()

    def find(self, name: str, or_number: bool = False) -> StoredPlayer | None:
        """The last to have used a name, or for `#N` the player of that number."""
        query = select(players)
        if or_number and (number := BY_NUMBER.fullmatch(name)):
            query = query.where(players.c.id == int(number[1]))
        else:
            query = query.join(names).where(_called(name)).order_by(names.c.used.desc())
        row = self._db.execute(query.limit(1)).first()
        if row is None:
            return None
        order = (column.desc() for column in keys.c["moderator", "came_back", "issued"])
        own = self._db.scalars(
            select(keys.c.hash).filter_by(player=row.id).order_by(*order).limit(MOST_KEYS)
        )
        return StoredPlayer(row.id, row.name, row.claimed, row.address, frozenset(own))

    def _first_unreserved(self, name: str, asker: int | None, now: float) -> str:
        candidates = numbered_names(name)
        while True:
            some = list(islice(candidates, NAMES_AT_ONCE))
            taken = self._reserved({key for each in some for key in name_keys(each)}, asker, now)
            if free := [each for each in some if taken.isdisjoint(name_keys(each))]:
                return free[0]

    def _reserved(self, wanted: set[str], asker: int | None, now: float) -> set[str]:
        """Those of some name keys that are reserved for anybody but the asker."""
        query = select(names.c.name_key).join(players).where(names.c.name_key.in_(wanted))
        query = query.where(players.c.claimed, names.c.used > now - NAME_KEPT_SECONDS)
        return set(self._db.scalars(query.where(players.c.id != (asker or 0))))

    def _guest(self, name: str) -> int | None:
        query = select(players.c.id).join(names).where(_called(name), ~players.c.claimed)
        return self._db.scalars(query.order_by(players.c.id).limit(1)).first()

    def _is_public(self, player: int) -> bool:
        return bool(
            self._db.scalar(select(exists().where(totals.c.player == player, ~totals.c.private)))
        )

    def _rounds(self, player: int) -> int:
        return self._db.scalars(select(func.count()).where(scores.c.player == player)).one()

    def _with_no_other_key(self, key: KeyHash) -> Row[*tuple[Any, ...]] | None:
        """The key's row, if a player has come back with it and with no other."""
        theirs = select(keys).where(keys.c.player == (self.holder_of(key) or 0), keys.c.came_back)
        rows = self._db.execute(theirs.limit(2)).all()
        return rows[0] if [row.hash for row in rows] == [key] else None

    # Writing

    def note_visit(self, visit: Visit) -> None:
        key = self._db.execute(select(keys).where(keys.c.hash == visit.key)).first()
        player = (key and key.player) or self.guest_called(visit.name, visit.time, visit.bot)
        if key is None:
            self.issue(visit.key, visit.time, player)
        if player is None:
            return
        if key and visit.came_back and not key.came_back:
            self._claim(player, visit.key)
            if key.moderator:
                self._db.execute(COUNT_A_CHANGE)
        seen = {"seen": visit.time, "address": visit.address}
        self._db.execute(update(players).where(players.c.id == player).values(seen))
        if not self._reserved(set(name_keys(visit.name)), player, visit.time):
            if not (visit.private and self._is_public(player)):
                self._show_as(player, visit.name, visit.bot)
            self._use_name(player, visit.name, visit.time)

    def issue(self, key: KeyHash, now: float, player: int | None = None) -> None:
        if not self._db.scalar(select(exists().where(keys.c.hash == key))):
            values = {"player": player, "came_back": False, "moderator": False, "issued": now}
            self._db.execute(insert(keys).values(hash=key, **values))

    def guest_called(self, name: str, now: float, bot: bool = False) -> int | None:
        """The guest of that name, who is made if need be. A reserved name has none."""
        if self._reserved(set(name_keys(name)), None, now):
            return None
        if (guest := self._guest(name)) is None:
            new = insert(players).values(name=name, bot=bot, claimed=False, address="", seen=now)
            guest = self._db.scalars(new.returning(players.c.id)).one()
            self._use_name(guest, name, now)
        return guest

    def add_code(self, code: str, key: KeyHash, until: float) -> bool:
        """A key has one code at a time. Tells whether the key stands for anybody."""
        if self.holder_of(key) is None:
            return False
        self._db.execute(delete(codes).where(or_(codes.c.key == key, codes.c.hash == code)))
        self._db.execute(insert(codes).values(hash=code, key=key, until=until))
        return True

    def redeem(self, code: str, key: KeyHash, now: float) -> str | None:
        """Give a key to the player who asked for a code, and tell their name.

        Raises a TuxarenaError if the code seems to have been asked for on the wrong device.
        """
        query = select(keys, players.c.name).select_from(codes.join(keys).join(players))
        asker = self._db.execute(query.where(codes.c.hash == code, codes.c.until > now)).first()
        if asker is None:
            return None
        if (own := self._with_no_other_key(key)) and (
            own.moderator > asker.moderator or self._rounds(own.player) > self._rounds(asker.player)
        ):
            raise TuxarenaError(WRONG_WAY)
        self._db.execute(delete(codes).where(codes.c.hash == code))
        self._claim(asker.player, asker.hash)
        self.issue(key, now)
        shared = {"player": asker.player, "came_back": True, "moderator": asker.moderator}
        self._db.execute(update(keys).where(keys.c.hash == key).values(shared))
        self._db.execute(COUNT_A_CHANGE)
        return str(asker.name)

    def forget(self, player: int) -> None:
        """Call this once no round names the player."""
        self._db.execute(delete(players).where(players.c.id == player))

    def tidy(self, now: float) -> None:
        """Delete what has lapsed, and those who only looked in and never came back."""
        long_ago = now - NAME_KEPT_SECONDS
        unused = ~keys.c.came_back & ~keys.c.moderator & (keys.c.issued < long_ago)
        self._db.execute(delete(keys).where(unused))
        self._db.execute(delete(codes).where(codes.c.until < now))
        absent = players.c.seen < long_ago
        self._db.execute(update(players).where(absent, players.c.address != "").values(address=""))
        traces = (exists().where(table.c.player == players.c.id) for table in (keys, scores))
        self._db.execute(delete(players).where(absent, ~or_(*traces)))

    def _claim(self, player: int, key: KeyHash) -> None:
        """The guest's other keys stay known, but no longer stand for anybody."""
        self._db.execute(
            update(keys).where(keys.c.hash == key).values(player=player, came_back=True)
        )
        others = (keys.c.player == player) & ~keys.c.came_back
        self._db.execute(update(keys).where(others).values(player=None))
        self._db.execute(update(players).where(players.c.id == player).values(claimed=True))

    def _show_as(self, player: int, name: str, bot: bool) -> None:
        otherwise = (players.c.name != name) | (players.c.bot != bot)
        change = update(players).where(players.c.id == player, otherwise).values(name=name, bot=bot)
        if self._db.execute(change).rowcount:
            self._db.execute(COUNT_A_CHANGE)

    def _use_name(self, player: int, name: str, now: float) -> None:
        self._db.execute(delete(names).where(names.c.player == player, _called(name)))
        rows = [{"name_key": key, "player": player, "used": now} for key in name_keys(name)]
        self._db.execute(insert(names), rows)


def _called(name: str) -> ColumnElement[bool]:
    return names.c.name_key.in_(name_keys(name))
