"""Kinds of HTTP answer that several routes give."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

CHUNK_BYTES = 256 * 2**10
RETRY_SECONDS = 5
BINARY = "application/octet-stream"
FOR_GOOD = "public, max-age=31536000, immutable"
FRESH = {"Cache-Control": "no-cache"}
NO_SNIFFING = {"X-Content-Type-Options": "nosniff"}


def text(
    line: str, status: HTTPStatus = HTTPStatus.OK, headers: Mapping[str, str] | None = None
) -> Response:
    return PlainTextResponse(f"{line}\n", status, {**NO_SNIFFING, **(headers or {})})


def too_many() -> Response:
    later = {"Retry-After": str(RETRY_SECONDS)}
    return text("too many downloads; wait a moment", HTTPStatus.TOO_MANY_REQUESTS, later)


def has_copy(request: Request, digest: str) -> bool:
    """Whether the client says that it has the content with this hash."""
    tags = request.headers.get("if-none-match", "").split(",")
    return any(tag.strip().removeprefix("W/") in ("*", f'"{digest}"') for tag in tags)


def not_modified(digest: str) -> Response:
    return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=_caching(digest))


def immutable(request: Request, content: bytes, digest: str, media_type: str) -> Response:
    """Content that is named by its hash. However large, it is neither copied nor sent at once."""

    async def chunks() -> AsyncIterator[bytes]:
        for start in range(0, 0 if request.method == "HEAD" else len(content), CHUNK_BYTES):
            yield content[start : start + CHUNK_BYTES]
            await asyncio.sleep(0)

    headers = {**_caching(digest), "Content-Length": str(len(content)), **NO_SNIFFING}
    return StreamingResponse(chunks(), headers=headers, media_type=media_type)


def _caching(digest: str) -> dict[str, str]:
    return {"ETag": f'"{digest}"', "Cache-Control": FOR_GOOD}
