"""Who a client says that it is, each time that it asks for a seat."""

import asyncio

from msgspec.structs import replace

from tuxarena.link.address import Address
from tuxarena.link.joining import JoinedSocket, take_seat
from tuxarena.link.keyring import Keyring
from tuxarena.protocol.messages import Hello


class Identity:
    """A `hello`, with the key of the server that was first asked.

    That key goes wherever the server sends us. Another node's own key is neither used nor set, or a
    server could come to know it by redirecting there.

    Without a keyring no key is sent back, since a server would then tie the name and its saved
    inventory to a key that is about to be lost.
    """

    def __init__(self, server: Address, hello: Hello, keyring: Keyring | None, slot: str) -> None:
        self.server = server
        self._hello, self._keyring, self._slot = hello, keyring, slot

    async def load_key(self) -> None:
        if self._keyring and not self._hello.key:
            key = await asyncio.to_thread(self._keyring.key_for, self.server, self._slot)
            self._hello = replace(self._hello, key=key)

    async def take_seat(self, address: Address, resume: str | None = None) -> JoinedSocket:
        hello = replace(self._hello, resume=resume) if resume else self._hello
        return await take_seat(address, hello, takes_keys=self._keyring is not None)

    async def keep_key(self, seat: JoinedSocket) -> None:
        """Raises a TuxarenaError if it cannot be saved, and goes on using it all the same."""
        if self._keyring and seat.welcome.key:
            self._hello = replace(self._hello, key=seat.welcome.key)
            await asyncio.to_thread(self._keyring.keep, self.server, seat.welcome.key, self._slot)
