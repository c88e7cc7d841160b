"""The crowds that the servers are given."""

from typing import NamedTuple


class Load(NamedTuple):
    rooms: int
    players: int
    """In each room."""
    fighting: bool = False

    @property
    def clients(self):
        return self.rooms * self.players

    def __str__(self):
        if self.rooms == 1:
            return f"One room of {self.players}"
        return f"{self.rooms} rooms of {self.players}{', fighting' if self.fighting else ''}"


ONE_ROOM = Load(1, 256)
SMALL_ROOMS = Load(200, 4)
LARGE_ROOM = Load(1, 512)
FIGHTS = Load(16, 8, fighting=True)
LOADS = {"256": ONE_ROOM, "rooms": SMALL_ROOMS, "512": LARGE_ROOM, "fights": FIGHTS}
