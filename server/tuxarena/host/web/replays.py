"""The recordings that a host publishes, as the files that the page's viewer fetches."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from http import HTTPStatus
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import PackedLevel
from tuxarena.host.community.store import Store
from tuxarena.host.storage.archive import Archive
from tuxarena.host.storage.records import StoredRound, UnavailableError
from tuxarena.host.threads import in_thread
from tuxarena.host.web.browser import BrowserClient, Replay
from tuxarena.host.web.responses import FRESH, NO_SNIFFING, text

KEPT_OPEN = 4
INDEX = "index.json"
NO_SUCH_REPLAY = "that replay is not published, or has been deleted"


class _Opened(NamedTuple):
    replay: Replay
    levels: list[PackedLevel]
    size: int
    closing: ExitStack


class PublishedReplays:
    """A recording is served only if a stored round links to it."""

    def __init__(
        self,
        archive: Archive,
        store: Store,
        browser: BrowserClient,
        refusal: Callable[[Request], Response | None],
    ) -> None:
        self.route = Route("/replays/{name}/{path:path}", self._answer)
        self._archive = archive
        self._store = store
        self._browser = browser
        self._refusal = refusal
        self._opened: dict[str, _Opened] = {}
        self._turn = asyncio.Lock()

    def levels(self) -> Iterator[PackedLevel]:
        return (level for opened in list(self._opened.values()) for level in opened.levels)

    def has(self, round: StoredRound) -> bool:
        """It looks at the disk. Another node's recording is taken on trust."""
        if round.recording is None:
            return False
        return round.node is not None or self._archive.path_of(round.recording).is_file()

    async def _answer(self, request: Request) -> Response:
        name, path = request.path_params["name"], request.path_params["path"]
        if refusal := self._refusal(request):
            return refusal
        try:
            eligible = name.isprintable() and name not in self._archive.withdrawn
            if not eligible or not await self._store.read(lambda t: t.rounds.is_published(name)):
                return text(NO_SUCH_REPLAY, HTTPStatus.NOT_FOUND)
            async with self._turn:
                content = await in_thread(lambda: self._read(name, path))
        except UnavailableError:
            return text("replays cannot be shown just now", HTTPStatus.SERVICE_UNAVAILABLE)
        except (KeyError, OSError, TuxarenaError):
            return text(NO_SUCH_REPLAY, HTTPStatus.NOT_FOUND)
        return Response(content, headers=FRESH | NO_SNIFFING, media_type="application/json")

    def _read(self, name: str, path: str) -> bytes:
        """The room may still be playing, so each new viewer gets the file as it is by then."""
        file, opened = self._archive.path_of(name), self._opened.get(name)
        size = file.stat().st_size
        if opened is None or (path == INDEX and opened.size != size):
            with ExitStack() as stack:
                replay = stack.enter_context(self._browser.open_replay(file))
                fresh = _Opened(replay, replay.levels(), size, stack.pop_all())
            if opened:
                opened.closing.close()
            opened = fresh
        others = {other: each for other, each in self._opened.items() if other != name}
        if len(others) == KEPT_OPEN:
            others.pop(next(iter(others))).closing.close()
        self._opened = others | {name: opened}
        return opened.replay[path]
