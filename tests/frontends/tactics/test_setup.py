import shlex

from tests.frontends.tactics.player import WINDOW
from tests.tactics import write_files
from tuxarena.app.menus.menu import Menu
from tuxarena.formats.levels import load_level, locate
from tuxarena.frontends.tactics.setup import SetupPage
from tuxarena.scene import Choice
from tuxarena.scene.display import Clicked, KeyDown, Typed


def click(menu, *texts):
    for text in texts:
        choices = (item for item in menu.panel().items if isinstance(item, Choice))
        outcome = menu.handle(Clicked(next(each.action for each in choices if each.text == text)))
        assert menu.preview(WINDOW).things
    return outcome


def retype(menu, box, text):
    click(menu, box)
    for event in [*[KeyDown("backspace")] * 30, Typed(str(text))]:
        menu.handle(event)


def armies(path):
    scenario = load_level(locate(str(path))).content
    return [
        (side.id, side.name, side.computer, [scenario.kinds[unit.kind].name for unit in side.units])
        for side in scenario.sides
    ]


def started(menu):
    return click(menu, "Start").options[0].removeprefix("--map=")


def test_the_chosen_map_sides_and_units_are_started_and_saved(tmp_path):
    menu = Menu(SetupPage(), "menu")
    click(menu, "Map", "Map", "Map", "Side 2", "Played by", "Back")
    click(menu, "Side 1", "At (2,1)", "At (1,2)", "At (1,2)")
    retype(menu, "Name", "Zoë")
    click(menu, "Back")
    expected = [(0, "Zoë", False, ["Axe", "Bulwark"]), (2, "", True, []), (3, "", True, [])]
    assert armies(started(menu)) == expected
    click(menu, "Save as a script")
    retype(menu, "File", tmp_path / "mine/match.xml")
    click(menu, "Save")
    assert armies(tmp_path / "mine/match.xml") == expected


def test_one_side_alone_cannot_start():
    menu = Menu(SetupPage(), "menu")
    assert click(menu, "Side 2", "Played by", "Back", "Start") is None
    assert menu.panel().items[0].text == "A match needs two sides"


def test_a_map_of_ones_own_comes_with_its_units(tmp_path):
    write_files(tmp_path)
    menu = Menu(SetupPage(), "menu")
    click(menu, "Open a map file")
    retype(menu, "File", tmp_path / "maps/missing.map")
    click(menu, "Open")
    assert "There is no map file" in menu.panel().items[0].text
    menu.handle(KeyDown("escape"))
    click(menu, "Open a map file")
    retype(menu, "File", tmp_path / "maps/yard.map")
    click(menu, "Open", "Side 2", "At (6,2)", "Back")
    assert armies(started(menu)) == [(0, "", False, []), (1, "", True, ["Pawn"])]


def test_a_folder_gets_the_script_inside_it_and_a_command_that_can_be_pasted(tmp_path):
    menu = Menu(SetupPage(), "menu")
    click(menu, "Save as a script")
    retype(menu, "File", f"{tmp_path}/my match/")
    click(menu, "Save")
    (note,) = (item.text for item in menu.panel().items if item.text.startswith("Saved"))
    assert shlex.split(note)[-1] == str(tmp_path / "my match/script.xml")
    assert len(armies(tmp_path / "my match/script.xml")) == 2
