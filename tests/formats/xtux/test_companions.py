import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.xtux.samples import only, written
from tests.running import ROOT
from tuxarena.formats.files import BUNDLED
from tuxarena.formats.xtux.kinds import EntityClass, Pose
from tuxarena.formats.xtux.readers import events, kinds, weapons
from tuxarena.formats.xtux.readers.tables import read_table
from tuxarena.formats.xtux.tiles import Clip


def test_a_table_has_two_lists_in_which_the_last_entry_wins(tmp_path):
    text = "# a.png NOCLIP\n a note\n#\tb.png allclip\nobject \n# c.png GRUNDCLIP"
    reading = read_table(written(tmp_path, text))
    wall, thing = reading.require().base["#"], reading.value.objects["#"]
    assert (wall.image, wall.clip, thing.clip) == ("b.png", Clip.ALLCLIP, Clip.NOCLIP)
    assert "did you mean 'GROUNDCLIP'" in only(reading.problems).message


@pytest.mark.parametrize("image", ["old wall.png", "Wall 2.XPM", "wall.v2.png"])
def test_an_images_name_may_hold_spaces(tmp_path, image):
    table = read_table(written(tmp_path, f"# {image}  ALLCLIP was a.png"))
    wall = table.value.base["#"]
    assert (wall.image, wall.clip, table.problems) == (image, Clip.ALLCLIP, ())
    gun = weapons.read_weapons(written(tmp_path, f"[GUN]\nicon {image} \n")).require()["GUN"]
    assert gun.icon == image


def test_kinds_ignore_case_and_gather_their_animations(tmp_path):
    text = "# note\n[rat]\nCLASS  baddie \nweapon none\ndying_frames 3\ndying_order 2 1\n"
    rat = kinds.read_kinds(written(tmp_path, text)).require()["RAT"]
    assert (rat.class_, rat.health, rat.weapon) == (EntityClass.BADDIE, 1, None)
    assert {pose: a.steps for pose, a in rat.animations.items()} == {Pose.DYING: (2, 1, 0)}


@pytest.mark.parametrize(
    ("line", "severity", "words"),
    [
        ("helth 5", "warning", "did you mean 'health'"),
        ("weapon GUNN", "warning", "did you mean 'GUN'"),
        ("item_announce_str hello", "warning", "%s"),
        ("[rat]", "warning", "rename"),
        ("speed inf", "error", "must be a number"),
        ("speed 1.5", "error", "whole number"),
        ("alive_dir 0", "error", "from 1 to 256"),
        ("[two words]", "error", "one word"),
    ],
)
def test_a_bad_setting_is_named_with_its_line(tmp_path, line, severity, words):
    problem = only(kinds.read_kinds(written(tmp_path, f"[RAT]\n{line}"), ["GUN"]).problems)
    assert (problem.line, problem.severity, words in problem.message) == (2, severity, True)


def test_weapons_keep_their_order_and_defaults(tmp_path):
    read = weapons.read_weapons(written(tmp_path, "[Z]\nnumber 9\nwallstop 0\n[A]")).require()
    assert [(w.name, w.pellets, w.wallstop) for w in read.values()] == [
        ("Z", 9, False),
        ("A", 1, True),
    ]


KEYS = st.sampled_from([*kinds.KEYS, *kinds.ANIMATION_KEYS, *weapons.KEYS, "[A]", "BASE", "["])
VALUES = st.one_of(st.text(max_size=8), st.integers().map(str), st.floats().map(str))


@pytest.mark.parametrize("read", [read_table, kinds.read_kinds, weapons.read_weapons])
@given(lines=st.lists(st.tuples(KEYS, VALUES).map(" ".join)))
def test_any_settings_give_a_value_and_problems(tmp_path, read, lines):
    assert read(written(tmp_path, "\n".join(["[A]", *lines]))).value is not None


def test_the_manual_lists_the_bundled_tiles_and_types():
    manual = (ROOT / "docs/xtux-maps.md").read_text(encoding="utf-8").replace("\\|", "|")
    section = manual.split("## What is bundled")[1].split("\n## ")[0]
    rows = "".join(line for line in section.splitlines() if line.startswith("|"))
    table, types = read_table(BUNDLED / "default.table"), kinds.read_kinds(BUNDLED / "entities")
    placed = [kind.name for kind in types.value.values() if kind.class_ != "PROJECTILE"]
    assert sorted(rows.split("`")[1::2]) == sorted(
        [*table.value.base, *table.value.objects, *placed]
    )


def test_the_manual_lists_every_key_and_event_type():
    manual = (ROOT / "docs/xtux-maps.md").read_text(encoding="utf-8")
    names = [*kinds.KEYS, *kinds.SUFFIXES, *Pose, *weapons.KEYS, *events.EFFECTS]
    assert [name for name in names if f"`{name}`" not in manual] == []
