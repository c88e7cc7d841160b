"""The routes that answer plain HTTP requests."""

from collections.abc import Callable, Iterator
from http import HTTPStatus
from itertools import chain, islice

import msgspec
from starlette.applications import Starlette
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import DEFAULT_EXCLUDED_CONTENT_TYPES, GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from tuxarena.formats.levels import PackedLevel
from tuxarena.host.access.addresses import parse_address
from tuxarena.host.access.origins import Origins, is_this_machine
from tuxarena.host.access.quotas import Quotas
from tuxarena.host.config.model import AUTHORITY
from tuxarena.host.errors import RefusalError
from tuxarena.host.metrics import CONTENT_TYPE, Metrics
from tuxarena.host.rooms.lobby import Lobby
from tuxarena.host.threads import in_thread
from tuxarena.host.web import standings
from tuxarena.host.web.browser import BrowserClient
from tuxarena.host.web.builds import Builds
from tuxarena.host.web.digests import digest_routes
from tuxarena.host.web.links import page_link, qr_svg
from tuxarena.host.web.page import SAFETY_HEADERS, Page
from tuxarena.host.web.replays import PublishedReplays
from tuxarena.host.web.responses import (
    BINARY,
    FRESH,
    has_copy,
    immutable,
    not_modified,
    text,
    too_many,
)

DIGESTS_BUILT_AHEAD = 2
COMPRESSION_LEVEL = 2
WHAT_THIS_IS = "This is a tuxarena server. /rooms lists its rooms; join one with: tuxarena play URL"
PUBLIC_JSON = ("/rooms", *standings.PATHS)
"""What a page of any site may read."""


