"""Who is in a room. A seat outlives a connection that was lost, for a grace period."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tuxarena.host.access.addresses import Address
from tuxarena.host.access.rate_limits import TokenBucket
from tuxarena.host.community.identities import Identity
from tuxarena.host.limits import MAX_SPECTATORS, Timings
from tuxarena.host.logs import RoomLog
from tuxarena.host.net.stream import Traffic
from tuxarena.host.net.transcoding import to_json
from tuxarena.host.net.websocket import LOST, Listener, WebSocket
from tuxarena.host.rooms.names import name_for_person
from tuxarena.matches.match import Match
from tuxarena.matches.roster import Member
from tuxarena.names import find_name
from tuxarena.protocol.codec import encode, encode_json
from tuxarena.protocol.messages import PROTOCOL, Hello, Message, Notice, PlayerId, Welcome

LISTS = 10, 30
"""How many lists, of maps or standings, a seat may ask for at once, and then in a minute."""

Batch = tuple[WebSocket, list[bytes]]


@dataclass(slots=True, eq=False)
class Seat:
    """A member of a match, as the server knows them: with an address, and perhaps a connection."""

    member: Member
    address: Address
    bot: bool
    asked_name: str
    """Before it was made unique."""
    identity: Identity
    token: str = field(default_factory=secrets.token_urlsafe, repr=False)
    connection: WebSocket | None = None
    """None while the seat is being held."""
    held_seconds: float = 0.0
    chat: TokenBucket | None = None
    lists: TokenBucket = field(default_factory=lambda: TokenBucket(*LISTS))
    muted: bool = False
    alias: str = ""
    """The name of a muted player, if that is what it asked for."""
    moderator: bool = False

    @property
    def id(self) -> PlayerId:
        return self.member.id

    @property
    def name(self) -> str:
        return self.member.name

    def refuse(self, message: str, code: str = "refused") -> None:
        if self.connection:
            self.connection.refuse(code, message)

    def send(self, message: Message) -> None:
        """Send at once what is no part of the match, and so of no recording."""
        if self.connection:
            self.connection.send([encode(message)])

    def tell(self, text: str) -> None:
        self.send(Notice(text, "server"))

    def disconnect(self, code: str, message: str) -> None:
        """End its connection, which is not to report back."""
        connection, self.connection = self.connection, None
        if connection:
            connection.listener = None
            connection.dismiss(code, message)


class Seating:
    """Keeps a match's members, their seats and their connections in step."""

    def __init__(
        self,
        room: str,
        match: Match,
        capacity: int,
        listen: Callable[[Seat], Listener],
        log: RoomLog,
    ) -> None:
        self.bots: list[Seat] = []
        self._room = room
        self._match = match
        self.capacity = capacity
        self._listen = listen
        self._log = log
        self._by_token: dict[str, Seat] = {}

    def __iter__(self) -> Iterator[Seat]:
        return iter(list(self._by_token.values()))

    def __contains__(self, seat: Seat) -> bool:
        return seat.token in self._by_token

    @property
    def people(self) -> int:
        """Players and spectators who are not the server's bots, connected or not."""
        return len(self._by_token) - len(self.bots)

    @property
    def players(self) -> int:
        return len(self._match.roster.players)

    @property
    def spectators(self) -> int:
        return len(self._by_token) - self.players

    @property
    def left_by_people(self) -> int:
        """The seats that are free or have a bot in them."""
        return max(0, self.capacity - self.players + len(self.bots))

    def has_space(self, spectator: bool) -> bool:
        return self.spectators < MAX_SPECTATORS if spectator else self.left_by_people > 0

    def with_token(self, token: str) -> Seat | None:
        return self._by_token.get(token)

    def with_key(self, hello: Hello) -> list[Seat]:
        """The seats that its key has, of the kind that it asks for."""
        own = (seat for seat in self if seat.identity.has_key(hello.key))
        return [seat for seat in own if seat.member.spectator == bool(hello.spectate)]

    def named(self, name: str) -> Seat | None:
        by_name = {seat.name: seat for seat in self}
        found = find_name(name, by_name)
        return None if found is None else by_name[found]

    def announce(self, text: str) -> None:
        self._match.announce(text)

    def add(
        self, connection: WebSocket, identity: Identity, hello: Hello, address: Address, bot: bool
    ) -> Seat:
        """Seat a newcomer for whom there is space, if need be in the place of a bot."""
        while not hello.spectate and self.players >= self.capacity:
            self.remove(self.bots[-1], "dismissed", "a person needs the seat")
        if any(other.identity.hash == identity.hash for other in self):
            identity.take_second_seat()
        member = self._match.join(
            identity.name, hello.character, bool(hello.spectate), bot, identity.owner
        )
        seat = Seat(
            member, address, bot, identity.name if bot else name_for_person(hello.name), identity
        )
        self._by_token[seat.token] = seat
        if bot:
            self.bots.append(seat)
        self._attach(seat, connection)
        self._tell_others(seat, "is watching" if member.spectator else "joined", f"from {address}")
        return seat

    def resume(self, seat: Seat, connection: WebSocket, address: Address) -> None:
        """Give a seat to a new connection, whether or not the old one is known to be dead."""
        seat.disconnect("replaced", "your seat was taken over by a newer connection")
        seat.address = address
        self._match.reconnect(seat.id)
        self._attach(seat, connection)
        self._tell_others(seat, "is back", f"from {address}")

    def disconnected(self, seat: Seat, reason: str) -> None:
        seat.connection = None
        if reason in LOST and not seat.bot:
            seat.held_seconds = 0.0
            self._match.disconnect(seat.id)
            self._tell_others(seat, "lost the connection", f"({reason})")
        else:
            self._vacate(seat, reason)

    def remove(self, seat: Seat, code: str, message: str) -> None:
        seat.disconnect(code, message)
        self._vacate(seat, code)

    def dismiss_all(self, code: str, message: str) -> None:
        """Empty the room without troubling the match, which is over or has failed."""
        for seat in self:
            seat.disconnect(code, message)
        self._by_token.clear()
        self.bots.clear()

    def age(self, seconds: float) -> None:
        for seat in self:
            if seat.connection is None:
                seat.held_seconds += seconds

    def expire(self, timings: Timings) -> None:
        """Free the seats that have been held too long."""
        longest = timings.grace_seconds + timings.check_seconds
        for seat in self:
            if seat.connection is None and seat.held_seconds > longest:
                self._vacate(seat, "did not come back")

    def batches(self, traffic: Traffic) -> list[Batch]:
        """Each connection's messages and frame, in its encoding, for one write.

        All are made before any is sent, since a system call between two frames would empty the
        processor's caches.
        """
        match, batches = self._match, []
        for seat in list(self._by_token.values()):
            member, connection = seat.member, seat.connection
            messages = (
                [message.data for message in match.collect(member.id)] if member.outbox else []
            )
            if connection is None:
                continue
            messages = connection.transcoded(messages)
            if connection.stream.congested:
                # The frame is left with the match, so the next one sent is the newest.
                traffic.frames_dropped += member.seen_revision != match.game.revision
            elif frame := self._json_frame(member) if connection.json else match.frame(member.id):
                messages.append(frame)
            if messages:
                batches.append((connection, messages))
        return batches

    def _json_frame(self, member: Member) -> bytes | None:
        frame = self._match.frame_or_fields(member.id)
        if frame is None:
            return None
        return to_json(frame) if isinstance(frame, bytes) else encode_json(frame)

    def _attach(self, seat: Seat, connection: WebSocket) -> None:
        match = self._match
        seat.connection, connection.listener = connection, self._listen(seat)
        welcome = Welcome(
            protocol=PROTOCOL,
            you=seat.id,
            name=seat.name,
            room=self._room,
            game=match.level.game,
            tick_rate=match.setup.settings.tick_rate,
            resume=seat.token,
            spectator=seat.member.spectator,
            key=seat.identity.key,
        )
        connection.send([encode(welcome)] + [message.data for message in match.collect(seat.id)])

    def _vacate(self, seat: Seat, reason: str) -> None:
        del self._by_token[seat.token]
        if seat.bot:
            self.bots.remove(seat)
        self._match.leave(seat.id)
        self._tell_others(seat, "left", "" if reason == "left" else f"({reason})")

    def _tell_others(self, seat: Seat, deed: str, detail: str) -> None:
        self._log.info("%s", f"{seat.name} {deed} {detail}".rstrip())
        self._match.announce(f"{seat.name} {deed}.")
        if seat in self:
            seat.member.outbox.pop()
