"""tuxarena serve"""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import typer
from msgspec.structs import replace

from tuxarena.cli import children, options
from tuxarena.cli.options import number
from tuxarena.errors import TuxarenaError
from tuxarena.formats.toml import typed_value
from tuxarena.host.config.file import read_config
from tuxarena.host.config.model import (
    DATABASE_VARIABLE,
    DEFAULT_ROOM,
    DIRECTORY_VARIABLE,
    MAX_CAPACITY,
    MAX_TICK_RATE,
    Config,
    RoomConfig,
    check_room_name,
    check_value,
)


def serve(
    maps: options.Maps = None,
    mode: options.Mode = None,
    gametype: options.GameType = None,
    set_: options.Set = None,
    vote_gametypes: Annotated[
        list[str] | None,
        typer.Option(
            "--vote-gametype", metavar="TYPE", help="Let players vote for this game type."
        ),
    ] = None,
    welcome: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Shown to everybody who joins.")
    ] = None,
    data: options.DataFolder = None,
    host: Annotated[
        str | None,
        typer.Option("--host", metavar="ADDRESS", help="Use 0.0.0.0 to let other machines in."),
    ] = None,
    port: Annotated[
        int | None, number("--port", "-p", max=65535, help="8390 by default; 0 picks a free one.")
    ] = None,
    room: Annotated[
        str | None,
        typer.Option(metavar="NAME", help=f"The room's name; {DEFAULT_ROOM} by default."),
    ] = None,
    capacity: Annotated[
        int | None,
        number("--capacity", "-c", min=1, max=MAX_CAPACITY, help="Seats; 32 by default."),
    ] = None,
    tick_rate: Annotated[
        int | None,
        number(
            "--tick-rate", "-f", min=1, max=MAX_TICK_RATE, help="Ticks a second; 30 by default."
        ),
    ] = None,
    frag_limit: Annotated[int | None, options.FRAG_LIMIT] = None,
    time_limit: Annotated[int | None, options.TIME_LIMIT] = None,
    turn_limit: Annotated[
        int | None, number(metavar="SECONDS", help="Time for a tactics turn; 0 is no limit.")
    ] = None,
    friendly_fire: Annotated[
        bool | None,
        typer.Option(help="Whether allies can hurt each other. On by default in a campaign."),
    ] = None,
    open_seats: Annotated[
        bool | None,
        typer.Option("--open-seats", help="Let players take the computer's sides in tactics."),
    ] = None,
    min_players: Annotated[int | None, number(help="Warm up until N players have joined.")] = None,
    password: options.Password = None,
    bots: Annotated[
        int | None, number(max=MAX_CAPACITY, help="Seat N bots; one if --bot is given.")
    ] = None,
    bot: Annotated[str | None, typer.Option(metavar="SPEC", help=options.BOT_HELP)] = None,
    seed: options.Seed = None,
    exit_when_empty: Annotated[
        bool, typer.Option("--exit-when-empty", "-e", help="Exit when the last person leaves.")
    ] = False,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Rooms and settings, in TOML.")
    ] = None,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep the campaign here, and resume it.")
    ] = None,
    watch: Annotated[
        bool | None, typer.Option("--watch", help="Reload the level when its files are saved.")
    ] = None,
    record: Annotated[str | None, typer.Option(metavar="DIR", help="Record every room.")] = None,
    record_limit: Annotated[
        int | None, number(min=1, metavar="MIB", help="Delete old recordings above this total.")
    ] = None,
    publish_recordings: Annotated[
        bool | None,
        typer.Option("--publish-recordings", help="Let anybody watch the rounds in a browser."),
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar=DATABASE_VARIABLE,
            help="For players and rounds: a SQLite file or a PostgreSQL URL.",
        ),
    ] = None,
    bans: Annotated[
        str | None, typer.Option(metavar="FILE", help="The file of banned addresses.")
    ] = None,
    certificate: Annotated[
        str | None, typer.Option(metavar="FILE", help="Use TLS, with this PEM certificate.")
    ] = None,
    key: Annotated[str | None, typer.Option(metavar="FILE", help="The certificate's key.")] = None,
    log_format: Annotated[
        Literal["text", "json"] | None,
        typer.Option(help="The format of the log, on standard error."),
    ] = None,
    directory: Annotated[
        str | None,
        typer.Option(
            metavar="URL", envvar=DIRECTORY_VARIABLE, help="Join the cluster at this redis:// URL."
        ),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="This server's address for players.")
    ] = None,
    with_parent: children.WithParent = False,
) -> None:
    """Host a game. A flag overrides the config file, for all its rooms."""
    from tuxarena.cli import hosting

    for_server = _given(
        Config,
        host=host,
        port=port,
        tick_rate=tick_rate,
        watch=watch,
        record=record,
        record_limit_mib=record_limit,
        publish_recordings=publish_recordings,
        database=database,
        bans=bans,
        certificate=certificate,
        key=key,
        log_format=log_format,
        directory=directory,
        public_url=public_url,
    )
    for_rooms = _given(
        RoomConfig,
        maps=tuple(maps) if maps else None,
        mode=mode,
        gametype=gametype,
        vote_gametypes=tuple(vote_gametypes) if vote_gametypes else None,
        welcome=welcome,
        data=str(data) if data else None,
        capacity=capacity,
        frag_limit=frag_limit,
        time_limit=time_limit,
        turn_limit=turn_limit,
        friendly_fire=friendly_fire,
        open_seats=open_seats,
        min_players=min_players,
        password=password,
        bots=bots,
        bot=bot,
        seed=seed,
        save=save,
    )

    def choose() -> Config:
        chosen = replace(read_config(config) if config else Config(), **for_server)
        # A private game has no need to heed whom its player has banned elsewhere.
        if not chosen.bans and not with_parent:
            chosen = replace(chosen, bans=_in_state_folder("bans.json"))
        if with_parent and chosen.host == Config().host:  # Nor does it count in any standings.
            chosen = replace(chosen, database=None)
        elif not chosen.database:
            chosen = replace(chosen, database=_in_state_folder("server.sqlite"))
        return replace(chosen, rooms=_rooms(chosen, room, for_rooms, options.settings(set_)))

    def choose_again() -> Config:
        try:
            return choose()
        except typer.BadParameter as error:
            raise TuxarenaError(error.format_message()) from error

    chosen = choose()
    if with_parent:
        children.end_with_parent()
    hosting.host(chosen, choose_again if config else None, exit_when_empty, for_parent=with_parent)


def _given(shape: type[msgspec.Struct], **flags: Any) -> dict[str, Any]:
    """The flags that were given, held to the same rules as the keys of a config file."""
    given = {key: value for key, value in flags.items() if value is not None}
    for key, value in given.items():
        try:
            check_value(key, value)
            typed_value(shape, key, value)
        except TuxarenaError as error:
            flag = (key.removesuffix("s") if isinstance(value, tuple) else key).replace("_", "-")
            raise typer.BadParameter(str(error), param_hint=f"--{flag}") from error
    return given


def _rooms(
    config: Config, name: str | None, flags: dict[str, Any], settings: dict[str, str]
) -> dict[str, RoomConfig]:
    if config.rooms and name:
        raise typer.BadParameter("the config file names the rooms", param_hint="--room")
    try:
        rooms = config.rooms or {check_room_name(name or DEFAULT_ROOM): RoomConfig()}
    except TuxarenaError as error:
        raise typer.BadParameter(str(error), param_hint="--room") from error
    return {
        name: replace(room, **flags, options=room.options | settings)
        for name, room in rooms.items()
    }


def _in_state_folder(name: str) -> str:
    from platformdirs import user_state_path

    return str(user_state_path("tuxarena") / name)
