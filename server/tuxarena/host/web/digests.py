"""The routes at which a page fetches a level's digest and its preview."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tuxarena.formats.levels import PackedLevel
from tuxarena.host.web.browser import Product
from tuxarena.host.web.builds import Builds
from tuxarena.host.web.page import OUT_OF_DATE, Page
from tuxarena.host.web.responses import BINARY, has_copy, immutable, not_modified, text, too_many

MEDIA_TYPES: dict[Product, str] = {"digest": BINARY, "preview": "image/png"}


def digest_routes(
    page: Page,
    builds: Builds,
    levels: Callable[[], Iterable[PackedLevel]],
    admit: Callable[[Request], bool] = lambda _: True,
) -> list[Route]:
    """Only what `levels` gives is ever built, and only for a request that `admit` lets by."""

    async def answer(product: Product, request: Request) -> Response:
        version, asked = await page.version(), request.path_params
        if asked["version"] != version:
            return text(OUT_OF_DATE, HTTPStatus.NOT_FOUND)
        level = next((level for level in levels() if level.path == asked["level"]), None)
        if level is None:
            return text("that level is not played here", HTTPStatus.NOT_FOUND)
        tag = f"{version}-{level.pack.sha256}"
        if has_copy(request, tag):
            return not_modified(tag)
        if not admit(request):
            return too_many()
        built = await asyncio.shield(builds.start(product, level))
        if built is None:
            failure = "the server could not prepare this level for browsers; its log says why"
            return text(failure, HTTPStatus.INTERNAL_SERVER_ERROR)
        return immutable(request, built, tag, MEDIA_TYPES[product])

    return [
        Route(f"/{product}s/{{version}}/{{level:path}}", partial(answer, product))
        for product in MEDIA_TYPES
    ]
