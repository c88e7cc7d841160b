"""The browser client's files, which are read and compressed when the first visitor comes."""

import asyncio
import gzip
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from pathlib import PurePath
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tuxarena.host.threads import in_thread
from tuxarena.host.web.browser import BrowserClient
from tuxarena.host.web.responses import FOR_GOOD, NO_SNIFFING, has_copy, text

INDEX = "index.html"
MAIN_MODULE = "main.js"
OUT_OF_DATE = "this server has no such file; if it was upgraded, load the page again"
SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob: data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    ),
    **NO_SNIFFING,
    "Referrer-Policy": "no-referrer",
}
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wav": "audio/wav",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
"""No other file is served. `mimetypes` would ask the system, and Windows may call a script text."""
STATIC_IMPORT = re.compile(
    rb"""^(?:import|export)\s(?:[^;"'`()=]*?\sfrom\s)?\s*["'](\.[^"']+)["']""", re.MULTILINE
)


@dataclass(frozen=True, slots=True)
class _File:
    content: bytes
    gzipped: bytes
    media_type: str


@dataclass(frozen=True, slots=True)
class _Site:
    version: str
    files: Mapping[str, _File]


class Page:
    """Serves `index.html` wherever `index` is routed, and the other files at `routes`."""

    def __init__(self, client: BrowserClient) -> None:
        self._client = client
        self.routes = [Route("/static/{version}/{path:path}", self._static)]

    async def version(self) -> str:
        return (await asyncio.shield(self._site)).version

    async def index(self, request: Request) -> Response:
        site = await asyncio.shield(self._site)
        return _answer(request, site.files[INDEX], site.version, "no-cache")

    async def _static(self, request: Request) -> Response:
        site, asked = await asyncio.shield(self._site), request.path_params
        if asked["version"] != site.version or asked["path"] not in site.files:
            return text(OUT_OF_DATE, HTTPStatus.NOT_FOUND)
        return _answer(request, site.files[asked["path"]], site.version, FOR_GOOD)

    @cached_property
    def _site(self) -> asyncio.Future[_Site]:
        return in_thread(lambda: read_site(self._client))


def _answer(request: Request, file: _File, version: str, caching: str) -> Response:
    # The tag is weak because it stands for both encodings.
    headers = {"ETag": f'W/"{version}"', "Cache-Control": caching, "Vary": "Accept-Encoding"}
    headers |= SAFETY_HEADERS
    if has_copy(request, version):
        return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    content = file.content
    if "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = file.gzipped, "gzip"
    return Response(content, headers=headers, media_type=file.media_type)


def read_site(client: BrowserClient) -> _Site:
    version, folder = client.version(), client.folder
    paths = (path for path in folder.rglob("*") if path.suffix in MEDIA_TYPES and path.is_file())
    contents = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    preloads = "\n".join(
        f'<link rel="modulepreload" href="static/{version}/{quote(name)}">'
        for name in _imported_by(MAIN_MODULE, contents)
    )
    index = contents[INDEX].replace(b"{{version}}", version.encode())
    contents[INDEX] = index.replace(b"{{preloads}}", preloads.encode())
    files = {
        name: _File(content, gzip.compress(content, mtime=0), MEDIA_TYPES[PurePath(name).suffix])
        for name, content in contents.items()
    }
    return _Site(version, files)


def _imported_by(module: str, contents: Mapping[str, bytes]) -> list[str]:
    """Directly or not. Left to find them, a browser would need a round trip for each step."""
    found = [module]
    for importer in found:
        for path in STATIC_IMPORT.findall(contents.get(importer, b"")):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(importer), path.decode()))
            if name not in found:
                found.append(name)
    return found[1:]
