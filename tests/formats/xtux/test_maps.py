from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.formats.xtux.samples import TABLE, map_text, only, written
from tuxarena.formats import DataError, read_level
from tuxarena.formats.xtux import events
from tuxarena.formats.xtux.maps import Goal, Mode
from tuxarena.formats.xtux.readers.lines import MAX_PROBLEMS
from tuxarena.formats.xtux.readers.maps import read_map

FULL = map_text(
    event=["m---", "--m-"],
    eventmeta=["MESSAGE m y n y y Hello  there"],
    text=["1 2 red 1   wide"],
    entity=["SPAWN 0 0 64 0", "$herring 64 0 300 0", "%SPAWN 64 0 0 0"],
    objective=["$type eliminate_class", "nextmap next.map  "],
)


@pytest.fixture
def read(tmp_path):
    return lambda text: read_map(written(tmp_path, text))


def test_prefixes_restrict_lines_to_a_mode(read):
    map = read(FULL).require()
    campaign, arena = map.setups[Mode.SAVETHEWORLD], map.setups[Mode.HOLYWAR]
    assert [(p.kind, p.heading) for p in campaign.placements] == [("HERRING", 44)]
    assert (len(campaign.spawn_points), len(arena.spawn_points), arena.placements) == (1, 2, ())
    assert (campaign.objective.goal, arena.objective.goal) == (
        Goal.ELIMINATE_CLASS,
        Goal.EXIT_LEVEL,
    )
    assert arena.objective.next_map == "next.map"
    assert only(arena.events).cells == ((0, 0), (2, 1))
    assert only(map.texts).words == "  wide"


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text.rstrip(),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace(" y n y y ", "\tY  N\tY Y\t").replace("BASE", "base"),
        lambda text: text.replace("----\n", "\n").replace("m---", "m"),
        lambda text: text.replace("m---", "m\t").replace("--m-", "\N{NO-BREAK SPACE} m"),
    ],
)
def test_a_map_reads_the_same_however_it_was_saved(read, save):
    assert read(save(FULL)) == read(FULL)


def test_an_accented_symbol_is_one_cell_however_it_is_encoded(read):
    text = map_text(event=["\xe9-\xe9", ""], eventmeta=["MESSAGE \xe9 Gr\xfc\xdf dich"])
    assert read(normalize("NFD", text)) == read(text)
    assert only(read(text).require().setups[Mode.HOLYWAR].events).cells == ((0, 0), (2, 0))


@pytest.mark.parametrize("rows", [["m  ", "", ""], [" m", "-", ""], ["", "", ""]])
def test_blank_rows_trimmed_from_the_end_of_the_file_are_put_back(read, rows):
    text = map_text(["...."] * 3, entity=["SPAWN 0 0 0 0"]).replace("OBJECT", "TOPLEVEL")
    text += "\n".join(["OBJECT", *rows, ""])
    trimmed = read(text.rstrip())
    assert trimmed.require() == read(text).require()
    assert "the rest is taken as empty" in only(trimmed.problems).message


def test_a_header_may_have_comments_gaps_and_no_author(read):
    map = read(FULL.replace("Title\n", "# note\nBase\n\n").replace("Author\n", "")).require()
    assert (map.title, map.author, map.base.rows) == ("Base", "", ("....", "...."))


@pytest.mark.parametrize("row", ["#$%.", "BASE", "TEXT"])
def test_rows_are_taken_literally(read, row):
    assert read(map_text([row, "...."])).require().base.rows == (row, "....")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "empty"),
        (FULL.replace("4 2", "4x2"), 2, "width and height"),
        (FULL.replace("4 2", "1025 2"), 2, "1 to 1,024"),
        (FULL.replace("....\n", "..\n", 1), 6, "column 3"),
        (FULL.replace("....\n", "", 1), 6, "BASE ends after 1 row"),
        (map_text(["." * 6] * 2).replace("......\n", "", 1), 6, "BASE ends after 1 row"),
        (map_text(["." * 20] * 3, object=[""], entity=["SPAWN 0 0 0 0"]), 10, "OBJECT ends"),
        (map_text(object=[" C"]), 9, "OBJECT ends"),
        (map_text(entity=["SPAWN 0 0 0 0"], event=["m---"]), 14, "EVENT ends"),
        (FULL.replace("--m-", "\tm"), 13, "tab in column 1"),
        ("<html/>", 1, "root element"),
        ('<?xml version="1.0" encoding="utf-16"?><C/>', 1, "the encoding that it declares"),
        (map_text(eventmeta=["DOOR d"]), 12, "EVENT grid"),
        (FULL.replace("Author", "Zo\xeb").encode("latin-1"), 4, "save it as UTF-8"),
        (map_text(entity=["SPAWN 0 0 0 0"] * 30_001), 30_012, "30,000"),
        (map_text(entity=["?"] * 2000), 12 + MAX_PROBLEMS, "stopped after"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_broken_map_names_the_line_and_the_cause(read, text, line, words):
    error = only(read(text).errors)
    assert (error.line, words in error.message) == (line, True)


@pytest.mark.parametrize(
    ("line", "flags", "effect"),
    [
        ("MESSAGE m Hello", "yyyy", events.ShowMessage("Hello")),
        ("MESSAGE m y is the answer", "yyyy", events.ShowMessage("y is the answer")),
        ("message y y n n I am here", "ynny", events.ShowMessage("I am here")),
        ("MESSAGE m y n n n y not", "ynnn", events.ShowMessage("y not")),
        ("TELEPORT t 3 4 0 0", "yyyn", events.Teleport((3, 4))),
        ("TELEPORT t y n y  3  4 320 9", "ynyn", events.Teleport((3, 4), 64, 9)),
        ("DOOR d", "nyyn", events.Door()),
        ("TRIGGER s d n 1", "yyyn", events.Trigger("d")),
        ("TRIGGER n y y 2", "yyyn", events.Trigger("y", True, 2)),
        ("TRIGGER s n n n y n 2", "nnnn", events.Trigger("y", False, 2)),
        ("TRIGGER s n n n y n y -2 3 more", "nnny", events.Trigger("n", True, -2, "3 more")),
        ("TRIGGER s y n y d 2 doors open", "ynyn", events.Trigger("d", text="2 doors open")),
        ("TRIGGER s y n y y Open now", "ynyn", events.Trigger("y", text="Open now")),
        ("TRIGGER s y y y y KEY>1 <S> < n 1", "yyyy", events.Trigger("<")),
        ("MAP_TARGET a 1 2 3 4 steps", "yyyy", events.MapTarget(True, (2, 3), "4 steps")),
        ("LOOKAT a 0", "yyyy", events.LookAt(0)),
        ("DAMAGE # y n n y 45", "ynny", events.Damage(45)),
    ],
)
def test_events_have_four_flags_three_or_none(read, line, flags, effect):
    reading = read(map_text(event=["", ""], eventmeta=[line]))
    event = only(reading.require().setups[Mode.HOLYWAR].events)
    assert (reading.problems, event.effect) == ((), effect)
    assert [event.active, event.repeat, event.visible, event.exclusive] == [f == "y" for f in flags]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("MESAGE m Hi", "did you mean 'MESSAGE'"),
        ("DAMAGE m nan", "must be a number"),
        ("DAMAGE m " + "9" * 5000, "must be from"),
    ],
    ids=["type", "nan", "huge"],
)
def test_a_bad_event_costs_only_its_own_line(read, bad, words):
    reading = read(map_text(event=["", ""], eventmeta=[bad, "DOOR d n y y n KEY=2"]))
    assert words in only(reading.problems).message
    assert only(reading.require().setups[Mode.HOLYWAR].events).lock == events.Lock(2)


