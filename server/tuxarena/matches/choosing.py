"""From the maps, the mode and the game type that a host names to what a match plays."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import mode_of
from tuxarena.formats.playlist import Playlist
from tuxarena.games.interface import GameTypeSpec, ruleset_of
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
    if maps or mode:
        _check_game(Playlist(maps, mode, data))
    choose = ruleset_of(TYPED_GAME).choose_gametype
    assert choose
    choice = choose(gametype, mode_of(TYPED_GAME, mode), options)
    if mode and mode.upper() != choice.mode:
        raise TuxarenaError(
            f"the game type {quoted(choice.spec.name)} is played in {choice.mode}; "
            "leave out the mode"
        )
    maps = maps or ([choice.default_map] if choice.default_map else [])
    return _check_game(Playlist(maps, choice.mode, data, choice.prepare)), choice.spec


def _check_game(playlist: Playlist) -> Playlist:
    if playlist.game != TYPED_GAME:
        raise TuxarenaError(
            f"game types and their options are for {TYPED_GAME}, "
            f"and {quoted(playlist.maps[0].name)} is a map for {playlist.game}"
        )
    return playlist
