"""Sends each new connection where it belongs: to the web pages, a room or the admin endpoint."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial

from tuxarena.host.access.addresses import Address, parse_address
from tuxarena.host.access.origins import Origins
from tuxarena.host.access.quotas import Quotas
from tuxarena.host.admin.endpoint import AdminEndpoint
from tuxarena.host.admin.messages import ADMIN_PATH
from tuxarena.host.errors import RefusalError
from tuxarena.host.handshake import Applicant, Handshake
from tuxarena.host.logs import log
from tuxarena.host.metrics import Metrics
from tuxarena.host.net.http import HttpServer
from tuxarena.host.net.stream import Stream
from tuxarena.host.net.websocket import WebSocket
from tuxarena.protocol.codec import ProtocolError

TOO_OFTEN = "too_many_connections", "your address connects too often; wait a moment"

Answer = Callable[[bytes], Awaitable[None]]
"""Takes a WebSocket's first message. Raises RefusalError or ProtocolError to turn it away."""


@dataclass(eq=False)
class Router:
    """Takes the connections of one listening socket, and holds them to the quotas."""

    quotas: Quotas
    origins: Origins
    http: HttpServer
    handshake: Handshake
    admin: AdminEndpoint
    metrics: Metrics
    for_bots: bool = False
    streams: set[Stream] = field(default_factory=set)
    _tasks: set[asyncio.Task[None]] = field(default_factory=set)

    def opened(self, stream: Stream) -> None:
        self.streams.add(stream)
        self.http.serve(stream, self._upgrade)
        if not self.for_bots and not self.quotas.admit_socket(stream, parse_address(stream.peer)):
            stream.abort()

    def closed(self, stream: Stream) -> None:
        self.streams.discard(stream)
        self.quotas.sockets.discard(stream)

    def check_timeouts(self, seconds: float) -> None:
        for stream in list(self.streams):
            try:
                stream.check_timeouts(seconds)
            except Exception:  # One socket's trouble is no reason to stop the server.
                log.exception("checking on %s failed", stream.peer)
                stream.abort()

    def dismiss_all(self, code: str, message: str) -> None:
        for stream in list(self.streams):
            if isinstance(stream.handler, WebSocket):
                stream.handler.dismiss(code, message)
            stream.close()

    def _upgrade(self, stream: Stream, request: bytes, sent_behind: bytes) -> None:
        socket = WebSocket(stream, self._ended)
        if asked := socket.accept(request, self._allows_page):
            address = self.quotas.client_address(parse_address(stream.peer), asked.forwarded_for)
            answer = self._answer_for(socket, address, asked.path)
            socket.listener = _FirstMessage(partial(self._start_answering, socket, address, answer))
            socket.data_received(sent_behind)

    def _allows_page(self, origin: str, host: str) -> bool:
        return not self.for_bots and self.origins.admits(origin, host)

    def _answer_for(self, socket: WebSocket, address: Address, path: str) -> Answer:
        if self.for_bots:
            return partial(self.handshake.admit_bot, Applicant(socket, address, path))
        if path == ADMIN_PATH:
            return partial(self.admin.serve, socket, address)
        if not self.quotas.admit_arrival(address):
            return _refuse_as_too_often
        refusal = self.quotas.admit_client(socket, address)
        return partial(self.handshake.admit, Applicant(socket, address, path, refusal))

    def _start_answering(
        self, socket: WebSocket, address: Address, answer: Answer, data: bytes
    ) -> None:
        async def run() -> None:
            try:
                await answer(data)
            except (RefusalError, ProtocolError) as refusal:
                if answer is not _refuse_as_too_often:  # A flood is not to reach the log either.
                    log.info("refused %s: %s", address, refusal)
                socket.dismiss(refusal.code, str(refusal))
            except Exception:
                log.exception("serving %s failed", address)
                socket.stream.abort()
            socket.proceed()

        socket.hold()
        task = asyncio.create_task(run())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _ended(self, socket: WebSocket, reason: str) -> None:
        self.quotas.clients.discard(socket)
        self.metrics.disconnects.labels(reason).inc()


async def _refuse_as_too_often(_: bytes) -> None:
    raise RefusalError(*TOO_OFTEN)


@dataclass(frozen=True, slots=True)
class _FirstMessage:
    """Listens to a WebSocket that has no seat yet, and so nothing to give up when it ends."""

    then: Callable[[bytes], None]

    def received(self, data: bytes) -> None:
        self.then(data)

    def ended(self, reason: str) -> None:
        pass
