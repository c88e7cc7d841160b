"""Who is a moderator, and who is banned or muted."""

from collections import defaultdict
from collections.abc import Collection

from msgspec import convert, to_builtins
from msgspec.structs import replace
from sqlalchemy import Connection, delete, insert, or_, select, update

from tuxarena.host.storage.database.schema import COUNT_A_CHANGE, about, keys, players, sanctions
from tuxarena.host.storage.records import Authority, KeyHash, Kind, Sanction, StoredPlayer

FORGOTTEN = "(forgotten)"
UNNAMED = "(unnamed)"
"""A guest's key, once another has claimed the name and until it comes back itself."""


class StoredAuthority:
    """Roles and sanctions are on keys, so that no stranger comes by one through a guest's name."""

    def __init__(self, connection: Connection) -> None:
        self._db = connection

    def since(self, known: Authority, now: float) -> Authority:
        """`known` itself, if nothing has changed since it was read."""
        revision = self._db.scalars(select(about.c.changes)).one()
        if revision == known.revision:
            return known
        holders = select(keys.c.hash, players.c.name).select_from(keys.outerjoin(players))
        rows = self._db.execute(holders.where(keys.c.moderator))
        return Authority(
            revision, {key: name or UNNAMED for key, name in rows}, self._in_force(now)
        )

    def set_role(self, own_keys: Collection[KeyHash], moderator: bool) -> None:
        """For these keys, and for the same player's on other devices."""
        owners = select(keys.c.player).where(keys.c.hash.in_(own_keys), keys.c.came_back)
        chosen = or_(keys.c.hash.in_(own_keys), keys.c.player.in_(owners))
        self._db.execute(update(keys).where(chosen).values(moderator=moderator))
        self._db.execute(COUNT_A_CHANGE)

    def impose(self, sanction: Sanction) -> None:
        """It replaces one of the same kind on that name."""
        self.lift(sanction.kind, sanction.name)
        self._db.execute(insert(sanctions).values(to_builtins(sanction)))

    def lift(self, kind: Kind, name: str) -> None:
        self._db.execute(delete(sanctions).filter_by(kind=kind, name=name))
        self._db.execute(COUNT_A_CHANGE)

    def forget(self, player: StoredPlayer) -> None:
        for row in self._db.execute(select(sanctions)).all():
            if row.name == player.name or not player.keys.isdisjoint(row.keys):
                self.lift(row.kind, row.name)
        given = update(sanctions).filter_by(given_by=player.name)
        self._db.execute(given.values(given_by=FORGOTTEN))
        self._db.execute(COUNT_A_CHANGE)

    def tidy(self, now: float) -> None:
        self._db.execute(delete(sanctions).where(sanctions.c.until < now))

    def _in_force(self, now: float) -> tuple[Sanction, ...]:
        """Each is widened to all the keys that its player now has."""
        lasting = or_(sanctions.c.until.is_(None), sanctions.c.until > now)
        rows = self._db.execute(select(sanctions).where(lasting).order_by("id")).all()
        stored = convert(rows, list[Sanction], from_attributes=True)
        devices = self._devices({key for each in stored for key in each.keys})
        return tuple(
            replace(each, keys=each.keys.union(*(devices[key] for key in each.keys)))
            for each in stored
        )

    def _devices(self, some: set[KeyHash]) -> defaultdict[KeyHash, set[KeyHash]]:
        other = keys.alias()
        pairs = select(keys.c.hash, other.c.hash).join(other, other.c.player == keys.c.player)
        devices = defaultdict(set)
        for key, fellow in self._db.execute(pairs.where(keys.c.hash.in_(some), keys.c.came_back)):
            devices[key].add(fellow)
        return devices
