"""The moderators and the sanctions on players.

They are all in memory, so they hold at once and while the database is down.
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from time import time

from tuxarena.host.access.addresses import Address, address_group
from tuxarena.host.community.identities import Identity
from tuxarena.host.community.store import Store, Work
from tuxarena.host.storage.records import (
    NOT_STORED,
    Authority,
    KeyHash,
    Kind,
    Sanction,
    UnavailableError,
)
from tuxarena.names import name_keys
from tuxarena.text import as_duration

SHARED_ADDRESS = (
    "only players whom this server knows may join from your address, since somebody there"
)


class Authorities:
    """Each change gives the future of its writing."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._unwritten = 0
        self._adopt(Authority())

    async def refresh(self, known: Authority | None = None, even_if_down: bool = True) -> None:
        """Take up what other nodes have changed. Raises UnavailableError."""
        store, before, unwritten = self._store, self.known, self._unwritten
        since = known or before
        latest = await store.read_quickly(lambda t: t.authority.since(since, time()), even_if_down)
        # What was read may lack a change of our own.
        if latest is not before and self.known is before and not unwritten:
            self._adopt(latest)

    async def catch_up(self, afresh: bool = False) -> None:
        """As `refresh`, if the database is there. Only `afresh` notices a change of name."""
        with suppress(UnavailableError):
            await self.refresh(Authority() if afresh else None, even_if_down=False)

    def is_moderator(self, identity: Identity) -> bool:
        return identity.hash in self.known.moderators

    def in_force(self, kind: Kind) -> list[Sanction]:
        return [each for each in self.known.sanctions if each.kind == kind and _lasts(each)]

    def against(self, kind: Kind, identity: Identity, name: str) -> Sanction | None:
        """A sanction follows a player's keys, and their name."""
        marks = identity.hash, *name_keys(name)
        found = (each for mark in marks for each in self._by_mark.get(mark, ()))
        return next((each for each in found if each.kind == kind and _lasts(each)), None)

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
        changed = Authority(NOT_STORED, self.known.moderators, (*self._but(sanction), sanction))
        return self._change(changed, lambda tables: tables.authority.impose(sanction))

    def lift(self, sanction: Sanction) -> asyncio.Future[None]:
        changed = Authority(NOT_STORED, self.known.moderators, self._but(sanction))
        return self._change(changed, lambda t: t.authority.lift(sanction.kind, sanction.name))

    def set_role(self, name: str, keys: Collection[KeyHash], held: bool) -> asyncio.Future[None]:
        moderators = {key: each for key, each in self.known.moderators.items() if key not in keys}
        moderators |= dict.fromkeys(keys if held else (), name)
        changed = Authority(NOT_STORED, moderators, self.known.sanctions)
        return self._change(changed, lambda tables: tables.authority.set_role(keys, held))

    def _change(self, changed: Authority, write: Work[None]) -> asyncio.Future[None]:
        def written(_: object) -> None:
            self._unwritten -= 1

        self._adopt(changed)
        self._unwritten += 1
        writing = self._store.write(write)
        writing.add_done_callback(written)
        return writing

    def _adopt(self, authority: Authority) -> None:
        self.known = authority
        self._by_mark: dict[str, list[Sanction]] = {}
        for each in authority.sanctions:
            for mark in (*each.keys, *name_keys(each.name)):
                self._by_mark.setdefault(mark, []).append(each)

    def _but(self, one: Sanction) -> tuple[Sanction, ...]:
        return tuple(s for s in self.known.sanctions if (s.kind, s.name) != (one.kind, one.name))


def _lasts(sanction: Sanction) -> bool:
    return sanction.until is None or sanction.until > time()


def time_left(sanction: Sanction) -> str:
    """The tail of a sentence: " for 2 hours", or nothing."""
    return "" if sanction.until is None else f" for {as_duration(sanction.until - time())}"


def terms_of(sanction: Sanction) -> str:
    return time_left(sanction) + (f": {sanction.reason}" if sanction.reason else "")
