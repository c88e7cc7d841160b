"""From a client's `hello` to a seat, a redirect or a refusal."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from tuxarena.host.access.addresses import Address
from tuxarena.host.access.bans import Bans
from tuxarena.host.access.lockout import Lockout, same_secret
from tuxarena.host.access.quotas import Quotas
from tuxarena.host.community.identities import Identity
from tuxarena.host.errors import RefusalError
from tuxarena.host.net.websocket import WebSocket
from tuxarena.host.rooms.lobby import DRAINING, Lobby
from tuxarena.host.rooms.names import name_for_person
from tuxarena.host.rooms.room import Room
from tuxarena.host.rooms.seats import Seat
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.protocol.codec import decode_hello, encode
from tuxarena.protocol.messages import Hello, Redirect
from tuxarena.protocol.rooms import RoomListing

PROBE_POLL_SECONDS = 0.02
PASSWORD_TRIES = 20
PASSWORD_TRIES_PER_MINUTE = 10


@dataclass(frozen=True, slots=True)
class Applicant:
    """A client that has yet to get a seat."""

    connection: WebSocket
    address: Address
    room: str
    """As asked for; empty for any."""
    over_the_cap: RefusalError | None = None


class Handshake:
    """Checks a `hello` against the bans, passwords and quotas, and finds its sender a room.

    Each way in raises RefusalError or ProtocolError to turn the applicant away.
    """

    def __init__(self, lobby: Lobby, quotas: Quotas, bans: Bans, wake: Callable[[], None]) -> None:
        self._lobby = lobby
        self._community = lobby.services.community
        self._quotas = quotas
        self._bans = bans
        self._wake = wake
        self._passwords = Lockout(PASSWORD_TRIES, PASSWORD_TRIES_PER_MINUTE)

    async def admit(self, applicant: Applicant, data: bytes) -> None:
        hello = decode_hello(data)
        await self._bans.refresh()
        self._check_bans(applicant)
        if hello.resume:
            await self._resume(applicant, hello, hello.resume)
        else:
            await self._join(applicant, hello)
        self._wake()

    async def admit_bot(self, applicant: Applicant, data: bytes) -> None:
        """The way in for the server's own bots, and for nobody else."""
        hello, room = decode_hello(data), self._lobby.rooms.get(applicant.room)
        if room is None or not same_secret(hello.bot_token or "", room.bot_pool.token):
            raise RefusalError("dismissed", "no room here started this bot")
        await room.idle()
        if applicant.connection.open:
            room.admit_bot(applicant.connection, hello, applicant.address)

    async def _resume(self, applicant: Applicant, hello: Hello, token: str) -> None:
        if found := self._lobby.seat_with(token):
            await found[0].idle()
        if found := self._lobby.seat_with(token):
            room, seat = found
            # At the cap, there is still room for a connection that replaces another.
            if applicant.over_the_cap and seat.connection is None:
                raise applicant.over_the_cap
            if applicant.connection.open:
                self._check_at_last(applicant, besides=seat)
                room.resume(seat, applicant.connection, hello, applicant.address)
        elif entry := await self._lobby.elsewhere(applicant.room):
            _redirect(applicant, entry)
        else:
            raise RefusalError("bad_resume", "your seat is no longer held; join again")

    async def _join(self, applicant: Applicant, hello: Hello) -> None:
        lobby = self._lobby
        if applicant.over_the_cap:
            raise applicant.over_the_cap
        if specs := lobby.specs_for(applicant.room):
            self._check_password(specs[0], applicant, hello)
            own = lobby.seats_with_key(hello, applicant.room, specs) if hello.key else []
            if seat := await self._abandoned(own):
                await self._resume(applicant, hello, seat.token)
                return
        if lobby.draining:
            raise RefusalError(*DRAINING)
        identity = await self._community.identify(hello, name_for_person(hello.name))
        self._check_sanctions(applicant, identity)
        place: Room | RoomListing | None
        if specs:
            place = await lobby.find_space(applicant.room, specs, bool(hello.spectate))
        elif not (place := await lobby.elsewhere(applicant.room)):
            raise lobby.no_such_room(applicant.room)
        if isinstance(place, RoomListing):
            _redirect(applicant, place, await self._community.identities.for_another_node(identity))
        elif applicant.connection.open:
            self._check_sanctions(applicant, identity)
            self._check_at_last(applicant)
            place.admit(applicant.connection, hello, applicant.address, identity)

    async def _abandoned(self, seats: list[Seat]) -> Seat | None:
        """One that is held, or whose client does not answer. Any other stays with its client."""
        pinged = [seat.connection for seat in seats if seat.connection]
        for connection in pinged:
            connection.ping()
        # As with every deadline, these are counted, so that a frozen server blames no client.
        for _ in range(round(self._lobby.services.timings.probe_seconds / PROBE_POLL_SECONDS)):
            if not any(connection.open and connection.pinged for connection in pinged):
                break
            await asyncio.sleep(PROBE_POLL_SECONDS)
        still_there = (seat for seat in seats if self._lobby.seat_with(seat.token))
        return next((s for s in still_there if s.connection is None or s.connection.pinged), None)

    def _check_sanctions(self, applicant: Applicant, identity: Identity) -> None:
        authority = self._community.authority
        reason = authority.why_banned(identity, identity.name)
        if reason := reason or authority.why_unwelcome(identity, applicant.address):
            raise RefusalError("banned", reason)

    def _check_bans(self, applicant: Applicant) -> None:
        if reason := self._bans.reason_against(applicant.address):
            raise RefusalError("banned", reason)

    def _check_at_last(self, applicant: Applicant, besides: Seat | None = None) -> None:
        """For the moment of taking a seat, since much can change while a room opens."""
        self._check_bans(applicant)
        others = (seat for seat in self._lobby.seats if not seat.bot and seat is not besides)
        self._quotas.check_seats(applicant.address, (seat.address for seat in others))

    def _check_password(self, spec: RoomSpec, applicant: Applicant, hello: Hello) -> None:
        if not spec.config.password:
            return
        if not hello.password:
            raise RefusalError("bad_password", "this room needs a password")
        if not self._passwords.accepts(applicant.address, hello.password, spec.config.password):
            raise RefusalError("bad_password", "that is not this room's password")


def _redirect(applicant: Applicant, entry: RoomListing, key: str | None = None) -> None:
    applicant.connection.close(encode(Redirect(entry.url, key)), "redirected")