class WebApp:
    """An ASGI application. Every route is read-only, and ignores slashes around its path."""

    def __init__(
        self,
        lobby: Lobby,
        quotas: Quotas,
        origins: Origins,
        metrics: Metrics,
        healthy: Callable[[], bool],
        browser: BrowserClient | None,
    ) -> None:
        self._lobby = lobby
        self._quotas = quotas
        self._origins = origins
        self._metrics = metrics
        self._healthy = healthy
        routes = [
            Route("/", self._front_page),
            Route("/healthz", self._health),
            Route("/rooms", self._rooms),
            Route("/metrics", self._show_metrics),
            Route("/packs/{sha256}", self._pack),
            Route("/link", self._link),
            Route("/qr.svg", self._qr_code),
        ]
        self._page = Page(browser) if browser else None
        self._builds = Builds(browser, lobby.services.timings) if browser else None
        if self._page and self._builds:
            routes += self._page.routes
            routes += digest_routes(self._page, self._builds, self._levels, self._admit_download)
        services, store = lobby.services, lobby.services.community.store
        self._replays = None
        if browser and services.archive and services.config.publish_recordings:
            self._replays = PublishedReplays(services.archive, store, browser, self._refusal)
            routes.append(self._replays.route)
        has_replay = self._replays.has if self._replays else lambda _: False
        routes += standings.StandingsRoutes(store, self._page, self._refusal, has_replay).routes
        errors = {HTTPStatus.NOT_FOUND: self._not_found, HTTPStatus.METHOD_NOT_ALLOWED: _only_get}
        app = Starlette(routes=routes, exception_handlers={**errors, RefusalError: _no_such_room})
        dense = (*DEFAULT_EXCLUDED_CONTENT_TYPES, BINARY)
        self._app = GZipMiddleware(
            app, compresslevel=COMPRESSION_LEVEL, exclude_content_types=dense
        )
        self._public_app = CORSMiddleware(self._app, allow_origins=["*"], allow_headers=["*"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"] = "/" + scope["path"].strip("/")
        app = self._public_app if path in PUBLIC_JSON else self._app
        if (b"upgrade", b"websocket") in scope["headers"]:
            advice = "the Connection header must say upgrade; a proxy may have dropped it"
            await text(advice, HTTPStatus.UPGRADE_REQUIRED)(scope, receive, send)
        else:
            await app(scope, receive, send)

    def close(self) -> None:
        if self._builds:
            self._builds.close()

    async def _front_page(self, request: Request) -> Response:
        if self._page and self._builds and "text/html" in request.headers.get("accept", ""):
            response = await self._page.index(request)
            # They are ready by the time that the visitor has typed a name.
            rooms = self._lobby.specs | self._lobby.rooms
            for room in islice(rooms.values(), DIGESTS_BUILT_AHEAD):
                self._builds.start("digest", room.level.packed)
        else:
            response = text(WHAT_THIS_IS)
        response.headers.add_vary_header("Accept")
        return response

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
        lobby, alone = self._lobby, not self._lobby.directory.shared
        url = self._url_as_asked(request) if alone else lobby.url
        rooms = await lobby.all_listings(url, unopened="all" in request.query_params or alone)
        if not self._may_see_names(request):
            rooms = [msgspec.structs.replace(room, members=()) for room in rooms]
        return _json(rooms)

    async def _link(self, request: Request) -> Response:
        return _json({"url": await self._link_for_others(request)})

    async def _qr_code(self, request: Request) -> Response:
        link = await self._link_for_others(request)
        if not self._admit_download(request):
            return too_many()
        image = await in_thread(lambda: qr_svg(link))
        return Response(image, headers=FRESH | SAFETY_HEADERS, media_type="image/svg+xml")

    async def _pack(self, request: Request) -> Response:
        packs = (level.pack for level in self._lobby.levels())
        pack = next((pack for pack in packs if pack.sha256 == request.path_params["sha256"]), None)
        if pack is None:
            return text("no room here uses that pack", HTTPStatus.NOT_FOUND)
        if has_copy(request, pack.sha256):
            return not_modified(pack.sha256)
        if not self._admit_download(request):
            return too_many()
        return immutable(request, pack.zipped, pack.sha256, "application/zip")

    def _url_as_asked(self, request: Request) -> str:
        """The name that the client used is one that works for it, unless the config has one."""
        lobby, host = self._lobby, request.headers.get("host", "")
        if lobby.services.config.public_url or not AUTHORITY.fullmatch(host):
            return lobby.url
        # Anybody can forge this header, but only to their own cost.
        secure = request.headers.get("x-forwarded-proto") == "https"
        return f"{'wss' if secure else lobby.url.partition(':')[0]}://{host}"

    async def _link_for_others(self, request: Request) -> str:
        """Raises RefusalError."""
        lobby, room = self._lobby, request.query_params.get("room", "")
        if room and not lobby.spec_of(room) and not await lobby.elsewhere(room):
            raise lobby.no_such_room(room)
        url = self._url_as_asked(request)
        if _is_local(url) and not _is_local(lobby.url):
            url = lobby.url
        return page_link(url, room)

    def _levels(self) -> Iterator[PackedLevel]:
        return chain(self._lobby.levels(), self._replays.levels() if self._replays else ())

    def _may_see_names(self, request: Request) -> bool:
        host = request.headers.get("host", "")
        return self._origins.allows(request.headers.get("origin", f"http://{host}"), host)

    def _refusal(self, request: Request) -> Response | None:
        """For what tells of players, and takes some work."""
        if not self._may_see_names(request):
            return text("other sites' pages may not read this", HTTPStatus.FORBIDDEN)
        return None if self._admit_download(request) else too_many()

    def _admit_download(self, request: Request) -> bool:
        peer = parse_address(request.client.host if request.client else "0.0.0.0")
        forwarded_for = ",".join(request.headers.getlist("x-forwarded-for"))
        return self._quotas.admit_download(self._quotas.client_address(peer, forwarded_for))


def _is_local(url: str) -> bool:
    return is_this_machine(url.partition("://")[2])


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), headers=FRESH, media_type="application/json")


async def _no_such_room(request: Request, error: Exception) -> Response:
    return text(str(error), HTTPStatus.NOT_FOUND)


async def _only_get(request: Request, error: Exception) -> Response:
    return text("use GET", HTTPStatus.METHOD_NOT_ALLOWED, {"Allow": "GET, HEAD"})
