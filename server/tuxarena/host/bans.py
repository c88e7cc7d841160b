"""The addresses that may not play, kept across restarts."""

import asyncio
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from msgspec import Struct

from tuxarena.errors import TuxarenaError
from tuxarena.host.addresses import Address
from tuxarena.host.stored import Stored, read_stored, write_stored

BANS_VERSION = 1

Network = IPv4Network | IPv6Network


class Ban(Struct, frozen=True):
    address: str
    """An address, or a network."""
    name: str = ""
    """Who was playing from it."""
    reason: str = ""


class BanList(Stored, frozen=True):
    bans: tuple[Ban, ...]


class Bans:
    """With no file, they last as long as the process."""

    def __init__(self, file: Path | None) -> None:
        self.file = file
        self.all: dict[Network, Ban] = {}
        self._changing = asyncio.Lock()
        self._read()

    def against(self, address: Address) -> Ban | None:
        return next((ban for network, ban in self.all.items() if address in network), None)

    async def change(self, network: Network, ban: Ban | None) -> None:
        """Set a ban, or lift it. Raises a TuxarenaError or OSError, and then nothing changed."""
        async with self._changing:
            await asyncio.to_thread(self._change, network, ban)

    def _change(self, network: Network, ban: Ban | None) -> None:
        self._read()  # Another server may share the file.
        bans = {banned: each for banned, each in self.all.items() if banned != network}
        if ban:
            bans[network] = ban
        if self.file:
            write_stored(self.file, BanList(tuple(bans.values()), version=BANS_VERSION))
        self.all = bans

    def _read(self) -> None:
        if self.file is None:
            return
        stored = read_stored(self.file, BanList, BANS_VERSION, "a list of bans")
        try:
            self.all = (
                {ip_network(ban.address, False): ban for ban in stored.bans} if stored else {}
            )
        except ValueError as error:
            raise TuxarenaError(f"{self.file}: {error}; mend it or move it away") from error
