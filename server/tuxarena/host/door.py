"""From a client's `hello` to a seat, a redirect or a refusal."""

from collections.abc import Callable
from dataclasses import dataclass

from tuxarena.host.addresses import Address
from tuxarena.host.bans import Bans
from tuxarena.host.directory import Entry
from tuxarena.host.guards import Gate
from tuxarena.host.lobby import DRAINING, Lobby
from tuxarena.host.lockout import Lockout, same_secret
from tuxarena.host.plans import Plan
from tuxarena.host.refusals import RefusalError
from tuxarena.host.seats import Seat
from tuxarena.host.transport import Connection
from tuxarena.protocol.codec import decode_hello, encode
from tuxarena.protocol.messages import Hello, Redirect

PASSWORD_TRIES = 20
PASSWORD_TRIES_PER_MINUTE = 10


@dataclass(frozen=True, slots=True)
class Visitor:
    connection: Connection
    address: Address
    room: str
    """As asked for; empty for any."""
    over_the_cap: RefusalError | None = None


class Door:
    """Each way in raises RefusalError or ProtocolError to turn the visitor away."""

    def __init__(self, lobby: Lobby, gate: Gate, bans: Bans, wake: Callable[[], None]) -> None:
        self._lobby = lobby
        self._gate = gate
        self._bans = bans
        self._wake = wake
        self._passwords = Lockout(PASSWORD_TRIES, PASSWORD_TRIES_PER_MINUTE)

    async def greet(self, visitor: Visitor, data: bytes) -> None:
        hello = decode_hello(data)
        await self._bans.refresh()
        if reason := self._bans.reason_against(visitor.address):
            raise RefusalError("banned", reason)
        await (self._resume(visitor, hello.resume) if hello.resume else self._join(visitor, hello))
        self._wake()

    async def greet_bot(self, visitor: Visitor, data: bytes) -> None:
        """The way in for the server's own bots, and for nobody else."""
        hello, room = decode_hello(data), self._lobby.rooms.get(visitor.room)
        if room is None or not same_secret(hello.bot_token or "", room.crew.token):
            raise RefusalError("dismissed", "no room here has sent for this bot")
        await room.idle()
        if visitor.connection.open:
            room.admit_bot(visitor.connection, hello, visitor.address)

    async def _resume(self, visitor: Visitor, token: str) -> None:
        if found := self._lobby.seat_with(token):
            await found[0].idle()
        if found := self._lobby.seat_with(token):
            room, seat = found
            # At the cap, there is still room for a connection that replaces another.
            if visitor.over_the_cap and seat.connection is None:
                raise visitor.over_the_cap
            if visitor.connection.open:
                self._check_seats(visitor, besides=seat)
                room.resume(seat, visitor.connection, visitor.address)
        elif entry := await self._lobby.elsewhere(visitor.room):
            _redirect(visitor, entry)
        else:
            raise RefusalError("bad_resume", "your seat is no longer held; join afresh")

    async def _join(self, visitor: Visitor, hello: Hello) -> None:
        lobby = self._lobby
        if visitor.over_the_cap:
            raise visitor.over_the_cap
        if lobby.draining:
            raise RefusalError(*DRAINING)
        if plans := lobby.plans_for(visitor.room):
            self._check_password(plans[0], visitor, hello)
            place = await lobby.find_space(visitor.room, plans, bool(hello.spectate))
        elif entry := await lobby.elsewhere(visitor.room):
            place = entry
        else:
            raise lobby.no_such_room(visitor.room)
        if isinstance(place, Entry):
            _redirect(visitor, place)
        elif visitor.connection.open:
            self._check_seats(visitor)
            place.admit(visitor.connection, hello, visitor.address)

    def _check_seats(self, visitor: Visitor, besides: Seat | None = None) -> None:
        others = (seat for seat in self._lobby.seats if not seat.bot and seat is not besides)
        self._gate.check_seats(visitor.address, (seat.address for seat in others))

    def _check_password(self, plan: Plan, visitor: Visitor, hello: Hello) -> None:
        if not plan.config.password:
            return
        if not hello.password:
            raise RefusalError("bad_password", "this room needs a password")
        if not self._passwords.accepts(visitor.address, hello.password, plan.config.password):
            raise RefusalError("bad_password", "that is not this room's password")


def _redirect(visitor: Visitor, entry: Entry) -> None:
    visitor.connection.close(encode(Redirect(entry.url)), "redirected")
