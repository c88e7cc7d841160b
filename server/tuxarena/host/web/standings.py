"""The routes for the standings, the rounds and each player, as JSON or as pages."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlencode

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tuxarena.host.community.community import start_of
from tuxarena.host.community.store import Store
from tuxarena.host.storage.records import Period, Scope, StoredRound, UnavailableError
from tuxarena.host.threads import in_thread
from tuxarena.host.web.links import page_link
from tuxarena.host.web.page import SAFETY_HEADERS, Page
from tuxarena.host.web.responses import FRESH, text
from tuxarena.host.web.templating import render

if TYPE_CHECKING:
    from tuxarena.host.storage.database.connection import Tables

PATHS = "/standings", "/rounds", "/player"
ROUNDS_ON_A_PAGE = 50
PLAYERS_ON_A_PAGE = 100
UNAVAILABLE = "the standings cannot be read just now"


class Query(Struct, frozen=True):
    room: Annotated[str, Meta(pattern=r"^[\w.-]{0,40}\Z")] = ""
    period: Period = "all"
    page: Annotated[int, Meta(ge=1, le=10**6)] | None = None
    id: Annotated[int, Meta(ge=1, le=2**31 - 1)] | None = None

    @property
    def scope(self) -> Scope:
        """A room's copies count as the room."""
        return Scope(self.room.partition(".")[0])

    def rows(self, on_a_page: int) -> tuple[int, int]:
        """The offset and the limit."""
        return ((self.page or 1) - 1) * on_a_page, on_a_page


View = Callable[[Query, bool, "Tables"], dict[str, Any] | None]
"""From a query, and whether it is for a page. The JSON is the `content` of what it gives."""


class StandingsRoutes:
    def __init__(
        self,
        store: Store,
        page: Page | None,
        refusal: Callable[[Request], Response | None],
        has_replay: Callable[[StoredRound], bool],
    ) -> None:
        self._store = store
        self._page = page
        self._refusal = refusal
        self._has_replay = has_replay
        views = self._standings, self._rounds, self._player
        self.routes = [
            Route(path, self._endpoint(path.strip("/"), view))
            for path, view in zip(PATHS, views, strict=True)
        ]

    def _standings(self, query: Query, paged: bool, tables: "Tables") -> dict[str, Any]:
        rows = query.rows(PLAYERS_ON_A_PAGE) if paged or query.page else (0, None)
        found = tables.standings.page(query.scope, start_of(query.period), *rows)
        rooms = tables.standings.rooms() if paged else []
        return {"content": found, "more": len(found) == rows[1], "rooms": rooms}

    def _rounds(self, query: Query, paged: bool, tables: "Tables") -> dict[str, Any]:
        found = tables.rounds.newest(query.scope.room, query.id, *query.rows(ROUNDS_ON_A_PAGE))
        rooms = tables.standings.rooms() if paged else []
        content = list(map(self._shown, found))
        return {"content": content, "more": len(found) == ROUNDS_ON_A_PAGE, "rooms": rooms}

    def _player(self, query: Query, paged: bool, tables: "Tables") -> dict[str, Any] | None:
        """Somebody who has played only under a password has no page."""
        standings = tables.standings
        own = {
            room: row
            for room in ("", *standings.rooms(query.id or 0))
            for row in standings.best_and(query.id, 0, Scope(room), None)
        }
        if not own:
            return None
        rounds = self._rounds(query, False, tables)
        overall = msgspec.to_builtins(own.pop(""))
        return rounds | {"content": {**overall, "rooms": own, "latest": rounds["content"]}}

    def _shown(self, round: StoredRound) -> dict[str, Any]:
        fields = msgspec.structs.asdict(round)
        replay = {"replay": fields.pop("recording"), "step": fields.pop("first_step")}
        page = page_link(node) if (node := fields.pop("node")) else "./"
        return fields | {
            "ended": datetime.fromtimestamp(round.ended, UTC).replace(microsecond=0),
            "replay": f"{page}#{urlencode(replay)}" if self._has_replay(round) else None,
        }

    def _endpoint(self, name: str, view: View) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            page = self._page if "text/html" in request.headers.get("accept", "") else None
            if refusal := self._refusal(request):
                return refusal
            try:
                query = msgspec.convert(dict(request.query_params), Query, strict=False)
                found = await self._store.read(partial(view, query, page is not None))
            except msgspec.ValidationError as error:
                return text(f"bad query: {error}", HTTPStatus.BAD_REQUEST)
            except UnavailableError:
                return text(UNAVAILABLE, HTTPStatus.SERVICE_UNAVAILABLE)
            if found is None:
                return text("there is no such player", HTTPStatus.NOT_FOUND)
            headers = {**FRESH, **SAFETY_HEADERS, "Vary": "Accept"}
            if page is None:
                body = msgspec.json.encode(found["content"])
                return Response(body, headers=headers, media_type="application/json")
            context = found | {"query": query, "version": await page.version()}
            return HTMLResponse(await in_thread(lambda: render(name, context)), headers=headers)

        return answer
