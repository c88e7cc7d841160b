"""Takes one seat's messages to its room."""

from typing import TYPE_CHECKING

from tuxarena.host.seats import Seat
from tuxarena.protocol.codec import ProtocolError, decode_from_client
from tuxarena.protocol.messages import Say, Vote

if TYPE_CHECKING:
    from tuxarena.host.room import Room


class SeatListener:
    def __init__(self, room: "Room", seat: Seat) -> None:
        self._room = room
        self._seat = seat
        self._game = room.match.level.game

    def received(self, data: bytes) -> None:
        room, seat = self._room, self._seat
        # A sleeping room takes no ticks, so whatever its bots sent would pile up.
        if seat.bot and not room.awake:
            return
        try:
            message = decode_from_client(data, self._game)
            if type(message) is Say or type(message) is Vote:
                room.talk.hear(seat, message)
            else:
                room.match.receive(seat.member.id, message)
        except ProtocolError as error:
            seat.refuse(str(error), error.code)
        except Exception:
            room.fail()

    def ended(self, reason: str) -> None:
        if self._seat.bot:
            self._room.crew.deserted()
        with self._room.acting():
            self._room.seating.disconnected(self._seat, reason)
