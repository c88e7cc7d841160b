import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect

from tests.app.rooms import HOSTILE
from tuxarena.scene import (
    Box,
    Camera,
    Choice,
    Gauge,
    Label,
    Panel,
    Pointer,
    Remark,
    Scene,
    Slot,
    theme,
)
from tuxarena.scene.display import Clicked, KeyDown
from tuxarena.scene.things import Circle, Darkness, Rectangle, StaticLayer, Text
from tuxarena.terminal.frames import FrameComposer
from tuxarena.terminal.grid import CharacterGrid
from tuxarena.terminal.palettes import COLOURS_256, NO_COLOUR, TRUE_COLOUR

RED, BLUE = (248, 0, 0), (0, 0, 248)
CAMERA = Camera.on(Box(0, 0, 80, 48))
THINGS = [
    StaticLayer(lambda box: [Rectangle(Box(0, 0, 10, 4), BLUE, glyph="#")]),
    Circle((40.5, 21), 2, RED, glyph="@", marker=RED),
]


def compose(scene, size=(80, 24), palette=TRUE_COLOUR):
    return FrameComposer(palette).compose(scene, size)


def emulate(*writes, size=(80, 24)):
    screen = pyte.Screen(*size)
    pyte.Stream(screen).feed("".join(writes))
    return screen


def crowded(text):
    items = [Label(text, text), Gauge(text, 1, 2, RED), Choice(text, "go", text, adjustable=True)]
    return Scene(
        CAMERA,
        [Text(text, (40, 20)), Circle((9, 9), 1, RED, glyph=text, marker=RED)],
        status=items[:2],
        panels=[Panel(text, items, place) for place in ("side", "bottom", "centre", "menu")],
        remarks=[Remark(text, RED, place, text) for place in ("top", "left", "right")],
        hotbar=[Slot(text, text, text)] * 3,
        objective=text,
        banner=text,
        footnote=text,
        prompt=text,
    )


@pytest.mark.parametrize(("palette", "blue"), [(TRUE_COLOUR, "0000f8"), (COLOURS_256, "0000ff")])
def test_the_world_is_in_colour_with_its_markers_on_top(palette, blue):
    screen = emulate(compose(Scene(CAMERA, THINGS), palette=palette)[0].changes_since(None))
    assert screen.buffer[1][5].bg == blue
    assert screen.buffer[10][40].data == "@"


@pytest.mark.parametrize(
    ("width", "shown"), [(120, "[9 Harpoon 5]"), (80, "[9 H… 5]"), (40, "[9]")]
)
def test_the_hotbar_shortens_its_names_to_fit(width, shown):
    slots = [Slot(str(key), "Harpoon", "5", selected=key == 9) for key in range(1, 10)]
    grid, _ = compose(Scene(CAMERA, hotbar=slots), (width, 24))
    assert emulate(grid.changes_since(None), size=(width, 24)).display[-1].endswith(f" {shown}")


def test_in_256_colours_dull_grass_stays_green_and_a_road_grey():
    assert [COLOURS_256.code(colour) for colour in ((64, 96, 64), (72, 76, 84))] == [
        "5;65",
        "5;239",
    ]


def test_without_colour_the_world_is_in_glyphs():
    written = compose(Scene(CAMERA, THINGS), palette=NO_COLOUR)[0].changes_since(None)
    assert [line.rstrip() for line in emulate(written).display[:3]] == ["#" * 10, "#" * 10, ""]
    assert "@" in written
    assert "m" not in written


@pytest.mark.parametrize("palette", [TRUE_COLOUR, NO_COLOUR])
def test_night_hides_markers_too(palette):
    grid, _ = compose(Scene(CAMERA, [*THINGS, Darkness([(70, 40)], 5)]), palette=palette)
    assert not set(str(grid)) & set("@#")


def test_only_the_cells_that_changed_are_written():
    before, after = CharacterGrid(80, 24, NO_COLOUR), CharacterGrid(80, 24, NO_COLOUR)
    assert after.changes_since(before) == ""
    after.write(4, 2, "hi", RED)
    assert after.changes_since(before) == "\x1b[3;5Hhi"


