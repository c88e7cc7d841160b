"""`extends bundled`, `like` and plain pictures."""

from dataclasses import replace

import pytest
from PIL import Image

from tests.formats.xtux.samples import map_text, only, written
from tuxarena.formats import DataError, read_level
from tuxarena.formats.files import BUNDLED
from tuxarena.formats.levels import unpack_level
from tuxarena.formats.xtux.kinds import Pose
from tuxarena.formats.xtux.merging import with_bundled_kinds
from tuxarena.formats.xtux.readers import definitions
from tuxarena.formats.xtux.readers.kinds import read_kinds

EXTENDS = "extends bundled\n"
STOCK = read_kinds(BUNDLED / "entities").require()


@pytest.fixture
def level(tmp_path):
    def read(entities=None, weapons=None, picture=None, placed=()):
        for name, text in (("entities", entities), ("weapons", weapons)):
            if text is not None:
                written(tmp_path, text, name)
        if picture:
            (tmp_path / "images").mkdir()
            Image.new("RGBA", picture).save(tmp_path / "images/rat.png")
        return read_level(written(tmp_path, map_text(entity=placed)))

    return read


def values(kind):
    """Without the lines."""
    return replace(kind, line=0), {pose: replace(a, line=0) for pose, a in kind.animations.items()}


def layout(animation):
    return animation.image, animation.cell_width, animation.cell_height, animation.directions


def test_an_extending_file_changes_only_the_keys_that_it_gives(level):
    read = level("# mine\n  Extends  BUNDLED # all\n[RAT]\nhealth 5\nlike mite\n[tux]\nhealth 1\n")
    kinds = read.content.kinds
    assert (list(kinds), read.warnings) == ([*STOCK, "RAT"], ())
    assert values(kinds["TUX"]) == values(replace(STOCK["TUX"], health=1))
    assert values(kinds["RAT"]) == values(replace(STOCK["MITE"], name="RAT", health=5))
    assert values(kinds["FOX"]) == values(STOCK["FOX"])


def test_like_takes_a_type_as_the_whole_file_leaves_it(level):
    kinds = level(
        EXTENDS + "[C]\nlike [B]\n[B]\nlike MITE\nspeed 7\n[MITE]\nhealth 9"
    ).content.kinds
    assert (kinds["C"].health, kinds["C"].speed, kinds["MITE"].speed) == (9, 7, STOCK["MITE"].speed)


def test_the_longest_chain_of_likes_is_followed(tmp_path):
    text = "".join(f"[K{n}]\nlike K{n + 1}\n" for n in range(1023)) + "[K1023]\nhealth 8"
    assert read_kinds(written(tmp_path, text)).require()["K0"].health == 8


def test_the_pack_spells_out_what_old_clients_cannot_work_out(level):
    read = level(
        EXTENDS + "[RAT]\nlike MITE\nweapon SPIT\nalive_pixmap rat.png",
        EXTENDS + "[SPIT]\nlike SNOWBALL\ndamage 2",
        picture=(30, 20),
    )
    root = read.pack.open().roots[0]
    for name in "entities", "weapons":
        keys = {line.split()[0] for line in (root / name).read_text().splitlines()}
        assert not keys & {"extends", "like"}
    # With no lookup, the reader measures no picture.
    assert values(read_kinds(root / "entities").value["RAT"]) == values(read.content.kinds["RAT"])
    copy = unpack_level(read.pack, "xtux", "test.map", read.mode)
    assert (copy.warnings, copy.content.weapons["SPIT"].projectile) == ((), "SNOWBALL")


def test_a_file_that_inherits_nothing_is_packed_as_it_is(level):
    root = level().pack.open().roots[0]
    assert (root / "entities").read_bytes() == (BUNDLED / "entities").read_bytes()


