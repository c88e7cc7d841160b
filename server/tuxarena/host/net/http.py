"""HTTP on a stream. uvicorn speaks it, within our limits on a request's size and time."""

import asyncio
import logging
import re
from collections.abc import Callable
from http import HTTPStatus
from math import ceil
from typing import Any, cast

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState

from tuxarena.host.limits import MAX_REQUEST_BYTES, Timings
from tuxarena.host.net.stream import Stream

BLANK_LINE = b"\r\n\r\n"
HAS_BODY = re.compile(rb"\n(transfer-encoding:|content-length:\s*0*[1-9])", re.IGNORECASE)

Upgrade = Callable[[Stream, bytes, bytes], None]
"""Takes a stream that asks for a WebSocket, its request, and whatever was sent behind that."""


class HttpServer:
    """Serves an application on each stream that it is given."""

    def __init__(self, app: ASGIApp, timings: Timings) -> None:
        self._app = app
        self._state = ServerState()
        self._config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            http=HttpToolsProtocol,
            ws=_Upgrader,
            lifespan="off",
            proxy_headers=False,
            log_config=None,
            log_level=logging.ERROR,  # Or else any stranger could fill the log with bad requests.
            access_log=False,
            timeout_keep_alive=ceil(timings.hello_seconds),
        )

    def serve(self, stream: Stream, upgrade: Upgrade) -> None:
        stream.handler = HttpHandler(stream, self._config, self._state, upgrade)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        handler: HttpHandler = scope["state"]["handler"]
        handler.answering()
        try:
            await self._app(scope, receive, send)
        finally:
            asyncio.get_running_loop().call_soon(handler.answered)


class HttpHandler:
    """Gives uvicorn one whole request at a time, so that a client cannot pile them up."""

    def __init__(
        self, stream: Stream, config: uvicorn.Config, state: ServerState, upgrade: Upgrade
    ) -> None:
        self._stream = stream
        self._upgrade = upgrade
        self._unread = b""
        self._ready = True
        self._awaited_seconds: float | None = 0
        self._uvicorn = HttpToolsProtocol(config, state, {"handler": self})
        self._uvicorn.connection_made(cast(asyncio.Transport, _Transport(stream)))

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if self._ready:
            self._pass_on_request()
        elif len(self._unread) > MAX_REQUEST_BYTES:
            self._stream.transport.pause_reading()

    def answering(self) -> None:
        self._awaited_seconds = None

    def answered(self) -> None:
        if not self._stream.closing:
            self._ready, self._awaited_seconds = True, 0
            self._stream.transport.resume_reading()
            self._pass_on_request()

    def upgrade(self, request: bytes) -> None:
        self._upgrade(self._stream, request, self._unread)

    def congestion_changed(self) -> None:
        if self._stream.congested:
            self._uvicorn.pause_writing()
        else:
            self._uvicorn.resume_writing()

    def check_timeouts(self, seconds: float) -> None:
        if self._stream.stalled:
            self._stream.abort()
        elif self._awaited_seconds is not None:
            self._awaited_seconds += seconds
            if self._awaited_seconds > self._stream.timings.hello_seconds + seconds:
                self._stream.close()

    def stream_ended(self) -> None:
        self._uvicorn.connection_lost(None)

    def _pass_on_request(self) -> None:
        head, blank_line, rest = self._unread.partition(BLANK_LINE)
        if len(head) > MAX_REQUEST_BYTES:
            self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
        elif blank_line and (not head or HAS_BODY.search(head)):
            self._refuse(HTTPStatus.BAD_REQUEST)
        elif blank_line:
            self._ready, self._unread = False, rest
            self._uvicorn.data_received(head + blank_line)

    def _refuse(self, status: HTTPStatus) -> None:
        head = f"HTTP/1.1 {status} {status.phrase}\r\nContent-Length: 0\r\nConnection: close"
        self._stream.write(head.encode() + BLANK_LINE)
        self._stream.close()


class _Transport:
    """uvicorn's view of a stream, which thus still counts what is sent and closes gently."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self.write, self.close = stream.write, stream.close

    def is_closing(self) -> bool:
        return self._stream.closing

    def set_protocol(self, protocol: asyncio.Protocol) -> None:
        """The stream stays the socket's protocol, and only changes its handler."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream.transport, name)


class _Upgrader(asyncio.Protocol):
    """uvicorn makes one when a client asks for a WebSocket, and gives it the request again."""

    def __init__(self, app_state: dict[str, HttpHandler], **_: object) -> None:
        self._handler = app_state["handler"]

    def data_received(self, data: bytes) -> None:
        self._handler.upgrade(data)
