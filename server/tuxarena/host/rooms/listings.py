"""What anybody may know of a room."""

from typing import Any

from msgspec.structs import replace

from tuxarena.formats.levels import Level
from tuxarena.host.rooms.games import RoomGame
from tuxarena.host.rooms.room import Room
from tuxarena.host.rooms.specs import RoomSpec
from tuxarena.protocol.rooms import ListedMember, RoomListing


def unopened_listing(name: str, spec: RoomSpec, url: str) -> RoomListing:
    return _empty_listing(name, spec, spec.games.own, spec.level, url)


def open_listing(room: Room, url: str) -> RoomListing:
    listing = _empty_listing(room.name, room.spec, room.levels.game, room.level, url)
    seating = room.seating
    members = (ListedMember(seat.name, seat.bot, seat.member.spectator) for seat in seating)
    return replace(
        listing,
        players=seating.players,
        bots=len(seating.bots),
        spectators=seating.spectators,
        members=() if listing.locked else tuple(members),
    )


def _empty_listing(
    name: str, spec: RoomSpec, game: RoomGame, level: Level[Any], url: str
) -> RoomListing:
    locked = bool(spec.config.password)
    return RoomListing(
        name=name,
        game=level.game,
        map=level.map,
        mode=level.mode,
        capacity=spec.config.capacity,
        url=url,
        locked=locked,
        gametype=game.name if spec.config.gametypes else None,
        # Whoever knows a pack's hash can fetch the level.
        pack=None if locked else level.pack.sha256,
        entry=None if locked else level.packed.entry,
    )
