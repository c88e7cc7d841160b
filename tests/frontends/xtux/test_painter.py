from itertools import groupby

import pygame
import pytest

from tests.frontends.xtux.rig import Rig, level_of
from tuxarena.formats.levels import load_level, locate
from tuxarena.formats.xtux.kinds import Animation
from tuxarena.formats.xtux.maps import FloorText
from tuxarena.frontends.xtux.floor_text import phrases
from tuxarena.frontends.xtux.overview import overview
from tuxarena.frontends.xtux.painter import scale_for
from tuxarena.frontends.xtux.rings import RING_SIZE
from tuxarena.frontends.xtux.sprites import column_in_cycle, posed, row_for
from tuxarena.protocol.messages import Notice
from tuxarena.scene import Box, Screen
from tuxarena.scene.drawing import draw
from tuxarena.scene.images import Images
from tuxarena.scene.things import Dots, Polyline, Sprite, Text
from tuxarena.terminal.frames import FrameComposer
from tuxarena.terminal.palettes import NO_COLOUR
from tuxarena.window.display import Offscreen

SPAWN = "SPAWN 900 600 64 0"
PAINTS = {"floor": "blue", "rug": "green", "roof": "red"}


def colour_at(scene, point):
    size = (1280, 720)
    x, y = scene.camera.viewport(size).to_screen(point)
    return draw(scene, size).get_at((int(x), int(y)))


def status(rig):
    return {item.text: item.value for item in rig.scene.status}


def changes(values):
    return [value for value, _ in groupby(values)]


@pytest.fixture
def plain_tiles(tmp_path):
    (tmp_path / "images").mkdir()
    for name, colour in PAINTS.items():
        tile = pygame.Surface((64, 64))
        tile.fill(colour)
        pygame.image.save(tile, tmp_path / "images" / f"{name}.png")
    (tmp_path / "default.table").write_text(
        "BASE\n. floor.png NOCLIP\n# floor.png ALLCLIP\n"
        "OBJECT\nr rug.png NOCLIP\nR roof.png NOCLIP\n? lost.png NOCLIP\n"
    )
    return tmp_path


def test_layers_lie_in_order_with_the_player_between_them(plain_tiles):
    rugs = dict.fromkeys([(13, 9), (14, 9), (14, 10), (15, 10)], "r")
    roofs, text = {(14, 10): "R"}, ["836 590 yellow 3 __"]
    rig = Rig(level_of(plain_tiles, object=rugs, toplevel=roofs, text=text))
    scene = rig.run(1)[-1]
    assert colour_at(scene, (700, 600)) == pygame.Color("blue")
    assert colour_at(scene, (840, 590)) == pygame.Color("green")
    assert colour_at(scene, (840, 619)) == pygame.Color("yellow")
    assert colour_at(scene, (927, 620)) != pygame.Color("green")
    assert colour_at(scene, (927, 645)) == pygame.Color("red")


def test_a_missing_tile_is_a_placeholder_with_one_warning(plain_tiles, caplog):
    rig = Rig(level_of(plain_tiles, object={(10, 9): "?", (11, 9): "?"}))
    assert colour_at(rig.scene, (644, 580)) == pygame.Color("magenta")
    assert len([line for line in caplog.messages if "lost.png" in line]) == 1


def test_bodies_are_drawn_back_to_front_over_what_lies_flat(tmp_path):
    crowd = [SPAWN, "BRUTE 400 900 0 0", "MITE 400 300 0 0"]
    level = level_of(
        tmp_path,
        entity=crowd,
        event={(9, 14): "t"},
        eventmeta=["TELEPORT t y y y y <PORTAL> 3 3 0 0"],
    )
    sprites = [thing for thing in Rig(level).scene.things if isinstance(thing, Sprite)]
    ring = gun = ""
    assert [sprite.glyph for sprite in sprites] == [ring, "()", "M", "@", gun, "B"]


