"""HTTP and WebSockets on one port. Nothing else on the server imports websockets."""

from tuxarena.host.transport.connection import LOST, Connection, Listener, Request
from tuxarena.host.transport.stream import Traffic

__all__ = ["LOST", "Connection", "Listener", "Request", "Traffic"]