@pytest.mark.parametrize(
    ("line", "surplus"),
    [
        ("TELEPORT t 1 1 1 1 3 2 0 0", "3 2 0 0"),
        ("DAMAGE d 1 1 9", "1 9"),
        ("DOOR d key=1", "key=1"),
    ],
)
def test_words_left_over_from_an_event_are_pointed_out(read, line, surplus):
    reading = read(map_text(event=["", ""], eventmeta=[line]))
    assert only(reading.problems).message.startswith(f"'{surplus}' is ignored")


def test_any_label_ends_a_list_and_optional_grids_may_be_empty(read):
    reading = read(map_text(entity=["SPAWN 0 0 0 0"], text=["1 2 red 1 a"], toplevel=[], event=[]))
    assert (reading.problems, len(reading.value.texts)) == ((), 1)


def test_the_oldest_event_list_is_left_out_with_a_warning(read):
    reading = read(map_text(event=["TELEPORT 1 1 2 2"], entity=["SPAWN 0 0 0 0"]))
    assert "too old" in only(reading.problems).message
    assert len(reading.require().setups[Mode.HOLYWAR].spawn_points) == 1


def test_an_empty_line_that_pushes_a_grid_down_is_named(read):
    warning = only(read(map_text(object=["", "----", "-C--"])).problems)
    assert (warning.line, "the empty line 9 counts as one" in warning.message) == (11, True)


def test_a_mistyped_label_is_named(read):
    assert "mean 'ENTITY'" in only(read(map_text(entitys=["SPAWN 0 0 0 0"])).problems).message


@given(st.lists(st.tuples(st.sampled_from(".~#"), st.sampled_from("- x")), min_size=1))
def test_a_cell_has_the_higher_of_its_two_clip_levels(tmp_path, cells):
    base, objects = ("".join(keys) for keys in zip(*cells, strict=True))
    for name, text in {"t.table": TABLE, "entities": "", "weapons": ""}.items():
        written(tmp_path, text, name)
    level = read_level(written(tmp_path, map_text([base], table="t.table", object=[objects])))
    assert list(level.content.clips[0]) == [max(".?~#".index(b), o == "x") for b, o in cells]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (map_text(["....", "..?."]), r"test.map:7: error: .*'\?'.* column 3"),
        (map_text(table="defalt.table"), "test.map:3: error: .*did you mean 'default.table'"),
        (map_text(table="../t.table"), "test.map:3: error: .*outside the data"),
        (map_text(table="escape.table"), "escape.table:1: error: .*outside the data"),
    ],
    ids=["key", "table", "table outside", "image outside"],
)
def test_a_map_that_does_not_fit_its_data_is_refused(tmp_path, text, words):
    written(tmp_path, ". ../../a.png NOCLIP", "escape.table")
    with pytest.raises(DataError, match=words):
        read_level(written(tmp_path, text))


WORDS = [*FULL.split(), "y", "n", "KEY=", "<", "$", "-1", "1e999", "TRIGGER", "TELEPORT", "\0", "é"]
LINES = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join)


@given(st.dictionaries(st.integers(0, FULL.count("\n")), LINES, max_size=4))
def test_damage_gives_a_map_or_an_error_on_one_of_its_lines(read, damage):
    lines = [damage.get(index, line) for index, line in enumerate(FULL.split("\n"))]
    reading = read("\n".join(lines))
    assert reading.value or reading.errors
    assert all(1 <= problem.line <= len(lines) for problem in reading.problems)
