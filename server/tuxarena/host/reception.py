"""Sends each new connection where it belongs: to the web pages, the door or the admin desk."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from tuxarena.host.addresses import Address, parse_address
from tuxarena.host.admin.desk import Desk
from tuxarena.host.admin.messages import ADMIN_PATH
from tuxarena.host.door import Door, Visitor
from tuxarena.host.guards import Gate
from tuxarena.host.logs import log
from tuxarena.host.metrics import Metrics
from tuxarena.host.refusals import RefusalError
from tuxarena.host.transport import Connection, Request
from tuxarena.host.web import Web
from tuxarena.protocol.codec import ProtocolError

TOO_OFTEN = "too_many_connections", "your address connects too often; wait a moment"

Greet = Callable[[Visitor, bytes], Awaitable[None]]


@dataclass(eq=False)
class Reception:
    """Receives the connections of one listening socket."""

    gate: Gate
    web: Web
    door: Door
    desk: Desk
    metrics: Metrics
    for_bots: bool = False
    connections: set[Connection] = field(default_factory=set)
    _errands: set[asyncio.Task[None]] = field(default_factory=set)

    def arrived(self, connection: Connection) -> None:
        self.connections.add(connection)
        if not self.for_bots and not self.gate.admit_socket(
            connection, parse_address(connection.peer)
        ):
            connection.abort()

    def requested(self, connection: Connection, request: Request) -> None:
        address = self.gate.client_address(parse_address(connection.peer), request.forwarded_for)
        path = unquote(request.target.partition("?")[0]).strip("/")
        if not request.wants_websocket:
            self._start(self._respond(connection, request, address), connection)
        elif self.for_bots:
            self._await_greeting(Visitor(connection, address, path), self.door.greet_bot)
        elif path == ADMIN_PATH:
            self._await_greeting(Visitor(connection, address, path), self.desk.serve)
        elif not self.gate.admit_arrival(address):
            connection.upgrade(_FirstMessage(lambda _: connection.dismiss(*TOO_OFTEN)))
        else:
            refusal = self.gate.admit_client(connection, address)
            self._await_greeting(Visitor(connection, address, path, refusal), self.door.greet)

    def ended(self, connection: Connection, reason: str) -> None:
        self.gate.clients.discard(connection)
        self.metrics.disconnects.labels(reason).inc()

    def departed(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self.gate.clients.discard(connection)
        self.gate.sockets.discard(connection)

    def patrol(self, seconds: float) -> None:
        for connection in list(self.connections):
            try:
                connection.patrol(seconds)
            except Exception:  # One socket's trouble is no reason to stop the server.
                log.exception("checking on %s failed", connection.peer)
                connection.abort()

    async def _respond(self, connection: Connection, request: Request, address: Address) -> None:
        connection.respond(*await self.web.answer(request, address))

    def _await_greeting(self, visitor: Visitor, greet: Greet) -> None:
        connection = visitor.connection

        async def answer(data: bytes) -> None:
            try:
                await greet(visitor, data)
            except (RefusalError, ProtocolError) as refusal:
                log.info("refused %s: %s", visitor.address, refusal)
                connection.dismiss(refusal.code, str(refusal))
            connection.proceed()

        def received(data: bytes) -> None:
            connection.hold()
            self._start(answer(data), connection)

        connection.upgrade(_FirstMessage(received))

    def _start(self, errand: Coroutine[Any, Any, None], connection: Connection) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            self._errands.discard(task)
            if not task.cancelled() and task.exception():
                log.error("serving %s failed", connection.peer, exc_info=task.exception())
                connection.abort()

        task = asyncio.create_task(errand)
        self._errands.add(task)
        task.add_done_callback(finished)


@dataclass(frozen=True, slots=True)
class _FirstMessage:
    """Listens to a connection that has no seat yet, and so nothing to give up when it ends."""

    then: Callable[[bytes], None]

    def received(self, data: bytes) -> None:
        self.then(data)

    def ended(self, reason: str) -> None:
        pass
