"""What an administrator can do. Each command of USAGE is a method that takes its words."""

import re
from collections.abc import Sequence
from functools import partial
from inspect import signature
from ipaddress import ip_network
from pathlib import Path

from tuxarena.arithmetic import clamp
from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level, find_map, unfit_mode
from tuxarena.formats.playlist import Playlist, Wanted
from tuxarena.host.access.addresses import address_group
from tuxarena.host.access.bans import Ban, Bans, Network
from tuxarena.host.admin.messages import USAGE, Answer, AnswerTable
from tuxarena.host.config.model import MAX_CAPACITY, RoomConfig, check_room_name
from tuxarena.host.errors import RefusalError
from tuxarena.host.rooms.lobby import Lobby
from tuxarena.host.rooms.room import Room
from tuxarena.host.rooms.seats import Seat
from tuxarena.host.rooms.specs import RoomSpec, playable
from tuxarena.names import find_name
from tuxarena.protocol.rooms import RoomListing
from tuxarena.text import counted, printable, quoted, suggestion, suggestion_or_list


class Commands:
    """The commands, as they apply to the room that was named, or to the whole node."""

    def __init__(self, lobby: Lobby, bans: Bans, room: str) -> None:
        self._lobby = lobby
        self._bans = bans
        self._room_name = room

    async def run(self, words: Sequence[str]) -> Answer:
        """Raises a TuxarenaError or OSError."""
        name, *arguments = [printable(word) for word in words] or [""]
        if name not in USAGE:
            hint = suggestion_or_list(name, USAGE)
            raise RefusalError("bad_usage", f"there is no command {quoted(name)}{hint}")
        command = getattr(self, name)
        try:
            signature(command).bind(*arguments)
        except TypeError:
            raise _bad_usage(name) from None
        answer: Answer | str = await command(*arguments)
        return Answer(answer) if isinstance(answer, str) else answer

    # Looking

    async def status(self) -> Answer:
        rooms = await self._rooms()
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

    async def bans(self) -> Answer:
        await self._bans.refresh()
        rows = tuple((ban.address, ban.name, ban.reason) for ban in self._bans.all.values())
        return Answer(
            f"{counted(len(rows), 'ban')}.",
            (AnswerTable("bans", ("address", "name", "reason"), rows),),
        )

    # People

    async def kick(self, name: str, *reason: str) -> str:
        room, seat = await self._seat(name)
        if seat.bot:
            room.bot_pool.wanted = len(room.seating.bots) - 1
        why = f": {' '.join(reason)}" if reason else ""
        room.remove(seat, "kicked", f"you were kicked{why}")
        return f"Kicked {seat.name}."

    async def ban(self, who: str, *reason: str) -> str:
        name, network = "", _network(who)
        rooms = self._lobby.rooms.values()
        if network and any(room.seating.named(who) for room in rooms):
            raise TuxarenaError(
                f"{quoted(who)} is also somebody's name; kick or ban them by id:N, from status"
            )
        if network is None:
            _, seat = await self._seat(who)
            if seat.bot:
                raise TuxarenaError(f"{seat.name} is one of the server's bots; kick it instead")
            name, network = seat.name, ip_network(address_group(seat.address))
        failure = await self._bans.change(network, Ban(_shown(network), name, " ".join(reason)))
        self._lobby.remove_banned(self._bans.reason_against)
        return _once_stored(f"Banned {_shown(network)}", failure)

    async def unban(self, who: str) -> str:
        await self._bans.refresh()
        named = find_name(who, (ban.name for ban in self._bans.all.values() if ban.name))
        lifted = [
            network
            for network, ban in self._bans.all.items()
            if network == _network(who) or ban.name == named
        ]
        if not lifted:
            raise TuxarenaError(f"{quoted(who)} is not banned; the command bans lists who is")
        failures = [await self._bans.change(network, None) for network in lifted]
        return _once_stored(f"Lifted the ban on {', '.join(map(_shown, lifted))}", failures[-1])

    async def mute(self, name: str) -> str:
        room, seat = await self._seat(name)
        room.chat.mute(seat, True)
        return f"Muted {seat.name}."

    async def unmute(self, name: str) -> str:
        room, seat = await self._seat(name)
        room.chat.mute(seat, False)
        return f"{seat.name} may chat again."

    async def say(self, word: str, *more: str) -> str:
        rooms = await self._rooms()
        for room in rooms:
            room.announce(" ".join((word, *more)))
        return f"Said in {counted(len(rooms), 'room')}."

    # Play

    async def pause(self) -> str:
        return await self._set_paused(True, "The game is paused.")

    async def unpause(self) -> str:
        return await self._set_paused(False, "The game goes on.")

    async def restart(self) -> str:
        return await self._change_level(None, None)

    async def map(self, name: str, mode: str | None = None) -> str:
        return await self._change_level(name, mode)

    async def mode(self, mode: str) -> str:
        return await self._change_level(None, mode)

    async def bots(self, first: str, number: str = "1") -> str:
        room = await self._room()
        sign = {"add": 1, "remove": -1}.get(first)
        count = number if sign else first
        if not count.isdecimal() or int(count) > MAX_CAPACITY:
            raise _bad_usage("bots")
        wanted = room.bot_pool.wanted + sign * int(count) if sign else int(count)
        room.bot_pool.wanted = clamp(wanted, 0, room.spec.config.capacity)
        return f"{room.name} will have {counted(room.bot_pool.wanted, 'bot')}."

    # Rooms

    async def open(self, name: str, map: str | None = None, mode: str | None = None) -> str:
        specs = self._lobby.specs
        if map and name in specs:
            raise TuxarenaError(f"{name} is declared already; open it, and then change its map")
        if name not in specs:
            spec = await self._lobby.services.reads.run(
                partial(self._new_spec, check_room_name(name), map, mode)
            )
            specs.setdefault(name, spec)
        specs[name].closed = False
        self._room_name = name
        return f"{name} is open at {self._lobby.listing_of(await self._room()).url}"

    async def close(self, name: str = "") -> str:
        name = name or self._room_name
        if not name:
            raise _bad_usage("close")
        spec = self._lobby.spec_of(name)
        if spec is None:
            raise self._lobby.no_such_room(name)
        if entry := await self._lobby.elsewhere(name) if name not in self._lobby.rooms else None:
            raise _on_another_node(entry)
        spec.closed |= name == spec.name
        for room in list(self._lobby.rooms.values()):
            if name in (room.name, room.spec.name):
                room.close("room_closed", "the room was closed")
        return f"Closed {name}."

    async def drain(self) -> str:
        self._lobby.draining = True
        people = counted(self._lobby.people, "person", "people")
        return f"Nobody new may join, and the server exits once it is empty. It has {people}."

    # Finding what a command is about

    async def _room(self) -> Room:
        lobby = self._lobby
        if not self._room_name and len(lobby.specs) > 1:
            raise RefusalError("bad_usage", f"name a room in the URL: {', '.join(lobby.specs)}")
        name = self._room_name or lobby.default_spec.name
        spec = lobby.spec_of(name)
        place = await (lobby.reach(name, spec) if spec else lobby.elsewhere(name))
        if isinstance(place, Room):
            return place
        raise _on_another_node(place) if place else lobby.no_such_room(name)

    async def _rooms(self) -> list[Room]:
        return [await self._room()] if self._room_name else list(self._lobby.rooms.values())

    async def _seat(self, name: str) -> tuple[Room, Seat]:
        rooms = await self._rooms()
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

    async def _set_paused(self, paused: bool, notice: str) -> str:
        room = await self._room()
        room.pause(paused)
        room.announce(notice)
        return notice

    async def _change_level(self, map: str | None, mode: str | None) -> str:
        room = await self._room()
        level = await room.levels.read(Wanted(map or room.level.map, mode or room.level.mode))
        if not isinstance(level, Level):
            raise TuxarenaError(str(level).replace("\n", "; "))
        _check_mode(level.game, mode)
        await room.idle()
        if room.closed or not await room.levels.follow_order(level, named=bool(map)):
            raise TuxarenaError(f"{room.name} could not start {level.map}")
        return f"{room.name} is now on {level.map} ({level.mode})."

    def _new_spec(self, name: str, map: str | None, mode: str | None) -> RoomSpec:
        """A room on a map from the default room's data. An order cannot name any other file."""
        default = self._lobby.default_spec.level
        source = find_map(map, default.source.data) if map else default.source
        _check_mode(source.game, mode)
        mode = mode or (default.mode if source.game == default.game else None)
        playlist = Playlist([str(source.found.file)], mode, Path(str(source.data.roots[0])))
        return RoomSpec(name, RoomConfig(), playlist, playable(playlist.first()))