@given(st.lists(st.tuples(st.integers(-3, 9), st.text("ab日ë ", max_size=6)), max_size=6))
def test_changes_add_up_to_the_picture_whatever_the_width_of_the_letters(strokes):
    before, writes = None, []
    for count in range(len(strokes) + 1):
        grid = CharacterGrid(10, 1, TRUE_COLOUR)
        for x, text in strokes[:count]:
            grid.write(x, 0, text, RED, BLUE, Rect(1, 0, 8, 1))
        writes.append(grid.changes_since(before))
        before = grid
    assert emulate(*writes, size=(10, 1)).display == [str(grid)]


@given(st.integers(1, 130), st.integers(1, 45), st.sampled_from(["", "x", "日本 " * 40, HOSTILE]))
def test_any_text_at_any_size_stays_on_the_screen_and_harmless(columns, rows, text):
    grid, _ = compose(crowded(text), (columns, rows))
    assert [len(row) for row in grid.rows] == [columns] * rows
    assert "".join(cell[0] for row in grid.rows for cell in row).isprintable()


def test_a_click_presses_a_choice_or_else_points_into_the_world():
    grid, layout = compose(Scene(CAMERA, panels=[Panel("Orders", [Choice("Undo", "undo")])]))
    assert "Undo" in str(grid).splitlines()[1]
    assert list(layout.point((60, 1), "mouse-left")) == [Clicked("undo")]
    assert list(layout.point((60, 9), "mouse-left")) == []
    assert list(layout.point((26, 12), "mouse-left")) == [KeyDown("mouse-left")]
    assert layout.to_world((26, 12)) == pytest.approx((40, 24), abs=2 / layout.view.scale)


def test_a_thrifty_camera_moves_in_steps():
    composer = FrameComposer(COLOURS_256, thrifty=True)
    scenes = (Scene(Camera((x, 0), (80, 48), crop=True)) for x in range(40))
    assert len({composer.compose(scene, (80, 24))[1].view for scene in scenes}) == 4


def test_only_a_looming_marker_stays_on_the_edge_that_it_is_beyond():
    things = [
        Circle((200, 21), 2, RED, glyph="M", marker=RED, on_top=True),
        Circle((10.5, -50), 2, RED, glyph="B", marker=RED, on_top=True),
        Circle((-50, 21), 2, RED, glyph="+", marker=RED),
    ]
    text = str(compose(Scene(CAMERA, things), palette=NO_COLOUR)[0])
    rows = text.splitlines()
    assert (rows[10][79], rows[0][10], sorted(text.split())) == ("M", "B", ["B", "M"])


def test_a_looming_marker_is_never_hidden_by_another():
    fighter = Circle((40.5, 21), 2, RED, glyph="@", marker=RED, on_top=True)
    shot = Circle((40.5, 21), 2, RED, glyph="*", marker=RED)
    assert str(compose(Scene(CAMERA, [fighter, shot]), palette=NO_COLOUR)[0]).split() == ["@"]


@pytest.mark.parametrize("place", ["left", "right"])
def test_long_chat_shows_its_newest_lines_and_leaves_most_of_the_world(place):
    remarks = [Remark(f"{'word ' * 39}end{number}", RED, place, "Ann") for number in range(4)]
    text = str(compose(Scene(CAMERA, remarks=remarks), palette=NO_COLOUR)[0])
    assert sum(bool(line.strip()) for line in text.splitlines()) == 7
    assert "end3" in text


def test_a_marker_keeps_clear_of_notices_and_the_chat_box_shows_the_earlier_lines():
    def shown(prompt):
        chat = [Remark(f"line {n}.", theme.INK, "left") for n in range(12)]
        remarks = [Remark("Ann has the flag!", theme.INK, "top"), *chat]
        pointers = [Pointer((0, -9999), "red flag", theme.RED)]
        camera = Camera((0, 0), (80, 48))
        scene = Scene(camera, objective="Win.", remarks=remarks, pointers=pointers, prompt=prompt)
        return str(FrameComposer(NO_COLOUR).compose(scene, (80, 24))[0])

    assert all(text in shown(None) for text in ("Ann has the flag!", "^ red flag", "line 11."))
    assert ["line 0." in shown(prompt) for prompt in (None, "")] == [False, True]
