"""A client's connection to a server. It knows no game, and needs no screen."""

from tuxarena.link.address import Address, LinkError
from tuxarena.link.connection import RoomConnection, join
from tuxarena.link.joining import make_hello
from tuxarena.link.keyring import Keyring
from tuxarena.link.packs import fetch_pack
from tuxarena.link.web import list_rooms

__all__ = [
    "Address",
    "Keyring",
    "LinkError",
    "RoomConnection",
    "fetch_pack",
    "join",
    "list_rooms",
    "make_hello",
]
