from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tactics import DECLARATION, MAP, SCRIPT, UNIT, write_files
from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import Data, Lookup
from tuxarena.formats.levels import load_level, locate, unpack_level
from tuxarena.formats.problems import DataError
from tuxarena.formats.tactics.scripts import Placement, Side, read_script
from tuxarena.formats.tactics.units import Weapon, WeaponType
from tuxarena.formats.tactics.writing import save_script

FILES = {"script": SCRIPT, "map": MAP, "unit": UNIT}
WEAPON = '<weapon name="Poke" type="hit" range="1" power="2" minSize="0" healthCost="0"/>'


def read(path):
    source = locate(str(path))
    return read_script(Lookup(source.data), source.found)


def changed(folder, file, old, new):
    assert old in FILES[file]
    return read(write_files(folder, **{file: FILES[file].replace(old, new, 1)}))


def essence(scenario):
    return scenario.board, scenario.sides, scenario.kinds, scenario.offer


def test_clean_files_are_read_without_a_problem(tmp_path):
    reading = read(write_files(tmp_path))
    assert reading.problems == ()
    board, sides, (kind,), _ = essence(reading.value)
    assert (board.rows, board.credits) == (("111111", "110111"), {(3, 1): 50})
    assert board.starts == {(1, 1): 0, (1, 2): 0, (6, 1): 1, (6, 2): 1}
    assert sides == (
        Side(0, "North", 0xFFFF00, False, (Placement(0, (1, 1)),)),
        Side(1, "South", 0xFF0000, True, (Placement(0, (6, 1)),)),
    )
    assert (kind.name, kind.speed, kind.max_size) == ("Pawn", 2, 3)
    assert kind.weapons == (Weapon("Poke", WeaponType.HIT, 1, 2),)


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "words"),
    [
        ("map", "110111", "11011", 7, "uneven rows"),
        ("map", "110111", "11x111", 7, "not 'x'"),
        ("map", "<row>111111</row>\n<row>110111</row>", "", 5, "no rows"),
        ("map", "110111", "1" * 257, 5, "limit of 256"),
        ("map", "</map>", "<row>111111</row>" * 255 + "</map>", 5, "limit of 256"),
        ("map", 'x="3" y="1"', 'x="7" y="1"', 10, "off the board"),
        ("map", 'x="3" y="1"', 'x="0" y="1"', 10, "at least 1"),
        ("map", 'x="3" y="1"', 'x="3" y="2"', 10, "on a gap"),
        ("map", 'x="3" y="1"', 'x="6" y="2"', 14, "the feature on line 10"),
        ("map", '"50"', '"-5"', 10, "at least 0"),
        ("map", '"50"', '"5.5"', 10, "whole number"),
        ("map", '"50"', '"99999999999"', 10, "over the limit"),
        ("map", ' value="50"', "", 10, "value is missing"),
        ("map", '"credits"', '"credit"', 10, "did you mean 'credits'"),
        ("map", "<height>2", "<height>two", 4, "whole number"),
        ("map", "</row>", "</rwo>", 6, "column"),
        ("map", "<mapFile>", "<!DOCTYPE mapFile><mapFile>", 1, "DOCTYPE"),
        ("map", MAP, UNIT, 2, "must be <mapFile>"),
        ("unit", "<speed>2", "<speed>-1", 4, "at least 0"),
        ("unit", "<speed>2</speed>", "", 3, "speed is missing"),
        ("unit", "</speed>", "</speed><speed>3</speed>", 4, "more than one <speed>"),
        ("unit", "<maxSize>3", "<maxSize>0", 5, "at least 1"),
        ("unit", "Pawn", " ", 6, "name is missing"),
        ("unit", WEAPON, WEAPON * 6, 9, "at most 5 weapons"),
        ("unit", '"hit"', '"zap"', 9, "unknown weapon type 'zap'"),
        ("unit", 'range="1"', 'range="0"', 9, "at least 1"),
        ("unit", ' power="2"', "", 9, "power is missing"),
        ("unit", 'minSize="0"', 'minSize="-1"', 9, "at least 0"),
        ("unit", 'healthCost="0"', 'healthCost=""', 9, "healthCost is missing"),
        ("unit", "units/pics", "../pics", 11, "outside"),
        ("script", '<map src="maps/yard.map"/>', "", 2, "src is missing"),
        ("script", "<map ", '<map src="maps/yard.map"/><map ', 3, "more than one <map>"),
        ("script", "yard.map", "yrad.map", 3, "did you mean 'maps/yard.map'"),
        ("script", "maps/yard", "Maps/Yard", 3, "yours is called 'maps/yard.map'"),
        ("script", "units/", "", 5, "did you mean 'units/pawn.xml'"),
        ("script", "</startup", "<player/>" * 70_000 + "</startup", 1, "limit of 70,000"),
        ("script", "maps/", "../", 3, "outside the script's folder"),
        ("script", "units/", "units\\..\\..\\", 5, "outside the script's folder"),
        ("script", "units/", "/units/", 5, "outside the script's folder"),
        ("script", 'id="1"', 'id="-1"', 7, "at least 0"),
        ("script", '"AI"', '"remote"', 7, "choose from local, AI"),
        ("script", "0xFF0000", "red", 7, "0xRRGGBB"),
        ("script", 'x="6" y="1"', 'x="3" y="2"', 8, "on a gap"),
        ("script", 'x="6" y="1"', 'x="6" y="3"', 8, "off the board"),
        ("script", 'x="6" y="1"', 'x="1" y="1"', 8, "on another unit"),
        ("script", 'x="6" y="1"', 'x="1" y="2"', 8, "another player's start location"),
        ("script", "</startup", '<player id="1" type="AI"/></startup', 10, "two players have"),
        ("script", "</startup", '<player id="2" type="AI"/></startup', 10, "nowhere to deploy"),
        ("script", SCRIPT[SCRIPT.index('<player id="1"') :], "</startupScript>", 2, "two or more"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_is_an_error_with_its_line(tmp_path, file, old, new, line, words):
    (problem,) = changed(tmp_path, file, old, new).problems
    assert (problem.severity, problem.line) == ("error", line)
    assert words in problem.message


@pytest.mark.parametrize(
    ("file", "old", "new", "line", "words"),
    [
        *((file, DECLARATION, "", 1, "XML declaration") for file in FILES),
        ("map", "<height>2", "<height>9", 4, "height says 9, but it is really 2"),
        ("map", "<width>6", "<width>9", 4, "really 6"),
        ("map", "<numFeatures>5", "<numFeatures>9", 4, "really 5"),
        ("map", "<meta>", "<meta><autor/>", 3, "did you mean 'author'"),
        ("map", "</map>", "111111</map>", 5, "loose text '111111' in <map>"),
        ("map", "<row>110111", "<row>110<br/>111", 7, "unknown element 'br'"),
        ("script", 'y="1"/>', 'y="1"/> x="2"', 4, "loose text"),
        ("unit", "minSize", "minsize", 9, "did you mean 'minSize'"),
        ("unit", "<speed>2", "<speed>9", 4, "classic maximum of 8"),
        ("unit", "<maxSize>3", "<maxSize>31", 5, "classic maximum of 30"),
        ("unit", 'range="1"', 'range="9"', 9, "classic maximum of 8"),
        ("unit", 'power="2"', 'power="11"', 9, "classic maximum of 10"),
        ("script", 'x="6"', 'x="5"', 8, "not on a start location"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_an_oddity_is_a_warning_and_still_loads(tmp_path, file, old, new, line, words):
    reading = changed(tmp_path, file, old, new)
    (problem,) = reading.problems
    assert (problem.severity, problem.line) == ("warning", line)
    assert words in problem.message
    assert reading.require().board.width == 6


def test_a_flood_of_unknown_names_is_cut_short(tmp_path):
    reading = changed(tmp_path, "map", "</features>", "<note/>" * 5000 + "</features>")
    assert (len(reading.problems), reading.errors) == (100, ())


def test_every_fault_of_every_file_is_reported(tmp_path):
    script, unit = SCRIPT.replace("0xFF0000", "red"), UNIT.replace('"1"', '"x"').replace("2<", "y<")
    reading = read(write_files(tmp_path, script, MAP.replace('"50"', '"z"'), unit))
    assert [problem.line for problem in reading.errors] == [10, 4, 9, 7]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("utf-8", "utf-16").encode("utf-16"),
        lambda text: text.replace("utf-8", "ISO-8859-1").encode("latin-1"),
        lambda text: text.replace("utf-8", "windows-1252").encode("cp1252"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n\t"),
        lambda text: text.replace("<row>11", "<!-- a --><row>\n  1 <!-- b -->1\t"),
        lambda text: text.replace("units/", "units\\").replace("maps/", ".\\maps\\"),
        lambda text: text.replace('"hit"', '"HIT"').replace('"AI"', '"ai"').replace("tLoc", "tloc"),
        lambda text: text.replace(">2<", "> 2\n<").replace('x="1"', "x=' 01 '"),
        lambda text: text.replace(' minSize="0" healthCost="0"', ""),
    ],
)
def test_files_as_people_save_them_read_as_the_clean_ones_do(tmp_path, resave):
    clean = read(write_files(tmp_path / "clean")).value
    reading = read(write_files(tmp_path / "resaved", *map(resave, FILES.values())))
    assert reading.problems == ()
    assert essence(reading.value) == essence(clean)


@given(st.sampled_from(list(FILES)), st.data())
def test_a_damaged_file_gives_a_scenario_or_an_error_and_never_raises(tmp_path, file, data):
    text = FILES[file]
    at = data.draw(st.integers(len(DECLARATION), len(text)))
    cut, added = data.draw(st.integers(0, 12)), data.draw(st.text('01-9<>/" x', max_size=3))
    script = write_files(tmp_path)
    source = locate(str(script))
    write_files(tmp_path, **{file: text[:at] + added + text[at + cut :]})
    reading = read_script(Lookup(source.data), source.found)
    assert reading.errors or len(reading.value.sides) == 2


def offered(level):
    return [level.content.kinds[kind].name for kind in level.content.offer]


def test_a_bare_map_offers_the_sound_units_beside_it_and_its_pack_does_too(tmp_path):
    write_files(tmp_path)
    (tmp_path / "units/broken.xml").write_text(UNIT.replace("<speed>2", "<speed>x"))
    (tmp_path / "units/notes.txt").write_text("not a unit")
    level = load_level(locate(str(tmp_path / "maps/yard.map")))
    assert offered(level) == ["Pawn"]
    assert "'units/broken.xml' is not on offer" in level.warnings[0].message
    unpacked = unpack_level(level.pack, "tactics", level.source.found.name, level.mode)
    assert essence(unpacked.content) == essence(level.content)


def test_letter_case_hides_no_unit_file_from_the_offer(tmp_path):
    write_files(tmp_path, unit=UNIT.replace("unitFile", "UnitFile"))
    (tmp_path / "units/ROOK.XML").write_text(UNIT.replace("Pawn", "Rook"))
    level = load_level(locate(str(tmp_path / "maps/yard.map")))
    assert offered(level) == ["Rook"]
    assert "'units/pawn.xml' is not on offer" in level.warnings[0].message


def test_a_map_alone_offers_the_bundled_units_which_cover_every_weapon_type(tmp_path):
    (tmp_path / "yard.map").write_text(MAP)
    scenario = load_level(locate(str(tmp_path / "yard.map"))).content
    assert len(scenario.offer) >= 10
    assert {weapon.type for kind in scenario.kinds for weapon in kind.weapons} == set(WeaponType)
    assert all(scenario.pictures)


@pytest.mark.parametrize(
    ("name", "words"), [("maps/yard.map", "has them for 1"), ("units/pawn.xml", "cannot be played")]
)
def test_a_file_that_is_no_match_says_so(tmp_path, name, words):
    write_files(tmp_path, map=MAP.replace('value="2"', 'value="1"'))
    with pytest.raises(DataError, match=words):
        load_level(locate(str(tmp_path / name)))


@pytest.mark.parametrize("name", Data().names("tactics"))
def test_a_bundled_script_has_no_problems_and_survives_being_saved(tmp_path, name):
    level = load_level(locate(name))
    assert level.warnings == ()
    save_script(level.content, tmp_path / "copy.xml")
    copy = load_level(locate(str(tmp_path / "copy.xml")))
    assert essence(copy.content) == essence(level.content)
    assert len(copy.files) == len(level.files)


@pytest.mark.parametrize("copy", ["copy.xml", "elsewhere/copy.xml"])
def test_saving_keeps_apart_unit_files_that_share_a_name(tmp_path, copy):
    script = write_files(tmp_path, script=SCRIPT.replace("units/", "red/", 1))
    (pawn,) = (tmp_path / "units").glob("*.xml")
    (tmp_path / "red").mkdir()
    (tmp_path / "red" / pawn.name).write_text(UNIT.replace("Pawn", "Red pawn"))
    save_script(read(script).require(), tmp_path / copy)
    saved = read(tmp_path / copy).require()
    assert [saved.kinds[side.units[0].kind].name for side in saved.sides] == ["Red pawn", "Pawn"]


def test_saving_keeps_any_name_and_replaces_no_file(tmp_path):
    script = write_files(tmp_path)
    scenario = read(script).value
    sides = (replace(scenario.sides[0], name='<Zoë & "co">'), scenario.sides[1])
    with pytest.raises(TuxarenaError, match="is there already"):
        save_script(replace(scenario, sides=sides), script)
    assert script.read_text() == SCRIPT
    save_script(replace(scenario, sides=sides), tmp_path / "other.xml")
    assert read(tmp_path / "other.xml").value.sides == sides
