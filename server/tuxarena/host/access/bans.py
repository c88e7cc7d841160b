"""The addresses that may not play, kept across restarts."""

import asyncio
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from msgspec import Struct

from tuxarena.errors import TuxarenaError
from tuxarena.host.access.addresses import Address
from tuxarena.host.limits import Timings
from tuxarena.host.logs import log
from tuxarena.host.storage.files import Flusher, Versioned, decode_stored, encode_stored
from tuxarena.host.storage.mtimes import mtimes_of
from tuxarena.host.threads import Worker
from tuxarena.storage import StoredFile

BANS_VERSION = 1

Network = IPv4Network | IPv6Network


class Ban(Struct, frozen=True):
    address: str
    """An address, or a network."""
    name: str = ""
    """Who was playing from it."""
    reason: str = ""


class BanList(Versioned, frozen=True):
    bans: tuple[Ban, ...]


class Bans:
    """Bans that last as long as the process."""

    def __init__(self) -> None:
        self.all: dict[Network, Ban] = {}
        """Replaced whenever it changes."""
        self.files: list[StoredFile] = []

    def against(self, address: Address) -> Ban | None:
        return next((ban for network, ban in self.all.items() if address in network), None)

    def reason_against(self, address: Address) -> str | None:
        """What to tell a player at this address, if it is banned."""
        if ban := self.against(address):
            return "you are banned from this server" + (f": {ban.reason}" if ban.reason else "")
        return None

    async def change(self, network: Network, ban: Ban | None) -> TuxarenaError | None:
        """Set a ban, or lift it. That holds at once. Gives the reason if it is not stored yet."""
        self.all = _changed(self.all, network, ban)
        return None

    async def refresh(self) -> None:
        """Take up what other servers have changed."""

    async def close(self) -> None:
        pass


class StoredBans(Bans):
    """Bans in a file, which other servers may share."""

    def __init__(self, path: Path, timings: Timings) -> None:
        """Raises a TuxarenaError."""
        self.file = StoredFile(path)
        self.files = [self.file]
        self._timings = timings
        self._flusher = Flusher(path, self.file.flush, timings.retry_seconds)
        self._refreshing: asyncio.Task[None] | None = None
        self._reader = Worker()
        self._changes = 0
        self._mtimes = mtimes_of([path])
        text = self.file.read()
        self.all = self._parsed(text)
        if self.all:
            log.info("keeping out the addresses in %s", path)
        elif text is not None and not text.strip():
            log.warning("%s is empty, so nobody is banned", path)

    async def change(self, network: Network, ban: Ban | None) -> TuxarenaError | None:
        await super().change(network, ban)
        self._changes += 1
        self.file.stage(partial(self._edit, network, ban))
        return await self._flusher.start()

    async def refresh(self) -> None:
        """If the disk is slow, the bans that are known must do."""
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._read_if_changed())
        await asyncio.wait([self._refreshing], timeout=self._timings.bans_seconds)

    async def close(self) -> None:
        await self._flusher.finish()

    async def _read_if_changed(self) -> None:
        changes = self._changes
        mtimes = await self._reader.run(lambda: mtimes_of([self.file.path]))
        if mtimes == self._mtimes:
            return
        try:
            bans = await self._reader.run(lambda: self._parsed(self.file.read()))
        except TuxarenaError as error:
            log.error("the bans stay as they were: %s", error)
            bans = self.all
        if changes == self._changes:  # Or else what was read may be out of date already.
            self.all, self._mtimes = bans, mtimes

    def _edit(self, network: Network, ban: Ban | None, text: str | None) -> str:
        bans = _changed(self._parsed(text), network, ban)
        return encode_stored(BanList(tuple(bans.values()), version=BANS_VERSION))

    def _parsed(self, text: str | None) -> dict[Network, Ban]:
        if not text or not text.strip():
            return {}
        stored = decode_stored(text, self.file.path, BanList, BANS_VERSION, "a list of bans")
        try:
            return {ip_network(ban.address, False): ban for ban in stored.bans}
        except ValueError as error:
            raise TuxarenaError(f"{self.file.path}: {error}; repair it or move it away") from error


def _changed(bans: dict[Network, Ban], network: Network, ban: Ban | None) -> dict[Network, Ban]:
    others = {banned: each for banned, each in bans.items() if banned != network}
    return {**others, network: ban} if ban else others
