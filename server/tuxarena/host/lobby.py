"""A node's rooms: opening them on demand, finding a newcomer one, and closing the spare."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from tuxarena.errors import TuxarenaError
from tuxarena.formats.packs import Pack
from tuxarena.host.addresses import Address
from tuxarena.host.directory import Directory, DirectoryDownError, Entry
from tuxarena.host.logs import log
from tuxarena.host.pacing import Pace, tick_rooms
from tuxarena.host.plans import Plan
from tuxarena.host.refusals import RefusalError
from tuxarena.host.room import Room
from tuxarena.host.saves import SaveFile
from tuxarena.host.seats import Seat
from tuxarena.host.services import Services
from tuxarena.text import quoted, suggestion

SHUTDOWN = "shutdown", "the server is shutting down"
DRAINING = "draining", "the server is about to shut down, and takes no new players"


class Lobby:
    def __init__(
        self, plans: dict[str, Plan], services: Services, directory: Directory, url: str
    ) -> None:
        self.plans = plans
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
    def default_plan(self) -> Plan:
        return next(iter(self.plans.values()))

    @property
    def people(self) -> int:
        return sum(room.seating.people for room in self.rooms.values())

    @property
    def seats(self) -> Iterator[Seat]:
        return (seat for room in self.rooms.values() for seat in room.seating)

    @property
    def save_files(self) -> list[SaveFile]:
        return [plan.save_file for plan in self.plans.values() if plan.save_file]

    @property
    def visited(self) -> bool:
        return self._visited or any(room.visited for room in self.rooms.values())

    # Finding a room

    def plan_of(self, name: str) -> Plan | None:
        """The plan of a declared room, or of one of its copies."""
        plan = self.plans.get(name.partition(".")[0])
        return plan if plan and name in plan.room_names else None

    def plans_for(self, name: str) -> list[Plan]:
        """Where somebody who asks for this room may be put. No name is any without a password."""
        if name:
            plan = self.plan_of(name)
            return [plan] if plan else []
        plans = [plan for plan in self.plans.values() if not plan.closed]
        return [plan for plan in plans if not plan.config.password] or plans[:1]

    async def find_space(self, name: str, plans: Sequence[Plan], spectator: bool) -> Room | Entry:
        """A room here that has space, or one on another node. Raises RefusalError."""
        refusal = RefusalError("room_full", "the room is full" if name else "every room is full")
        for plan, candidate in _candidates(name, plans, spectator):
            try:
                place = await self.reach(candidate, plan)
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

    async def reach(self, name: str, plan: Plan) -> Room | Entry:
        """A room, opened here unless another node has it. Raises RefusalError."""
        if (room := self.rooms.get(name)) and not room.disowned:
            return room
        self._check_open(plan)
        ours = self._planned_entry(name, plan)
        owner = await self.directory.claim(ours)
        if owner.url != ours.url:
            return owner
        # Others may have asked, and much else happened, while the directory was thinking.
        self._check_open(plan)
        room = self.rooms.get(name) or await self._opened(name, plan)
        room.disowned = False
        return room

    async def elsewhere(self, name: str) -> Entry | None:
        """The room of that name on another node. Raises RefusalError."""
        entry = await self.directory.find(name) if name else None
        return entry if entry and entry.url != self._url_of(name) else None

    def no_such_room(self, name: str) -> RefusalError:
        if not name:
            return RefusalError("no_such_room", "no room is open")
        hint = suggestion(name, self.plans)
        return RefusalError("no_such_room", f"there is no room called {quoted(name)}{hint}")

    def seat_with(self, token: str) -> tuple[Room, Seat] | None:
        seats = ((room, room.seating.with_token(token)) for room in self.rooms.values())
        return next(((room, seat) for room, seat in seats if seat), None)

    def pack(self, sha256: str) -> Pack | None:
        in_use = (room.level.pack for room in self.rooms.values())
        packs = (*in_use, *self.services.recent_packs)
        return next((pack for pack in packs if pack.sha256 == sha256), None)

    def _check_open(self, plan: Plan) -> None:
        if self.draining:
            raise RefusalError(*DRAINING)
        if plan.closed:
            raise RefusalError("room_closed", f"the room {quoted(plan.name)} is closed")

    async def _opened(self, name: str, plan: Plan) -> Room:
        """All who ask for a room while it opens wait for the same one."""
        if name not in self._opening:
            self._opening[name] = asyncio.create_task(self._open(name, plan))
        outcome = await asyncio.shield(self._opening[name])
        if isinstance(outcome, RefusalError):
            raise outcome
        return outcome

    async def _open(self, name: str, plan: Plan) -> Room | RefusalError:
        try:
            # The last room of this name may have yet to hand in its save.
            for old in [room for room in self._closing.values() if room.name == name]:
                await old.idle()
            tick_rate = self.services.config.tick_rate
            match = await self.services.reads.run(lambda: plan.new_match(tick_rate))
            self._check_open(plan)
        except (TuxarenaError, OSError) as error:
            if plan.save_file:
                plan.save_file.give_up()
            await self.directory.release([self._planned_entry(name, plan)])
            if isinstance(error, RefusalError):
                return error
            log.error("cannot open room %s: %s", name, error)
            return RefusalError("unavailable", "the room cannot be opened just now")
        finally:
            del self._opening[name]
        room = self.rooms[name] = Room(name, plan, match, self.services, self._closed)
        return room

    # Listing

    def entries(self) -> list[Entry]:
        """The rooms that are open here."""
        return [self.entry_of(room) for room in self.rooms.values()]

    def paces(self) -> dict[str, Pace]:
        return {name: room.pace for name, room in self.rooms.items()}

    async def listing(self, url: str, unopened: bool) -> list[Entry]:
        """Every node's rooms. This node's are given under `url`."""
        shared = await self.directory.entries()
        others = {entry.name: entry for entry in shared if entry.url != self._url_of(entry.name)}
        plans = (plan for plan in self.plans.values() if unopened and not plan.closed)
        ours = {p.name: self._planned_entry(p.name, p) for p in plans if p.name not in others}
        ours |= {
            room.name: self.entry_of(room) for room in self.rooms.values() if not room.disowned
        }
        here = (replace(entry, url=f"{url}/{entry.name}") for entry in ours.values())
        return [*here, *(entry for entry in others.values() if entry.name not in ours)]

    def entry_of(self, room: Room) -> Entry:
        level, seating = room.level, room.seating
        return replace(
            self._planned_entry(room.name, room.plan),
            map=level.map,
            mode=level.mode,
            players=seating.players,
            bots=len(seating.bots),
            spectators=seating.spectators,
        )

    def _planned_entry(self, name: str, plan: Plan) -> Entry:
        return Entry(
            name=name,
            game=plan.level.game,
            map=plan.level.map,
            mode=plan.level.mode,
            capacity=plan.config.capacity,
            url=self._url_of(name),
            locked=bool(plan.config.password),
        )

    def _url_of(self, name: str) -> str:
        return f"{self.url}/{name}"

    # Time

    def tick(self, next_due: float) -> bool:
        """Tick the rooms that have people in them, and tell whether there were any."""
        if awake := [room for room in self.rooms.values() if room.awake]:
            period = 1 / self.services.config.tick_rate
            tick_rooms(awake, period, next_due, bool(self.services.reads.running))
        return bool(awake)

    def patrol(self, seconds: float) -> None:
        for room in list(self.rooms.values()):
            room.patrol(seconds)
            idle = room.empty_seconds > self.services.timings.spare_room_seconds
            spare = idle and room.name != room.plan.name
            if not room.awake and (spare or room.spent or room.disowned or self.draining):
                room.close("dismissed", "the room is empty")

    def remove_banned(self, reason_against: Callable[[Address], str | None]) -> None:
        for room in list(self.rooms.values()):
            for seat in room.seating:
                if not seat.bot and (reason := reason_against(seat.address)):
                    room.remove(seat, "banned", reason)

    async def renew(self) -> None:
        """Keep this node's rooms in the directory."""
        rooms = list(self.rooms.values())
        with suppress(DirectoryDownError):
            taken = await self.directory.renew([self.entry_of(room) for room in rooms])
            for room in rooms:
                if room.name in taken and not room.disowned:
                    room.log.warning("another node has this room's name; it closes once empty")
                room.disowned = room.name in taken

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
            await self.directory.release([self._planned_entry(room.name, room.plan)])
            await room.finished()

        self._visited |= room.visited
        del self.rooms[room.name]
        task = asyncio.create_task(clear_up())
        self._closing[task] = room
        task.add_done_callback(self._closing.pop)


def _candidates(name: str, plans: Sequence[Plan], spectator: bool) -> Iterator[tuple[Plan, str]]:
    """Only ever on to later copies, so that nodes cannot send a client round in circles."""
    for plan in plans:
        names = plan.room_names
        names = names[names.index(name) :] if name else names
        yield from ((plan, each) for each in (names[:1] if spectator else names))
