"""A pack has the pictures that its level can show, and no others."""

import pytest

from tests.formats.xtux.samples import map_text, written
from tuxarena.formats import read_level
from tuxarena.formats.levels import unpack_level
from tuxarena.games.interface import Settings
from tuxarena.gametypes.built_in import BUILT_IN
from tuxarena.gametypes.scenarios import SCENARIOS
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.choosing import choose_game
from tuxarena.matches.match import Match

EXTENDS = "extends bundled\n"


def packed(level):
    """The names of the pictures that a client can draw."""
    copy = unpack_level(level.pack, "xtux", level.source.found.name, level.mode)
    assert not copy.warnings
    assert list(copy.content.kinds) == list(level.content.kinds)
    return {name for name, file in copy.content.images.items() if file.read_bytes()}


def played_as(gametype, *maps):
    playlist, spec = choose_game(maps, None, None, str(gametype), {})
    return playlist.first(), spec


def test_characters_weapons_and_what_the_map_names_are_packed(tmp_path):
    text = map_text(
        event=["e---", "----"],
        eventmeta=["NONE e y y y y <PORTAL>"],
        entity=["HERRING 0 0 0 0", "MITE 64 0 0 0", "$HAMPER 128 0 0 0"],
    )
    both = {"tux.png", "walrus_dying.png", "aurora_held.png", "torpedo_icon.png", "magma.png"}
    both |= {"herring.png", "portal.png"}
    campaign_only = {"mite.png", "mite_dying.png", "hamper.png"}
    neither = {"brute.png", "chick.png", "cocoa.png", "red_flag.png", "gate_red.png"}
    campaign, arena = (
        packed(read_level(written(tmp_path, text), mode)) & (both | campaign_only | neither)
        for mode in ("SAVETHEWORLD", "HOLYWAR")
    )
    assert (campaign, arena) == (both | campaign_only, both)


def test_a_picture_is_packed_whatever_else_uses_it_and_under_any_name(tmp_path):
    written(tmp_path, EXTENDS + "[HERRING]\nalive_pixmap items/cocoa.png", "entities")
    written(tmp_path, EXTENDS + "[TORPEDO]\nprojectile KEG\nicon shield.png", "weapons")
    written(tmp_path, "BASE\n. padlock.png NOCLIP\nOBJECT\n", "own.table")
    text = map_text(table="own.table", entity=["HERRING 0 0 0 0"])
    pictures = packed(read_level(written(tmp_path, text), "HOLYWAR"))
    assert {"items/cocoa.png", "keg.png", "keg_dying.png", "shield.png", "padlock.png"} <= pictures
    assert "herring.png" not in pictures


@pytest.mark.parametrize("gametype", [*BUILT_IN, *SCENARIOS])
def test_whatever_a_built_in_type_places_has_its_pictures(gametype):
    level, spec = played_as(gametype)
    match = Match(level, MatchSetup(settings=Settings(gametype=spec)))
    match.join("ann", None)
    for _ in range(130):  # The first wave of survival comes after 4 s.
        match.step()
    kinds = [entity.kind for entity in match.game.world.everything.members.values()]
    images = {animation.image for kind in kinds for animation in kind.animations.values()}
    assert set() < images <= packed(level)


def test_a_type_gets_only_the_pictures_that_it_may_need(tmp_path):
    text = "from tuxarena.gametypes import GameType\nclass Own(GameType): pass"
    plain = read_level("courtyard", "HOLYWAR")
    assert played_as("teams", "courtyard")[0].pack is plain.pack
    flags = packed(played_as("ctf", "courtyard")[0]) - packed(plain)
    assert flags == {"red_flag.png", "blue_flag.png"}
    for gametype in ("survival", written(tmp_path, text, "own.py")):
        level, _ = played_as(gametype, "courtyard")
        assert packed(level) == level.content.images.keys()
        assert played_as(gametype, "courtyard")[0].pack is level.pack
