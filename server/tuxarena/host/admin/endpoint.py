"""Checks an administrator's token, and answers their order."""

from tuxarena.errors import TuxarenaError
from tuxarena.host.access.addresses import Address
from tuxarena.host.access.bans import Bans
from tuxarena.host.access.lockout import Lockout
from tuxarena.host.admin.commands import Commands, for_the_log
from tuxarena.host.admin.messages import TOKEN_VARIABLE, Order
from tuxarena.host.admin.target import Target
from tuxarena.host.errors import RefusalError
from tuxarena.host.live.config import LiveConfig
from tuxarena.host.logs import log, room_log
from tuxarena.host.net.websocket import WebSocket
from tuxarena.host.rooms.lobby import Lobby
from tuxarena.protocol.codec import convert, encode, unpack
from tuxarena.text import LONGEST_QUOTATION, printable

TOKEN_TRIES = 5
TOKEN_TRIES_PER_MINUTE = 1


class AdminEndpoint:
    def __init__(self, lobby: Lobby, bans: Bans, live: LiveConfig, token: str | None) -> None:
        self._lobby = lobby
        self._bans = bans
        self._live = live
        self._token = token
        self._lockout = Lockout(TOKEN_TRIES, TOKEN_TRIES_PER_MINUTE)

    async def serve(self, connection: WebSocket, address: Address, data: bytes) -> None:
        """Raises RefusalError or ProtocolError."""
        if not self._token:
            raise RefusalError("no_admin", f"the server was started without {TOKEN_VARIABLE}")
        order = convert(unpack(data), {"admin": Order})
        assert isinstance(order, Order)
        if not self._lockout.accepts(address, order.token, printable(self._token)):
            raise RefusalError("bad_token", "that is not this server's admin token")
        where = room_log(order.room[:LONGEST_QUOTATION]) if order.room else log
        where.info("admin at %s: %s", address, for_the_log(order.words))
        try:
            commands = Commands(Target(self._lobby, order.room), self._bans, self._live)
            answer = await commands.run(order.words)
        except RefusalError:
            raise
        except (TuxarenaError, OSError) as error:
            raise RefusalError("failed", str(error)) from error
        connection.close(encode(answer), "answered")
