"""The commands that list, open and close rooms."""

from functools import partial

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import find_map
from tuxarena.host.admin.messages import Answer, AnswerTable
from tuxarena.host.admin.play import check_mode
from tuxarena.host.admin.target import Target, bad_usage, on_another_node
from tuxarena.host.config.model import RoomConfig, check_room_name
from tuxarena.host.rooms.games import GameReader
from tuxarena.host.rooms.room import Room
from tuxarena.host.rooms.seats import Seat
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.text import counted


class RoomCommands:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._lobby = target.lobby

    async def status(self) -> Answer:
        rooms = await self._target.rooms()
        entries = ((room, self._lobby.listing_of(room)) for room in rooms)
        overview = AnswerTable(
            "rooms",
            ("room", "map", "mode", "players", "capacity", "tick", "state"),
            tuple(
                (e.name, e.map, e.mode, e.players, e.capacity, room.ticks, _state_of(room))
                for room, e in entries
            ),
        )
        seats = AnswerTable(
            "seats",
            ("room", "id", "name", "address", "seat"),
            tuple(
                (room.name, seat.id, seat.name, str(seat.address), _kind_of(seat))
                for room in rooms
                for seat in room.seating
            ),
        )
        draining = ", draining" if self._lobby.draining else ""
        return Answer(f"{counted(len(rooms), 'room')} open{draining}.", (overview, seats))

    async def open(self, name: str, map: str | None = None, mode: str | None = None) -> str:
        specs = self._lobby.specs
        if map and name in specs:
            raise TuxarenaError(f"{name} already exists; open it, and then change its map")
        if name not in specs and name in self._lobby.rooms:
            raise TuxarenaError(f"{name} was taken out of the config; wait until it is empty")
        if name not in specs:
            spec = await self._lobby.services.reads.run(
                partial(self._new_spec, check_room_name(name), map, mode)
            )
            specs.setdefault(name, spec)
        specs[name].closed = False
        room = await Target(self._lobby, name).room()
        return f"{name} is open at {self._lobby.listing_of(room).url}"

    async def close(self, name: str = "") -> str:
        name = name or self._target.room_name
        if not name:
            raise bad_usage("close")
        spec = self._lobby.spec_of(name) or self._lobby.removed.get(name)
        if spec is None:
            raise self._lobby.no_such_room(name)
        if entry := await self._lobby.elsewhere(name) if name not in self._lobby.rooms else None:
            raise on_another_node(entry)
        spec.closed |= name == spec.name
        for room in list(self._lobby.rooms.values()):
            if name in (room.name, room.spec.name):
                room.close("room_closed", "the room was closed")
        return f"Closed {name}."

    async def drain(self) -> str:
        self._lobby.draining = True
        people = counted(self._lobby.people, "person", "people")
        return f"Nobody new may join, and the server exits once it is empty. It has {people}."

    def _new_spec(self, name: str, map: str | None, mode: str | None) -> RoomSpec:
        """A room on a map from the default room's data. An order cannot name any other file."""
        default = self._lobby.default_spec.level
        source = find_map(map, default.source.data) if map else default.source
        check_mode(source.game, mode)
        mode = mode or (default.mode if source.game == default.game else None)
        room = RoomConfig(maps=(str(source.found.file),), mode=mode, data=str(source.data.roots[0]))
        return RoomSpec(name, room, GameReader(None).games_of(room))


def _state_of(room: Room) -> str:
    return "paused" if room.paused else "playing" if room.awake else "asleep"


def _kind_of(seat: Seat) -> str:
    kind = "bot" if seat.bot else "spectator" if seat.member.spectator else "player"
    return (
        kind
        + ", held" * (seat.connection is None)
        + ", muted" * seat.muted
        + ", moderator" * seat.moderator
    )
