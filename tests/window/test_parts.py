import os
from itertools import combinations
from string import ascii_lowercase
from typing import get_args

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.app.rooms import HOSTILE
from tests.terminal.test_frames import CAMERA, crowded
from tests.window.driving import hold, post, release, write
from tuxarena.scene import (
    Box,
    Camera,
    Choice,
    Minimap,
    Panel,
    Pointer,
    Remark,
    Scene,
    Slot,
    Sound,
    SoundName,
)
from tuxarena.scene.display import Clicked, KeyDown, KeyUp, LayoutChanged, Typed
from tuxarena.scene.drawing import Renderer
from tuxarena.scene.key_names import KEY_NAMES
from tuxarena.window.canvas import Canvas
from tuxarena.window.display import open_window
from tuxarena.window.frames import draw_frame
from tuxarena.window.hotbar import draw_hotbar
from tuxarena.window.sound_player import SoundPlayer
from tuxarena.window.sounds import EFFECTS, LOUDEST_SAMPLE, synthesise


@pytest.fixture
def window():
    with open_window() as window:
        window.events()
        yield window


@given(st.integers(480, 900), st.integers(320, 600), st.sampled_from(["", "Zoë " * 90, HOSTILE]))
def test_any_text_at_any_size_leaves_room_for_the_world(width, height, text):
    picture = pygame.Surface((width, height))
    world = draw_frame(crowded(text), picture, Renderer()).world
    assert world
    assert picture.get_rect().contains(world)


def test_a_click_on_a_choice_is_no_shot(window):
    scene = Scene(CAMERA, panels=[Panel("Orders", [Choice("Undo", "undo")])])
    window.show(scene)
    layout = draw_frame(scene, window.picture, Renderer())
    for place in (layout.hotspots[-1][0].center, layout.world.center):
        post(pygame.MOUSEBUTTONDOWN, pos=place, button=1)
    assert window.events() == [Clicked("undo"), KeyDown("mouse-left")]
    assert window.pointer == pytest.approx(CAMERA.centre, abs=0.2)


def test_text_comes_before_the_key_that_typed_it(window):
    hold("t")
    write("t")
    hold("right ctrl")
    release("keypad enter")
    assert window.events() == [Typed("t"), KeyDown("t"), KeyDown("ctrl"), KeyUp("enter")]


def test_every_named_key_of_a_keyboard_can_be_pressed(window):
    names = {name for name in KEY_NAMES if "-" not in name}
    in_sdl = {"enter": "return", "shift": "left shift", "ctrl": "left ctrl", "alt": "right alt"}
    release(*(in_sdl.get(name, name) for name in names), "[", "keypad 4")
    assert {event.key for event in window.events()} == {*names, "[", "4"}


def test_a_letter_is_known_by_its_place_only_if_it_is_not_latin(window):
    for letter in ("ц", "z", "é"):
        hold(letter, scancode=pygame.KSCAN_W)
    assert window.events() == [KeyDown("w"), KeyDown("z"), KeyDown("é")]


def test_the_question_mark_is_a_key_wherever_it_lies(window):
    hold("ß", mod=pygame.KMOD_LSHIFT, unicode="?")
    assert window.events() == [KeyDown("?"), KeyUp("?")]


def test_the_clipboard_is_pasted(window):
    pygame.scrap.put_text("ws://example.org/hall")
    hold("v", mod=pygame.KMOD_LCTRL)
    assert window.events() == [Typed("ws://example.org/hall")]


def test_a_gamepad_gives_keys_and_sticks_until_it_is_unplugged(window):
    post(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A)
    post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_TRIGGERRIGHT, value=30000)
    post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=-16384)
    post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_RIGHTY, value=2000)
    assert window.events() == [KeyDown("pad-a"), KeyDown("pad-rt")]
    assert (window.left_stick, window.right_stick) == ((-0.5, 0), (0, 0))
    post(pygame.CONTROLLERDEVICEREMOVED, instance_id=0)
    assert {KeyUp("pad-a"), KeyUp("pad-rt")} < set(window.events())
    assert window.left_stick == (0, 0)


@pytest.mark.parametrize("name", get_args(SoundName))
def test_every_sound_is_audible_and_neither_clips_nor_clicks(name):
    samples = synthesise(EFFECTS[name])
    assert 3000 < max(map(abs, samples)) < LOUDEST_SAMPLE
    assert abs(samples[0]) + abs(samples[-1]) < 100


@pytest.mark.parametrize(("volume", "heard"), [(1, True), (0, False)])
def test_a_sound_plays_unless_muted(window, monkeypatch, volume, heard):
    monkeypatch.setitem(EFFECTS, "door", [EFFECTS["door"][0]._replace(start=30)])
    window.adjust(fullscreen=False, volume=volume)
    window.show(Scene(CAMERA, sounds=[Sound("door")]))
    assert pygame.mixer.get_busy() == heard


