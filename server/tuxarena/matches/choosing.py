"""From the maps, the mode and the game type that a host names to what a match plays."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import format_of, mode_of
from tuxarena.formats.playlist import Playlist
from tuxarena.games.interface import GameTypeChoice, GameTypeSpec, ruleset_of
from tuxarena.text import quoted

TYPED_GAME = "xtux"
"""The game that has game types."""


def choose_game(
    maps: Sequence[str],
    mode: str | None,
    data: Path | None,
    gametype: str | None,
    options: Mapping[str, object],
) -> tuple[Playlist, GameTypeSpec | None]:
    """With no type and no options, each level is played as its mode has it.

    Naming a file runs it. Raises a TuxarenaError.
    """
    if gametype is None and not options:
        return Playlist(maps, mode, data), None
    named = _check_game(Playlist(maps, mode, data)) if maps else None
    if mode and not maps and mode.upper() not in format_of(TYPED_GAME).default_maps:
        _check_game(Playlist((), mode, data))
    choice = choose_gametype(gametype, mode, options)
    if mode and mode.upper() != choice.mode:
        raise TuxarenaError(
            f"the game type {quoted(choice.spec.name)} is played in {choice.mode}; "
            "leave out the mode"
        )
    default = [choice.default_map] if choice.default_map else []
    playlist = named or _check_game(Playlist(default, choice.mode, data))
    return playlist.played_as(choice.mode, choice.prepare), choice.spec


def choose_gametype(
    named: str | None, mode: str | None, options: Mapping[str, object]
) -> GameTypeChoice:
    """The type that is named, or else the mode's. Raises a TuxarenaError."""
    choose = ruleset_of(TYPED_GAME).choose_gametype
    assert choose
    return choose(named, mode_of(TYPED_GAME, mode), options)


def _check_game(playlist: Playlist) -> Playlist:
    if playlist.game != TYPED_GAME:
        raise TuxarenaError(
            f"game types and their options are for {TYPED_GAME}, "
            f"and {quoted(playlist.maps[0].name)} is a map for {playlist.game}"
        )
    return playlist
