"""A node's rooms: opening them on demand, finding a newcomer one, and closing the spare."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import PackedLevel
from tuxarena.host.access.addresses import Address
from tuxarena.host.cluster.directory import Directory, DirectoryDownError
from tuxarena.host.errors import RefusalError
from tuxarena.host.logs import log
from tuxarena.host.rooms.listings import open_listing, unopened_listing
from tuxarena.host.rooms.pacing import Pace, tick_rooms
from tuxarena.host.rooms.room import Room
from tuxarena.host.rooms.seats import Seat
from tuxarena.host.rooms.services import Services
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.host.storage.saves import SaveFile
from tuxarena.protocol.messages import Hello
from tuxarena.protocol.rooms import RoomListing
from tuxarena.text import quoted, suggestion

SHUTDOWN = "shutdown", "the server is shutting down"
DRAINING = "draining", "the server is about to shut down, and takes no new players"


class Lobby:
    """Holds every room that is open on this node, and the specs of those that can be."""

    def __init__(
        self, specs: dict[str, RoomSpec], services: Services, directory: Directory, url: str
    ) -> None:
        self.specs = specs
        self.removed: dict[str, RoomSpec] = {}
        """Those that a reload took away. Their rooms take nobody new, and close once empty."""
        self.services = services
        self.directory = directory
        self.url = url
        """How other machines reach this node."""
        self.rooms: dict[str, Room] = {}
        self.draining = False
        self._visited = False
        self._opening: dict[str, asyncio.Task[Room | RefusalError]] = {}
        self._closing: dict[asyncio.Task[None], Room] = {}

    @property
    def default_spec(self) -> RoomSpec:
        return next(iter(self.specs.values()))

    @property
    def people(self) -> int:
        return sum(room.seating.people for room in self.rooms.values())

    @property
    def seats(self) -> Iterator[Seat]:
        return (seat for room in self.rooms.values() for seat in room.seating)

    @property
    def save_files(self) -> list[SaveFile]:
        specs = (*self.specs.values(), *self.removed.values())
        return [spec.save_file for spec in specs if spec.save_file]

    @property
    def visited(self) -> bool:
        return self._visited or any(room.visited for room in self.rooms.values())

    # Finding a room

    def spec_of(self, name: str) -> RoomSpec | None:
        """The spec of a declared room, or of one of its copies."""
        spec = self.specs.get(name.partition(".")[0])
        return spec if spec and name in spec.room_names else None

    def specs_for(self, name: str) -> list[RoomSpec]:
        """Where somebody who asks for this room may be put. No name is any without a password."""
        if name:
            spec = self.spec_of(name)
            return [spec] if spec else []
        specs = [spec for spec in self.specs.values() if not spec.closed]
        return [spec for spec in specs if not spec.config.password] or specs[:1]

    async def find_space(
        self, name: str, specs: Sequence[RoomSpec], spectator: bool
    ) -> Room | RoomListing:
        """A room here that has space, or one on another node. Raises RefusalError."""
        refusal = RefusalError("room_full", "the room is full" if name else "every room is full")
        for spec, candidate in _candidates(name, specs, spectator):
            try:
                place = await self.reach(candidate, spec)
            except DirectoryDownError as error:
                refusal = error
                continue
            if isinstance(place, Room):
                if place.seating.has_space(spectator):
                    await place.idle()
                if place.seating.has_space(spectator):
                    return place
            # An entry may be stale, so the owner of a room that was asked for has the last word.
            elif place.has_seat or spectator or candidate == name:
                return place
        raise refusal

    async def reach(self, name: str, spec: RoomSpec) -> Room | RoomListing:
        """A room, opened here unless another node has it. Raises RefusalError."""
        if (room := self.rooms.get(name)) and not room.name_lost:
            return room
        self._check_open(spec)
        ours = self._unopened_listing(name, spec)
        owner = await self.directory.claim(ours)
        if owner.url != ours.url:
            return owner
        # Others may have asked, and much else happened, while the directory was thinking.
        self._check_open(spec)
        room = self.rooms.get(name) or await self._opened(name, spec)
        room.name_lost = False
        return room

    async def elsewhere(self, name: str) -> RoomListing | None:
        """The room of that name on another node. Raises RefusalError."""
        entry = await self.directory.find(name) if name else None
        return entry if entry and entry.url != self._url_of(name) else None

    def no_such_room(self, name: str) -> RefusalError:
        if not name:
            return RefusalError("no_such_room", "no room is open")
        hint = suggestion(name, self.specs)
        return RefusalError("no_such_room", f"there is no room called {quoted(name)}{hint}")

    def seat_with(self, token: str) -> tuple[Room, Seat] | None:
        seats = ((room, room.seating.with_token(token)) for room in self.rooms.values())
        return next(((room, seat) for room, seat in seats if seat), None)

    def seats_with_key(self, hello: Hello, name: str, specs: Sequence[RoomSpec]) -> list[Seat]:
        """Those that a hello's key has, in the rooms that it may join."""
        rooms = (room for room in self.rooms.values() if any(room.spec is s for s in specs))
        asked_for = (room for room in rooms if name in ("", room.name, room.spec.name))
        return [seat for room in asked_for for seat in room.seating.with_key(hello)]

    def levels(self) -> Iterator[PackedLevel]:
        """Those that rooms are on, then those that they will open on, then those they have left."""
        yield from (room.level.packed for room in self.rooms.values())
        yield from (spec.level.packed for spec in self.specs.values())
        yield from self.services.recent_levels

    async def all_opened(self) -> None:
        """Wait until no room is being opened from its spec."""
        while self._opening:
            await asyncio.wait(self._opening.values())

    def _takes_newcomers(self, room: Room) -> bool:
        return not room.name_lost and self.spec_of(room.name) is room.spec

    def _check_open(self, spec: RoomSpec) -> None:
        if self.draining:
            raise RefusalError(*DRAINING)
        if spec.closed:
            raise RefusalError("room_closed", f"the room {quoted(spec.name)} is closed")

    async def _opened(self, name: str, spec: RoomSpec) -> Room:
        """All who ask for a room while it opens wait for the same one."""
        if name not in self._opening:
            self._opening[name] = asyncio.create_task(self._open(name, spec))
        outcome = await asyncio.shield(self._opening[name])
        if isinstance(outcome, RefusalError):
            raise outcome
        return outcome

    async def _open(self, name: str, spec: RoomSpec) -> Room | RefusalError:
        try:
            # The last room of this name may have yet to hand in its save.
            for old in [room for room in self._closing.values() if room.name == name]:
                await old.idle()
            tick_rate = self.services.config.tick_rate
            match = await self.services.reads.run(lambda: spec.new_match(tick_rate))
            self._check_open(spec)
        except (TuxarenaError, OSError) as error:
            if spec.save_file:
                spec.save_file.give_up()
            await self.directory.release([self._unopened_listing(name, spec)])
            if isinstance(error, RefusalError):
                return error
            log.error("cannot open room %s: %s", name, error)
            return RefusalError("unavailable", "the room cannot be opened just now")
        finally:
            del self._opening[name]
        room = self.rooms[name] = Room(name, spec, match, self.services, self._closed)
        return room

    # Listing

    def listings(self) -> list[RoomListing]:
        """The rooms that are open here."""
        return [self.listing_of(room) for room in self.rooms.values()]

    def paces(self) -> dict[str, Pace]:
        return {name: room.pace for name, room in self.rooms.items()}

    async def all_listings(self, url: str, unopened: bool) -> list[RoomListing]:
        """Every node's rooms. This node's are given under `url`."""
        shared = await self.directory.entries()
        others = {entry.name: entry for entry in shared if entry.url != self._url_of(entry.name)}
        specs = (spec for spec in self.specs.values() if unopened and not spec.closed)
        ours = {p.name: self._unopened_listing(p.name, p) for p in specs if p.name not in others}
        ours |= {
            room.name: self.listing_of(room)
            for room in self.rooms.values()
            if self._takes_newcomers(room)
        }
        here = (replace(entry, url=f"{url}/{entry.name}") for entry in ours.values())
        return [*here, *(entry for entry in others.values() if entry.name not in ours)]

    def listing_of(self, room: Room) -> RoomListing:
        return open_listing(room, self._url_of(room.name))

    def _unopened_listing(self, name: str, spec: RoomSpec) -> RoomListing:
        return unopened_listing(name, spec, self._url_of(name))

    def _url_of(self, name: str) -> str:
        return f"{self.url}/{name}"

    # Time

    def tick(self, next_due: float) -> bool:
        """Tick the rooms that have people in them, and tell whether there were any."""
        if awake := [room for room in self.rooms.values() if room.awake]:
            period = 1 / self.services.config.tick_rate
            tick_rooms(awake, period, next_due, bool(self.services.reads.running))
        return bool(awake)

    def check_timeouts(self, seconds: float) -> None:
        for room in list(self.rooms.values()):
            room.check_timeouts(seconds)
            idle = room.empty_seconds > self.services.timings.spare_room_seconds
            spare = idle and room.name != room.spec.name
            if not room.awake and (
                spare or room.needs_reopening or not self._takes_newcomers(room) or self.draining
            ):
                room.close("dismissed", "the room is empty")

    def remove_banned(self, reason_against: Callable[[Address], str | None]) -> None:
        for room in list(self.rooms.values()):
            for seat in room.seating:
                if not seat.bot and (reason := reason_against(seat.address)):
                    room.remove(seat, "banned", reason)

    def apply_authority(self) -> None:
        """Bring every seat in line with the roles and the sanctions on players."""
        authority = self.services.community.authority
        for room in list(self.rooms.values()):
            for seat in room.seating:
                room.memory.apply_authority(seat)
                if not seat.bot and (reason := authority.why_banned(seat.identity, seat.name)):
                    room.remove(seat, "banned", reason)

    async def renew(self) -> None:
        """Keep this node's rooms in the directory."""
        rooms = list(self.rooms.values())
        with suppress(DirectoryDownError):
            taken = await self.directory.renew([self.listing_of(room) for room in rooms])
            for room in rooms:
                if room.name in taken and not room.name_lost:
                    room.log.warning("another node has this room's name; it closes once empty")
                room.name_lost = room.name in taken

    # Closing

    def close_rooms(self) -> None:
        self.draining = True
        for room in list(self.rooms.values()):
            room.close(*SHUTDOWN)

    async def finish(self) -> None:
        """Wait for the closed rooms' recordings, and leave the directory."""
        await asyncio.gather(*self._closing)
        await self.directory.close()

    async def close_saves(self) -> None:
        await asyncio.gather(*(room.idle() for room in self._closing.values()))
        await asyncio.gather(*(save_file.close() for save_file in self.save_files))

    def _closed(self, room: Room) -> None:
        async def clear_up() -> None:
            await self.directory.release([self._unopened_listing(room.name, room.spec)])
            await room.finished()

        self._visited |= room.visited
        del self.rooms[room.name]
        task = asyncio.create_task(clear_up())
        self._closing[task] = room
        task.add_done_callback(self._closing.pop)


def _candidates(
    name: str, specs: Sequence[RoomSpec], spectator: bool
) -> Iterator[tuple[RoomSpec, str]]:
    """Only ever on to later copies, so that nodes cannot send a client round in circles."""
    for spec in specs:
        names = spec.room_names
        names = names[names.index(name) :] if name else names
        yield from ((spec, each) for each in (names[:1] if spectator else names))
