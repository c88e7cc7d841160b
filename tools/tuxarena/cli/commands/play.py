"""tuxarena play"""

from pathlib import Path
from typing import Annotated

import typer

from tuxarena.cli import options
from tuxarena.formats.playlist import Playlist

WARM_UP_FRAMES = 20
"""Time for the scores and the first notices to arrive."""


def play(
    url: Annotated[
        str | None,
        typer.Argument(metavar="[URL]", help="ws://HOST:PORT/ROOM, or just HOST."),
    ] = None,
    terminal: options.InTerminal = False,
    browser: Annotated[bool, typer.Option("--browser", help="Play in a web browser.")] = False,
    name: options.Name = None,
    character: options.Character = None,
    password: options.Password = None,
    spectate: Annotated[bool, typer.Option("--spectate", help="Watch, and take no seat.")] = False,
    screenshot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save one frame as PNG and exit. Needs no display."),
    ] = None,
    thrifty: Annotated[
        bool | None,
        typer.Option(help="Keep terminal output under 100 kB/s. On by default over SSH."),
    ] = None,
    maps: options.Maps = None,
    mode: options.Mode = None,
    gametype: options.GameType = None,
    set_: options.Set = None,
    data: options.DataFolder = None,
    bots: Annotated[int | None, typer.Option(min=0, metavar="N", help="Bots to play with.")] = None,
    seed: options.Seed = None,
    frag_limit: options.FragLimit = 0,
    time_limit: options.TimeLimit = 0,
) -> None:
    """Join a server, play a map by yourself or with bots, or choose from a menu."""
    given = {"mode": mode, "gametype": gametype, "data": data, "bots": bots, "seed": seed}
    given |= {"frag-limit": frag_limit or None, "time-limit": time_limit or None}
    for_server = [f"--map={each}" for each in maps or ()]
    for_server += (f"--{flag}={value}" for flag, value in given.items() if value is not None)
    for_server += (f"--set={key}={value}" for key, value in options.settings(set_).items())
    if url is not None and for_server:
        flag = for_server[0].partition("=")[0]
        raise typer.BadParameter("it is for a private game, so leave out the URL", param_hint=flag)
    if maps:
        options.warn_of_unfit_mode(Playlist(maps, mode, data).game, mode)
    if browser:
        if terminal or screenshot:
            raise typer.BadParameter(
                "leave out --terminal and --screenshot", param_hint="--browser"
            )
        choices = {"name": name, "character": character, "password": password}
        _play_in_browser(url, for_server, choices | {"spectate": "" if spectate else None})
        return

    import asyncio

    from tuxarena.app.application import Application
    from tuxarena.app.settings import UserSettings
    from tuxarena.cli.displays import run_on_display
    from tuxarena.cli.private import private_server
    from tuxarena.frontends.forms import PrivateGame, RemoteGame
    from tuxarena.link import Address, make_hello
    from tuxarena.scene.display import Display
    from tuxarena.window.display import Offscreen

    settings = UserSettings()
    settings.override(name=name, character=character, thrifty=thrifty)
    # A mistake in these is better told before a window opens.
    make_hello(settings.name, character, password)
    game: PrivateGame | RemoteGame = PrivateGame(tuple(for_server), spectate=spectate)
    if url is not None:
        game = RemoteGame(Address.parse(url).url, password, spectate)

    if screenshot:
        screen = Offscreen()
        asyncio.run(Application(screen, settings, private_server).play(game, WARM_UP_FRAMES))
        screen.save(screenshot)
        return

    async def run(display: Display) -> None:
        app = Application(display, settings, private_server)
        await (app.run_menu() if game == PrivateGame() else app.play(game))

    run_on_display(run, settings, in_terminal=terminal)


def _play_in_browser(
    url: str | None, for_server: list[str], choices: dict[str, str | None]
) -> None:
    import asyncio

    from tuxarena.cli.browsing import open_page, play_privately
    from tuxarena.cli.signals import unless_stopped
    from tuxarena.link import Address

    if url is None:
        asyncio.run(unless_stopped(play_privately(for_server, choices)))
    else:
        open_page(Address.parse(url), choices)
