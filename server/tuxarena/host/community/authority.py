"""The moderators and the sanctions on players.

They are all in memory, so they hold at once and while the database is down.
"""

import asyncio
from collections.abc import Collection
from time import time

from tuxarena.host.access.addresses import Address, address_group
from tuxarena.host.community.identities import Identity
from tuxarena.host.community.store import Store
from tuxarena.host.storage.records import Authority, KeyHash, Kind, Sanction
from tuxarena.names import same_name
from tuxarena.text import as_duration

SHARED_ADDRESS = "only players whom this server knows may join from your address, since somebody there"


class Authorities:
    """Each change gives the future of its writing."""

    def __init__(self, store: Store) -> None:
        self.known = Authority()
        """Replaced whenever it may have changed."""
        self._store = store

    async def refresh(self) -> None:
        """Take up what other nodes have changed. Raises UnusableError."""
        store, known = self._store, self.known
        unsaved = store.unsaved
        latest = await store.probe(lambda tables: tables.authority.since(known, time()))
        if latest and self.known is known and not unsaved:  # Or else it lacks a change of ours.
            self.known = latest

    def is_moderator(self, identity: Identity) -> bool:
        return identity.hash in self.known.moderators

    def in_force(self, kind: Kind) -> list[Sanction]:
        now = time()
        lasting = (each for each in self.known.sanctions if each.until is None or each.until > now)
        return [each for each in lasting if each.kind == kind]

    def against(self, kind: Kind, identity: Identity, name: str) -> Sanction | None:
        """A sanction follows a player's keys, and their name."""
        found = (
            each
            for each in self.in_force(kind)
            if identity.hash in each.keys or same_name(each.name, name)
        )
        return next(found, None)

    def why_banned(self, identity: Identity, name: str) -> str | None:
        if ban := self.against("ban", identity, name):
            return f"you are banned from this server{terms_of(ban)}"
        return None

    def why_unwelcome(self, identity: Identity, address: Address) -> str | None:
        """A banned player could simply drop their key, so unknown ones are refused there too."""
        group = address_group(address)
        bans = (ban for ban in self.in_force("ban") if ban.address == group)
        if not identity.came_back and (ban := next(bans, None)):
            return f"{SHARED_ADDRESS} is banned{terms_of(ban)}"
        return None

    def impose(self, sanction: Sanction) -> asyncio.Future[None]:
        others = self._without(sanction.kind, sanction.name)
        self.known = Authority(moderators=self.known.moderators, sanctions=(*others, sanction))
        return self._store.write(lambda tables: tables.authority.impose(sanction))

    def lift(self, sanction: Sanction) -> asyncio.Future[None]:
        others = self._without(sanction.kind, sanction.name)
        self.known = Authority(moderators=self.known.moderators, sanctions=others)
        return self._store.write(lambda tables: tables.authority.lift(sanction.kind, sanction.name))

    def set_role(self, name: str, keys: Collection[KeyHash], held: bool) -> asyncio.Future[None]:
        moderators = {key: each for key, each in self.known.moderators.items() if key not in keys}
        moderators |= dict.fromkeys(keys if held else (), name)
        self.known = Authority(moderators=moderators, sanctions=self.known.sanctions)
        return self._store.write(lambda tables: tables.authority.set_role(keys, held))

    def _without(self, kind: Kind, name: str) -> tuple[Sanction, ...]:
        return tuple(each for each in self.known.sanctions if (each.kind, each.name) != (kind, name))


def time_left(sanction: Sanction) -> str:
    """The tail of a sentence: " for 2 hours", or nothing."""
    return "" if sanction.until is None else f" for {as_duration(sanction.until - time())}"


def terms_of(sanction: Sanction) -> str:
    return time_left(sanction) + (f": {sanction.reason}" if sanction.reason else "")