def _bad_usage(command: str) -> RefusalError:
    return RefusalError("bad_usage", f"usage: {command} {USAGE[command][0]}".rstrip())


def _check_mode(game: str, mode: str | None) -> None:
    if complaint := unfit_mode(game, mode):
        raise TuxarenaError(complaint)


def _on_another_node(entry: RoomListing) -> TuxarenaError:
    return TuxarenaError(f"{entry.name} is on another node; give the order to {entry.url}")


def _seat_in(room: Room, who: str) -> Seat | None:
    """A name may be hard to type, so `id:N` stands for it."""
    if not re.fullmatch(r"id:\d+", who):
        return room.seating.named(who)
    return next((seat for seat in room.seating if who == f"id:{seat.id}"), None)


def _network(text: str) -> Network | None:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        return None


def _shown(network: Network) -> str:
    return str(network.network_address if network.num_addresses == 1 else network)


def _once_stored(done: str, failure: TuxarenaError | None) -> str:
    if failure:
        raise TuxarenaError(f"{done} for now, but {failure}; the server keeps trying to store it")
    return f"{done}."


def _state_of(room: Room) -> str:
    return "paused" if room.paused else "playing" if room.awake else "asleep"


def _kind_of(seat: Seat) -> str:
    kind = "bot" if seat.bot else "spectator" if seat.member.spectator else "player"
    return kind + ", held" * (seat.connection is None) + ", muted" * seat.muted
