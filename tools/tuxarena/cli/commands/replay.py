"""tuxarena replay"""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tuxarena.cli import options
from tuxarena.cli.output import say, warn
from tuxarena.errors import TuxarenaError
from tuxarena.text import counted

if TYPE_CHECKING:
    from tuxarena.matches.recording import Recording


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that --record wrote.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play its inputs again, and compare the checksums.")
    ] = False,
    terminal: options.InTerminal = False,
    browser: Annotated[bool, typer.Option("--browser", help="Watch in a web browser.")] = False,
    gametype: options.GameType = None,
    set_: options.Set = None,
) -> None:
    """Watch a recording, or check it against the rules."""
    from tuxarena.matches.recording.reader import open_recording

    if browser and (terminal or verify):
        raise typer.BadParameter("leave out --terminal and --verify", param_hint="--browser")
    try:
        with open_recording(file) as recording:
            if verify:
                _load_gametype(recording, gametype, options.settings(set_))
                _verify(recording)
                return
            if recording.fault:
                warn(f"warning: {recording.fault}")
            if browser:
                _watch_in_browser(recording)
            else:
                _watch(recording, terminal)
    except MemoryError as error:
        raise TuxarenaError("the recording needs more memory than there is") from error


def _load_gametype(recording: "Recording", named: str | None, settings: dict[str, str]) -> None:
    """The recording says what was played, so the flags can only supply the file, and agree."""
    from tuxarena.gametypes.loading import choose, is_as_recorded
    from tuxarena.matches.recording.verify import later_gametypes

    header = recording.header
    if named or settings:
        if header.game != "xtux":
            raise TuxarenaError(f"it is a recording of {header.game}, which has no game types")
        recorded = header.setup.settings.gametype or choose(None, header.first.mode, {}).spec
        given = choose(named or recorded.name, "", settings).spec
        every = chain([recorded], later_gametypes(recording))
        if not any(is_as_recorded(given, each) for each in every):
            played = " ".join([recorded.name, *(f"{k}={v}" for k, v in recorded.options.items())])
            file = f", from a file whose SHA-256 is {recorded.sha256}" if recorded.sha256 else ""
            raise TuxarenaError(f"that is not what was recorded, which is {played}{file}")


def _verify(recording: "Recording") -> None:
    from tuxarena.matches.recording.verify import verify

    ticks, checksum, _ = verify(recording)
    say(f"Verified {counted(ticks, 'tick')}. Checksum: {checksum}.")
    if recording.fault:
        raise TuxarenaError(recording.fault)


def _watch(recording: "Recording", in_terminal: bool) -> None:
    from tuxarena.app.session.session import Session
    from tuxarena.app.settings import UserSettings
    from tuxarena.cli.displays import run_on_display
    from tuxarena.replay.source import ReplaySource

    source, settings = ReplaySource(recording), UserSettings()
    run_on_display(
        lambda display: Session(source, display, settings).run(), settings, in_terminal=in_terminal
    )


def _watch_in_browser(recording: "Recording") -> None:
    import asyncio
    from threading import Thread

    from tuxarena.cli.browser_client import InstalledBrowserClient
    from tuxarena.cli.browsing import open_link
    from tuxarena.cli.signals import on_stop_signal
    from tuxarena.host.logs import logging_as
    from tuxarena.replay.web import ReplayServer

    server = ReplayServer(recording, InstalledBrowserClient())

    async def serve() -> None:
        with on_stop_signal(server.stop):
            say(f"Opening {server.url}")
            say("Press Ctrl-C here when you have finished watching.")
            Thread(target=open_link, args=(server.url,), daemon=True).start()
            await server.serve()

    with logging_as("text"):
        asyncio.run(serve())
