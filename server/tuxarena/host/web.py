"""The answers to plain HTTP requests."""

from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qs

import msgspec

from tuxarena.host.addresses import Address
from tuxarena.host.config import AUTHORITY
from tuxarena.host.guards import Gate
from tuxarena.host.lobby import Lobby
from tuxarena.host.metrics import CONTENT_TYPE, Metrics
from tuxarena.host.transport import Request

RETRY_SECONDS = 5
SIGNPOST = "This is a tuxarena server. /rooms lists its rooms; join one with: tuxarena play URL"


class Answer(NamedTuple):
    status: HTTPStatus
    body: bytes
    headers: dict[str, str]


def _content(body: bytes, kind: str) -> Answer:
    return Answer(HTTPStatus.OK, body, {"Content-Type": kind})


def _text(status: HTTPStatus, text: str, headers: dict[str, str] | None = None) -> Answer:
    kind = {"Content-Type": "text/plain; charset=utf-8"}
    return Answer(status, f"{text}\n".encode(), kind | (headers or {}))


class Web:
    def __init__(
        self, lobby: Lobby, gate: Gate, metrics: Metrics, healthy: Callable[[], bool]
    ) -> None:
        self._lobby = lobby
        self._gate = gate
        self._metrics = metrics
        self._healthy = healthy

    async def answer(self, request: Request, address: Address) -> Answer:
        if request.method not in ("GET", "HEAD"):
            return _text(HTTPStatus.METHOD_NOT_ALLOWED, "use GET", {"Allow": "GET, HEAD"})
        path, _, query = request.target.partition("?")
        match path.strip("/").split("/"):
            case ["healthz"] if self._healthy():
                return _text(HTTPStatus.OK, "ok")
            case ["healthz"]:
                return _text(HTTPStatus.SERVICE_UNAVAILABLE, "the tick loop has stopped")
            case ["rooms"]:
                return await self._rooms(request, "all" in parse_qs(query, keep_blank_values=True))
            case ["metrics"]:
                return _content(self._metrics.exposition(), CONTENT_TYPE)
            case ["packs", sha256]:
                return self._pack(sha256, address)
            case [""]:
                return _text(HTTPStatus.OK, SIGNPOST)
        return _text(HTTPStatus.NOT_FOUND, SIGNPOST)

    async def _rooms(self, request: Request, unopened: bool) -> Answer:
        lobby = self._lobby
        url, alone = lobby.url, not lobby.directory.shared
        if alone and not lobby.services.config.public_url and AUTHORITY.fullmatch(request.host):
            # The name that the client used is one that works for it.
            url = f"{url.partition(':')[0]}://{request.host}"
        entries = await lobby.listing(url, unopened or alone)
        return _content(msgspec.json.encode(entries), "application/json")

    def _pack(self, sha256: str, address: Address) -> Answer:
        pack = self._lobby.pack(sha256)
        if pack is None:
            return _text(HTTPStatus.NOT_FOUND, "no room here uses that pack")
        if not self._gate.admit_download(address):
            later = {"Retry-After": str(RETRY_SECONDS)}
            return _text(HTTPStatus.TOO_MANY_REQUESTS, "too many downloads; wait a moment", later)
        return _content(pack.zipped, "application/zip")
