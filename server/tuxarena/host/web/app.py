"""The routes that answer plain HTTP requests."""

from collections.abc import Callable
from http import HTTPStatus

import msgspec
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from tuxarena.host.access.addresses import Address, parse_address
from tuxarena.host.access.quotas import Quotas
from tuxarena.host.config.model import AUTHORITY
from tuxarena.host.metrics import CONTENT_TYPE, Metrics
from tuxarena.host.rooms.lobby import Lobby
from tuxarena.host.web.responses import has_copy, immutable, not_modified, text

RETRY_SECONDS = 5
COMPRESSION_LEVEL = 5
WHAT_THIS_IS = "This is a tuxarena server. /rooms lists its rooms; join one with: tuxarena play URL"
PUBLIC_JSON = ("/rooms",)
"""What a page of any site may read."""


class WebApp:
    """An ASGI application. Every route is read-only, and ignores slashes around its path."""

    def __init__(
        self, lobby: Lobby, quotas: Quotas, metrics: Metrics, healthy: Callable[[], bool]
    ) -> None:
        self._lobby = lobby
        self._quotas = quotas
        self._metrics = metrics
        self._healthy = healthy
        routes = [
            Route("/", self._front_page),
            Route("/healthz", self._health),
            Route("/rooms", self._rooms),
            Route("/metrics", self._show_metrics),
            Route("/packs/{sha256}", self._pack),
        ]
        errors = {HTTPStatus.NOT_FOUND: self._not_found, HTTPStatus.METHOD_NOT_ALLOWED: _only_get}
        app = Starlette(routes=routes, exception_handlers=errors)
        self._app = GZipMiddleware(app, compresslevel=COMPRESSION_LEVEL)
        self._public_app = CORSMiddleware(self._app, allow_origins=["*"], allow_headers=["*"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"] = "/" + scope["path"].strip("/")
        app = self._public_app if path in PUBLIC_JSON else self._app
        if (b"upgrade", b"websocket") in scope["headers"]:
            advice = "the Connection header must say upgrade; a proxy may have dropped it"
            await text(advice, HTTPStatus.UPGRADE_REQUIRED)(scope, receive, send)
        else:
            await app(scope, receive, send)

    async def _front_page(self, request: Request) -> Response:
        return text(WHAT_THIS_IS)

    async def _not_found(self, request: Request, error: Exception) -> Response:
        if request.method not in ("GET", "HEAD"):
            return await _only_get(request, error)
        return text(WHAT_THIS_IS, HTTPStatus.NOT_FOUND)

    async def _health(self, request: Request) -> Response:
        if self._healthy():
            return text("ok")
        return text("the tick loop has stopped", HTTPStatus.SERVICE_UNAVAILABLE)

    async def _show_metrics(self, request: Request) -> Response:
        return Response(self._metrics.exposition(), media_type=CONTENT_TYPE)

    async def _rooms(self, request: Request) -> Response:
        lobby, host = self._lobby, request.headers.get("host", "")
        url, alone = lobby.url, not lobby.directory.shared
        if alone and not lobby.services.config.public_url and AUTHORITY.fullmatch(host):
            # The name that the client used is one that works for it.
            url = f"{url.partition(':')[0]}://{host}"
        rooms = await lobby.all_listings(url, unopened="all" in request.query_params or alone)
        fresh = {"Cache-Control": "no-cache"}
        return Response(msgspec.json.encode(rooms), headers=fresh, media_type="application/json")

    async def _pack(self, request: Request) -> Response:
        pack = self._lobby.pack(request.path_params["sha256"])
        if pack is None:
            return text("no room here uses that pack", HTTPStatus.NOT_FOUND)
        if has_copy(request, pack.sha256):
            return not_modified(pack.sha256)
        if not self._quotas.admit_download(self._address(request)):
            later = {"Retry-After": str(RETRY_SECONDS)}
            return text("too many downloads; wait a moment", HTTPStatus.TOO_MANY_REQUESTS, later)
        return immutable(request, pack.zipped, pack.sha256, "application/zip")

    def _address(self, request: Request) -> Address:
        peer = parse_address(request.client.host if request.client else "0.0.0.0")
        forwarded_for = ",".join(request.headers.getlist("x-forwarded-for"))
        return self._quotas.client_address(peer, forwarded_for)


async def _only_get(request: Request, error: Exception) -> Response:
    return text("use GET", HTTPStatus.METHOD_NOT_ALLOWED, {"Allow": "GET, HEAD"})