def test_a_game_types_kinds_join_a_file_that_uses_like(level):
    kinds = with_bundled_kinds(level("[A]\nhealth 4\n[B]\nlike A", ""), ["RED_FLAG"]).content.kinds
    assert (list(kinds), kinds["B"].health) == (["A", "B", "RED_FLAG"], 4)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (EXTENDS + "\n[RAT]\nlike MITT", 4, "did you mean 'MITE'"),
        (EXTENDS + "[RAT]\nlike MITE\nhelth 4", 4, "did you mean 'health'"),
        (EXTENDS + "[RAT]\nlike MITE\nalive_pixmap gone.png", 4, "no image 'gone.png'"),
        (EXTENDS + "[A]\nlike B\n[B]\nlike A", 5, "is itself like"),
        (EXTENDS + "[RAT] like MITE", 2, "a line of its own"),
        ("[RAT]\nlike MITE", 2, "with the line 'extends bundled'"),
        ("[RAT]\nextends bundled", 2, "before the first [NAME]"),
        ("extends: bundled", 1, "write it as 'extends bundled'"),
        ("extend default", 1, "write it as 'extends bundled'"),
    ],
)
def test_a_mistake_is_a_warning_on_the_authors_own_line(level, tmp_path, text, line, words):
    problem = only(level(text, EXTENDS if text.startswith(EXTENDS) else "").warnings)
    assert (problem.file, problem.line) == (str(tmp_path / "entities"), line)
    assert words in problem.message


def test_a_file_that_hides_the_bundled_one_is_told_how_not_to(level):
    placed = only(level("[A]", "", placed=["MITE 0 0 0 0"]).warnings)
    assert "start your file 'entities' with the line 'extends bundled'" in placed.message
    inherited = only(level(EXTENDS, "").warnings)
    assert (inherited.line, "your file 'weapons'" in inherited.message) == (1, True)


def test_what_is_inherited_counts_towards_the_limits(level, monkeypatch):
    with pytest.raises(DataError, match="over the limit of 1,024"):
        level(EXTENDS + "".join(f"[K{n}]\n" for n in range(1000)))
    monkeypatch.setattr(definitions, "MAX_FILE_BYTES", 1000)
    with pytest.raises(DataError, match="with what its types inherit"):
        level(EXTENDS)


@pytest.mark.parametrize(
    ("keys", "picture", "cell"),
    [
        ("class ITEM", (30, 20), (30, 20, 1)),
        ("alive_img_w 30\nalive_img_h 20", (30, 20), (30, 20, 1)),
        ("like MITE", (30, 20), (30, 20, 1)),
        ("like MITE\nalive_dir 1", (300, 600), (300, 600, 1)),
        ("class BADDIE", (30, 240), (30, 30, 8)),
        ("like MITE", (192, 512), (64, 64, 8)),
        ("like MITE\nalive_img_w 32\nalive_img_h 32", (96, 256), (32, 32, 8)),
        ("alive_dir 2", (30, 20), (0, 0, 2)),
    ],
)
def test_a_picture_is_whole_unless_it_is_a_sheet(level, keys, picture, cell):
    rat = level(f"{EXTENDS}[RAT]\n{keys}\nalive_pixmap rat.png", picture=picture).content.kinds[
        "RAT"
    ]
    assert layout(rat.animations[Pose.ALIVE]) == ("rat.png", *cell)


def test_an_xpm_picture_is_measured_too(level, tmp_path):
    written(tmp_path, '/* XPM */ {"2 1 1 1", "a c red", "aa"}', "images/rat.xpm")
    rat = level("[RAT]\nalive_pixmap rat.xpm", "").content.kinds["RAT"]
    assert layout(rat.animations[Pose.ALIVE]) == ("rat.xpm", 2, 1, 1)


def test_a_monster_dies_in_its_own_picture_but_a_gate_keeps_its_others(level):
    types = (
        f"[{new}]\nlike {old}\nalive_pixmap rat.png\n"
        for new, old in (("RAT", "MITE"), ("G", "GATE_RED"))
    )
    kinds = level(EXTENDS + "".join(types), picture=(30, 20)).content.kinds
    dying = kinds["RAT"].animations[Pose.DYING]
    assert (layout(dying), set(dying.steps)) == (("rat.png", 30, 20, 1), {0})
    assert dying.duration_ms == STOCK["MITE"].animations[Pose.DYING].duration_ms
    assert kinds["G"].animations[Pose.DEAD].image == "gate_red.png"