@pytest.mark.parametrize("driver", ["none such", "alsa"])
def test_no_sound_device_is_no_error_and_prints_nothing(monkeypatch, capfd, driver):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    monkeypatch.setenv("AUDIODEV", "none-such")
    SoundPlayer().play([Sound("shot")])
    assert not pygame.mixer.get_init()
    os.write(2, b"still open")
    assert capfd.readouterr().err == "still open"


def test_the_wheel_turns_without_pointing_at_a_choice(window):
    scene = Scene(CAMERA, panels=[Panel("Orders", [Choice("Undo", "undo")])])
    window.show(scene)
    place = draw_frame(scene, window.picture, Renderer()).hotspots[-1][0].center
    # pygame reports each notch as a button too.
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        post(kind, pos=place, button=pygame.BUTTON_WHEELDOWN)
    post(pygame.MOUSEWHEEL, y=-1)
    assert window.events() == [KeyDown("wheel-down"), KeyUp("wheel-down")]


def test_shift_is_told_with_a_key(window):
    hold("tab")
    hold("tab", mod=pygame.KMOD_RSHIFT)
    assert [event.shift for event in window.events()] == [False, True]


def test_the_layout_is_read_from_sdl_and_again_when_it_changes(window):
    qwerty = {letter: letter for letter in ascii_lowercase}
    assert window.key_layout == qwerty
    window.key_layout = {"w": "z"}
    post(pygame.KEYMAPCHANGED)
    post(pygame.KEYMAPCHANGED)
    assert (window.events(), window.key_layout) == ([LayoutChanged()], qwerty)


@pytest.mark.parametrize(("player", "faded"), [((1200, 60), True), ((640, 360), False)])
def test_the_minimap_and_the_kills_fade_when_the_player_is_behind_them(player, faded):
    bounds, plan, picture = (
        Box(0, 0, 1280, 720),
        pygame.Surface((4, 4)),
        pygame.Surface((1280, 720)),
    )
    camera = Camera(player, (1280, 720), bounds=bounds)
    kills = [Remark("Ann killed Bob", (0, 0, 0), "right")]
    scene = Scene(camera, background=(255, 0, 0), minimap=Minimap(plan, bounds), remarks=kills)
    draw_frame(scene, picture, Renderer())
    assert [picture.get_at(at).r > 200 for at in ((1200, 60), (1264, 140))] == [faded, faded]


@pytest.mark.parametrize("size", [(480, 320), (800, 600), (1280, 720)])
def test_chat_notices_markers_and_the_hotbar_keep_clear_of_each_other(size, monkeypatch):
    boxes, round_box = [], Canvas.round_box

    def note_box(canvas, area, *arguments, **options):
        boxes.extend([area.copy()] * (canvas.target is picture))
        round_box(canvas, area, *arguments, **options)

    def note_hotbar(*arguments):
        boxes.append(draw_hotbar(*arguments))
        return boxes[-1]

    monkeypatch.setattr(Canvas, "round_box", note_box)
    monkeypatch.setattr("tuxarena.window.overlays.draw_hotbar", note_hotbar)
    places = (0, 0), (0, 0), (0, -999), (-999, 700), (999, 700)
    scene = Scene(
        Camera((0, 0), (400, 300)),
        hotbar=[Slot(str(key), "Gun") for key in range(9)],
        remarks=[Remark("word " * 20, (0, 0, 0), side) for side in ("top", "left", "left")],
        pointers=[Pointer(at, "flag", (255, 0, 0)) for at in places],
    )
    draw_frame(scene, picture := pygame.Surface(size), Renderer())
    assert len(boxes) == 9
    assert [(a, b) for a, b in combinations(boxes, 2) if a.colliderect(b)] == []


@pytest.mark.parametrize(("y", "downwards"), [(360, True), (30, False)])
def test_a_marker_points_at_its_place_when_a_notice_pushes_it_below(y, downwards, monkeypatch):
    arrows = []
    monkeypatch.setattr("tuxarena.window.pointers._draw_arrow", lambda *given: arrows.append(given))
    scene = Scene(
        Camera.on(Box(0, 0, 1280, 720)),
        remarks=[Remark("Ann dropped the flag.", (0, 0, 0), "top")] * 3,
        pointers=[Pointer((640, y), "flag", (255, 0, 0))],
    )
    draw_frame(scene, pygame.Surface((1280, 720)), Renderer())
    assert [along.y > 0 for _, _, along, _ in arrows] == [downwards]