@pytest.mark.parametrize("rows", [1, 2, 4, 8, 16])
def test_each_heading_shows_the_nearest_row(rows):
    for heading in range(256):
        assert row_for(heading, rows) == (heading + 128 // rows) % 256 // (256 // rows)


def test_a_walk_cycles_at_double_pace_and_rests_on_the_first_column():
    walk = Animation(steps=(1, 0, 2), step_ms=200)
    spin = Animation(steps=(1, 0, 2), step_ms=200, always_cycles=True)
    times = (0.05, 0.15, 0.25, 0.35)
    assert [column_in_cycle(walk, at, moving=True) for at in times] == [1, 0, 2, 1]
    assert [column_in_cycle(walk, at, moving=False) for at in times] == [0, 0, 0, 0]
    assert [column_in_cycle(spin, at, moving=False) for at in times] == [1, 1, 0, 0]


def test_a_column_that_the_sheet_lacks_is_taken_from_its_first(plain_tiles):
    images = Images({"rug": plain_tiles / "images/rug.png"})
    sprite = posed(images, Animation("rug", 64, 32, 2, 2), 1, 128, Box(100, 100, 20, 20))
    assert (sprite.cell, sprite.box) == ((0, 32, 64, 32), (78, 94, 64, 32))


def test_a_death_plays_its_frames_once_and_is_heard(tmp_path):
    rig = Rig(level_of(tmp_path, entity=[SPAWN]))
    rig.run(0.5)
    rig.press("give-up")
    rig.run(0.05)
    cells = [rig.marked("@")[0].cell for _ in range(38) if rig.frame()]
    assert changes(cells) == [(left, 160, 80, 80) for left in (0, 80, 160, 240)]
    assert rig.sounds.count("death") == 1


def test_a_switch_changes_its_picture_and_swings_a_door_open(tmp_path):
    meta = ["TRIGGER s y y y y <SWITCH_GOLD> d n 1", "DOOR d n y y n KEY=1 <GATE_GOLD>"]
    rig = Rig(
        level_of(tmp_path, entity=[SPAWN], event={(15, 10): "s", (10, 6): "d"}, eventmeta=meta)
    )
    assert (len(rig.marked("off")), len(rig.marked("%"))) == (1, 1)
    gate = rig.marked("%")[0].image
    rig.hold("right")
    scenes = [rig.scene, *rig.run(0.6)]
    sprites = (thing for scene in scenes for thing in scene.things if isinstance(thing, Sprite))
    assert changes(sprite.cell[0] // 64 for sprite in sprites if sprite.image is gate) == [
        3,
        2,
        1,
        0,
    ]
    assert (len(rig.marked("on")), len(rig.marked("%"))) == (1, 0)
    assert (rig.sounds.count("switch"), rig.sounds.count("door")) == (1, 1)


def test_only_events_that_are_visible_and_active_are_drawn(tmp_path):
    meta = ["ENDLEVEL a y y y y x.map", "ENDLEVEL b n y y y x.map", "ENDLEVEL c y y n y x.map"]
    cells = {(10, 6): "a", (11, 6): "b", (12, 6): "c"}
    (exit,) = Rig(level_of(tmp_path, event=cells, eventmeta=meta)).marked(">>")
    assert exit.centre == (10.5 * 64, 6.5 * 64)


def test_a_bullet_is_seen_and_heard_once_and_leaves_a_mark(tmp_path):
    rig = Rig(level_of(tmp_path, entity=[SPAWN, "RIVETER_PICKUP 900 600 0 0"]))
    rig.run(0.1)
    rig.press("weapon-2")
    rig.run(0.1)
    rig.hold("fire")
    scenes = rig.run(2 / 60)
    rig.hold()
    scenes += rig.run(2)
    assert max(sum(isinstance(thing, Polyline) for thing in scene.things) for scene in scenes) == 1
    assert rig.sounds == ["teleport", "pickup", "click", "shot"]
    assert [len(thing.points) for thing in rig.scene.things if isinstance(thing, Dots)] == [1]
    assert status(rig)["Riveter"] == "59"
    rig.screen = Screen(80, 48, coarse=True)
    assert [thing.glyph for thing in rig.frame().things if isinstance(thing, Dots)] == ["x"]


def test_the_status_objective_guide_and_tags_follow_the_game(tmp_path):
    meta = ["MAP_TARGET g 1 2 10", "DAMAGE h y n n y 30"]
    rig = Rig(
        level_of(tmp_path, entity=[SPAWN], event={(15, 10): "g", (16, 10): "h"}, eventmeta=meta)
    )
    rig.match.join("Bob")
    rig.hold("right")
    rig.run(1)
    rig.presenter.on_message(Notice("Ring the bell.", "objective"), rig.now)
    rig.presenter.on_message(Notice("Mind the step."), rig.now)
    scene = rig.frame()
    assert (status(rig)["Health"], rig.sounds.count("hurt")) == (70, 1)
    assert scene.objective == "Ring the bell."
    assert len(rig.marked("<")) == 1
    assert [thing.text for thing in scene.things if isinstance(thing, Text)] == ["Bob"]
    assert (2.5 * 64, 10.5 * 64) in [point for point, _ in scene.minimap.dots]


def test_a_spectator_of_an_empty_room_sees_the_level(tmp_path):
    rig = Rig(level_of(tmp_path, entity=[SPAWN, "HERRING 800 600 0 0"]), spectator=True)
    Offscreen().show(rig.frame())
    assert (len(rig.marked("+")), rig.marked("@"), rig.scene.crosshair) == (1, [], False)
    assert list(status(rig)) == ["Title"]


def test_lettering_leaves_the_gaps_that_other_lines_fill():
    first, second = phrases(FloorText(136, 240, "grey33", 1, "making a" + " " * 16 + "level"))
    assert (first[0].x, first[0].right, second[0].x) == (136, 207, 287)
    assert (first[1].colour, first[1].width) == ((84, 84, 84), 71)


@pytest.mark.parametrize(
    "screen", [(1280, 720), (1920, 1080), (3440, 900), (500, 900), (80, 48, True)]
)
def test_no_screen_shows_more_than_the_server_sends(screen):
    scale = scale_for(Screen(*screen), (1280, 768))
    assert screen[0] / scale <= 1280
    assert screen[1] / scale <= 768
    assert (64 * scale).is_integer()


@pytest.mark.parametrize("name", ["penguinland", "home", "slashdot", "test"])
def test_a_real_map_plays_without_a_missing_image(corpus, caplog, name):
    rig = Rig(load_level(locate(name, corpus / "xtux/data")))
    rig.hold("fire", "down")
    Offscreen().show(rig.run(0.3)[-1])
    assert len(rig.marked("@")) == 1
    assert caplog.messages == []


def test_a_small_terminal_shows_the_monsters_that_a_window_would(tmp_path):
    rig = Rig(level_of(tmp_path, entity=[SPAWN, "MITE 900 280 0 0", "HERRING 980 280 0 0"]))
    rig.screen = Screen(80, 48, coarse=True)
    rows = str(FrameComposer(NO_COLOUR).compose(rig.frame(), (80, 24))[0]).splitlines()
    assert "M" in rows[0]
    assert not any("+" in row for row in rows)


def test_each_player_stands_in_a_ring_of_their_own_colour(tmp_path):
    rig = Rig(level_of(tmp_path, entity=[SPAWN, "SPAWN 700 600 0 0"]))
    rig.match.join("Bob")
    sprites = (thing for thing in rig.run(0.2)[-1].things if isinstance(thing, Sprite))
    bobs, ring = (sprite for sprite in sprites if sprite.box[2:] == RING_SIZE)
    colours = ["#" + bytes(each.image.get_at((132, 68))[:3]).hex() for each in (ring, bobs)]
    assert colours == [score.colour for score in rig.view.scores]
    assert colours[0] != colours[1]
    (me,) = rig.marked("@")
    assert ring.box.centre[0] == pytest.approx(me.box.centre[0])
    assert rig.scene.things.index(ring) < rig.scene.things.index(me)


@pytest.mark.parametrize(
    ("door", "switches", "shut"),
    [
        ("n y y n KEY=1", ["n 1"], True),
        ("n y y n KEY=1", ["y 1"], False),
        ("n y y n KEY=1", ["y 1", "y 1"], True),
        ("n y y n KEY>1", ["y 1", "y 1"], False),
        ("y y y n KEY=1", ["y 1"], True),
        ("n y y n", ["y 1"], True),
    ],
)
def test_the_overview_shows_a_door_as_the_game_starts_it(tmp_path, door, switches, shut):
    meta = [
        f"TRIGGER {symbol} y y y y d {each}" for symbol, each in zip("st", switches, strict=False)
    ]
    meta.append(f"DOOR d {door} <GATE_GOLD>")
    cells = {(10, 6): "d", (11, 6): "s", (12, 6): "t"}
    level = level_of(tmp_path, entity=[SPAWN], event=cells, eventmeta=meta)
    in_overview = any(getattr(thing, "glyph", "") == "%" for thing in overview(level).things)
    assert in_overview == bool(Rig(level).marked("%")) == shut


def test_the_weapon_bar_has_what_the_player_owns_under_the_keys_that_pick_it(tmp_path):
    assert not Rig(level_of(tmp_path)).scene.hotbar
    rig = Rig(level_of(tmp_path, entity=[SPAWN, "HARPOON_PICKUP 900 600 0 0"]))
    rig.run(0.2)
    assert [slot.text for slot in rig.scene.hotbar] == ["Snowball", "Harpoon"]
    for slot in rig.scene.hotbar:
        rig.press(f"weapon-{slot.key}")
        rig.run(0.2)
        assert [each.text for each in rig.scene.hotbar if each.selected] == [slot.text]
        assert status(rig)[slot.text] == slot.count
