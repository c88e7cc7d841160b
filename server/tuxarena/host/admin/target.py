"""Finding the room or the person that a command is about."""

import asyncio
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tuxarena.errors import TuxarenaError
from tuxarena.host.access.addresses import address_group
from tuxarena.host.admin.messages import USAGE
from tuxarena.host.errors import RefusalError
from tuxarena.host.rooms.lobby import Lobby
from tuxarena.host.rooms.room import Room
from tuxarena.host.rooms.seats import Seat
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.host.storage.records import KeyHash, UnavailableError
from tuxarena.protocol.rooms import RoomListing
from tuxarena.text import quoted, suggestion


class Person(NamedTuple):
    name: str
    keys: frozenset[KeyHash]
    address: str
    certain: bool
    """The keys are this person's own, and not those of all who ever typed the name."""
    server_bot: bool = False

    @classmethod
    def of(cls, seat: Seat) -> "Person":
        keys = frozenset([seat.identity.hash])
        return cls(seat.name, keys, address_group(seat.address), True, seat.bot)


@dataclass(frozen=True, slots=True)
class Target:
    """Each method raises a TuxarenaError if there is no such thing on this node."""

    lobby: Lobby
    room_name: str
    """Empty for the whole node, or its only room."""
    moderator: Seat | None = None
    """Who gives the order, unless the administrator does."""

    async def room(self) -> Room:
        lobby = self.lobby
        name = self._one_name()
        spec = lobby.spec_of(name)
        if spec is None and name in lobby.rooms:  # A reload took it away, and it has yet to empty.
            return lobby.rooms[name]
        place = await (lobby.reach(name, spec) if spec else lobby.elsewhere(name))
        if isinstance(place, Room):
            return place
        raise on_another_node(place) if place else lobby.no_such_room(name)

    def spec(self) -> RoomSpec:
        """That of a declared room, which need not be open."""
        name = self._one_name()
        if spec := self.lobby.spec_of(name):
            return spec
        raise self.lobby.no_such_room(name)

    async def rooms(self) -> list[Room]:
        return [await self.room()] if self.room_name else list(self.lobby.rooms.values())

    async def seat(self, name: str) -> tuple[Room, Seat]:
        rooms = await self.rooms()
        found = [(room, seat) for room in rooms if (seat := _seat_in(room, name))]
        if not found:
            hint = suggestion(name, (seat.name for room in rooms for seat in room.seating))
            raise TuxarenaError(f"nobody here is called {quoted(name)}{hint}")
        if len(found) > 1:
            places = ", ".join(room.name for room, _ in found)
            raise TuxarenaError(
                f"there is a {quoted(name)} in each of {places}; name one in the URL"
            )
        return found[0]

    async def person(self, name: str) -> Person:
        """Somebody in a seat, or else the last whom the database knows by that name.

        A moderator cannot ask by number, which would list those who play under a password.
        """
        store = self.lobby.services.community.store
        if store.name and not any(_seat_in(room, name) for room in await self.rooms()):
            known = await store.read(lambda tables: tables.players.find(name, not self.moderator))
            if known:
                return Person(known.name, known.keys, known.address, known.claimed)
        return Person.of((await self.seat(name))[1])

    def check_outranks(self, person: Person) -> None:
        moderators = self.lobby.services.community.authority.known.moderators
        if self.moderator and not person.keys.isdisjoint(moderators):
            raise TuxarenaError(
                f"{person.name} is a moderator, so only the administrator can do that"
            )

    async def take_effect(self, writings: Iterable[asyncio.Future[None]], done: str) -> None:
        """Apply a change of roles or sanctions to the seats, and wait for it to be stored."""
        self.lobby.apply_authority()
        store = self.lobby.services.community.store
        try:
            for writing in writings if store.name else ():
                await store.confirm(writing)
        except UnavailableError as failure:
            if not self.moderator:
                raise unstored(done, failure) from failure

    def _one_name(self) -> str:
        specs = self.lobby.specs
        if not self.room_name and len(specs) > 1:
            raise RefusalError("bad_usage", f"name a room in the URL: {', '.join(specs)}")
        return self.room_name or self.lobby.default_spec.name


def bad_usage(command: str) -> RefusalError:
    return RefusalError("bad_usage", f"usage: {command} {USAGE[command][0]}".rstrip())


def unstored(done: str, failure: TuxarenaError) -> TuxarenaError:
    return TuxarenaError(f"{done} for now, but {failure}; the server keeps trying to store it")


def on_another_node(entry: RoomListing) -> TuxarenaError:
    return TuxarenaError(f"{entry.name} is on another node; send the command to {entry.url}")


def _seat_in(room: Room, who: str) -> Seat | None:
    """A name may be hard to type, so `id:N` stands for it."""
    if not re.fullmatch(r"id:\d+", who):
        return room.seating.named(who)
    return next((seat for seat in room.seating if who == f"id:{seat.id}"), None)
