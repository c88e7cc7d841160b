"""Knowing a player by the key that they were given, and giving that identity to another device."""

import asyncio
import re
import secrets
from dataclasses import dataclass, field
from hashlib import sha256
from time import time

from tuxarena.errors import TuxarenaError
from tuxarena.host.access.addresses import Address, address_group
from tuxarena.host.access.rate_limits import TokenBucket, TokenBuckets
from tuxarena.host.community.store import Store
from tuxarena.host.storage.records import KeyHash, UnavailableError, Visit
from tuxarena.matches.calls import Owner
from tuxarena.names import name_keys, plainly_spelt

KEY = re.compile(r"[\w-]{43}", re.ASCII)
CODE = re.compile(r"\b\d{3}-\d{3}-\d{3}\b|code\W*(\d\W?){8}\d\b", re.IGNORECASE)
CODE_DIGITS = 9
CODE_MINUTES = 10
WRONG_CODES_FROM_AN_ADDRESS = 5, 1
"""How many at once, and then in a minute."""
WRONG_CODES_IN_ALL = 100, 60


def hashed(secret: str) -> KeyHash:
    """A key is long and random, so its hash needs neither salt nor slowness."""
    return sha256(secret.encode()).hexdigest()


@dataclass(slots=True)
class Identity:
    """Who is in a seat."""

    name: str
    """The one to ask the room for."""
    key: str = field(default_factory=secrets.token_urlsafe, repr=False)
    came_back: bool = False
    """The client had this key already."""
    bot: bool = False
    owner: Owner | None = None
    """None if the database could not be asked."""
    second_seat: bool = False
    """The key has another seat in the room, so this one counts as a guest's."""
    hash: KeyHash = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.hash = hashed(self.key)

    @property
    def standing_key(self) -> KeyHash | None:
        return None if self.second_seat else self.hash

    def take_second_seat(self) -> None:
        self.second_seat = True
        self.owner = self.owner and Owner(self.owner.database, None, self.name)

    def has_key(self, key: str | None) -> bool:
        return key is not None and hashed(key) == self.hash


class Identities:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unwritten: dict[str, asyncio.Future[None]] = {}
        """Visits that have yet to be written, by their key's hash and the name that they claim."""
        self._wrong_codes = TokenBuckets(*WRONG_CODES_FROM_AN_ADDRESS)
        self._all_wrong_codes = TokenBucket(*WRONG_CODES_IN_ALL)
        self._redeeming = asyncio.Lock()

    async def identify(self, key: str | None, name: str, bot: bool) -> Identity:
        """A key that cannot be checked is believed, since a new one would replace it for good."""
        key = key if key and KEY.fullmatch(key) else None
        hash = key and hashed(key)
        await self._store.settle(
            filter(None, map(self._unwritten.get, (hash or "", *name_keys(name))))
        )
        just_issued = hash in self._unwritten
        try:
            found = await self._store.read_quickly(
                lambda tables: tables.players.recognise(hash, name, time())
            )
        except UnavailableError:
            return Identity(name, key, True, bot) if key else Identity(name, bot=bot)
        owner = Owner(found.database, found.player, found.last_name)
        if key and (found.known_key or just_issued):
            return Identity(found.name, key, True, bot, owner)
        return Identity(found.name, bot=bot, owner=owner)

    def seated(self, identity: Identity, name: str, address: Address, private: bool) -> None:
        """Note a visit. A guest goes by the name that the room gave, and others by their own."""
        if identity.second_seat or not self._store.name:
            return
        if not identity.came_back:
            identity.name = name
        hash, came_back = identity.hash, identity.came_back
        group = address_group(address)
        visit = Visit(hash, came_back, identity.name, group, identity.bot, time(), private)
        writing = self._store.write(lambda tables: tables.players.note_visit(visit), routine=True)
        marks = [hash, *(name_keys(identity.name) if came_back else ())]
        self._unwritten |= dict.fromkeys(marks, writing)

        def written(_: object) -> None:
            for mark in marks:
                if self._unwritten.get(mark) is writing:
                    del self._unwritten[mark]

        writing.add_done_callback(written)

    async def for_another_node(self, identity: Identity) -> str | None:
        """A new key, once that node can know it."""
        if identity.came_back:
            return None
        try:
            await self._store.write_now(lambda tables: tables.players.issue(identity.hash, time()))
        except UnavailableError:
            return None
        return identity.key

    async def new_code(self, identity: Identity) -> str:
        """Raises a TuxarenaError."""
        digits = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        code, until = hashed(digits), time() + CODE_MINUTES * 60
        if not await self._store.write_now(
            lambda t: t.players.add_code(code, identity.hash, until)
        ):
            raise TuxarenaError("the server does not know you yet; join again, and ask once more")
        return "-".join(re.findall("...", digits))

    async def redeem(self, typed: str, identity: Identity, address: Address) -> str:
        """Gives the name of the player whose key this now is. Raises a TuxarenaError."""
        code = hashed(re.sub(r"\D", "", plainly_spelt(typed)))
        async with self._redeeming:  # One at a time, so that every wrong one is counted in time.
            buckets = self._wrong_codes[address_group(address)], self._all_wrong_codes
            if any(bucket.used_up for bucket in buckets):
                raise TuxarenaError("too many wrong codes; wait a minute")
            name = await self._store.write_now(
                lambda tables: tables.players.redeem(code, identity.hash, time())
            )
            if name is None:
                for bucket in buckets:
                    bucket.spend()
                raise TuxarenaError("that code is wrong, used or too old; ask for another")
        return name
