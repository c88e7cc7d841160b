"""Serves the browser's viewer and one recording, to this machine alone."""

import logging
import socket
from http import HTTPStatus

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from tuxarena.host.limits import Timings
from tuxarena.host.web.browser import BrowserClient
from tuxarena.host.web.builds import Builds
from tuxarena.host.web.digests import digest_routes
from tuxarena.host.web.page import Page
from tuxarena.host.web.responses import NO_SNIFFING, text
from tuxarena.matches.recording import Recording, RecordingError
from tuxarena.replay.files import ReplayFiles

LOOPBACK = "127.0.0.1"
NAME = "recording"
NOT_KEPT = {"Cache-Control": "no-store"}
"""Another recording may be served on this port later."""
SHUTDOWN_SECONDS = 1


class ReplayServer:
    """Raises RecordingError."""

    def __init__(self, recording: Recording, browser: BrowserClient) -> None:
        self._files = ReplayFiles(recording)
        self._levels = self._files.levels()
        self._builds = Builds(browser, Timings())
        page = Page(browser)
        routes = [
            Route("/", lambda _: RedirectResponse(f"replay.html#replay={NAME}", headers=NOT_KEPT)),
            Route("/replay.html", page.index),
            Route(f"/replays/{NAME}/{{path:path}}", self._file),
            *page.routes,
            *digest_routes(page, self._builds, lambda: self._levels),
        ]
        # A site could point its own name at this machine, and then read the recording's chat.
        own_names = Middleware(TrustedHostMiddleware, allowed_hosts=[LOOPBACK, "localhost"])
        config = uvicorn.Config(
            Starlette(routes=routes, middleware=[own_names]),
            ws="none",
            lifespan="off",
            log_config=None,
            log_level=logging.ERROR,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        self._server = uvicorn.Server(config)
        self._socket = socket.create_server((LOOPBACK, 0))
        self.url = f"http://{LOOPBACK}:{self._socket.getsockname()[1]}/"

    async def serve(self) -> None:
        """Until `stop`."""
        self._builds.start("digest", self._levels[0])
        try:
            await self._server.serve([self._socket])
        finally:
            self._builds.close()

    def stop(self) -> None:
        self._server.should_exit = True

    def _file(self, request: Request) -> Response:
        try:
            content = self._files[request.path_params["path"]]
        except KeyError:
            return text("the recording has no such part", HTTPStatus.NOT_FOUND)
        except RecordingError as error:
            return text(str(error), HTTPStatus.INTERNAL_SERVER_ERROR)
        return Response(content, headers=NOT_KEPT | NO_SNIFFING, media_type="application/json")
