import pytest

from tuxarena.app.keys import COMMON, HeldKeys, Keymap
from tuxarena.catalog import GAMES
from tuxarena.frontends.interface import Latch, frontend_of
from tuxarena.scene import Label
from tuxarena.scene.key_names import KEY_NAMES

KEYMAP = Keymap(
    {"left": "Move", "right": "Move", "fire": "Fire"},
    {"left": ("a", "left"), "right": ("d", "right"), "fire": ("space", "pad-a")},
)


def test_an_action_is_held_until_its_last_key_is_let_go():
    keys = HeldKeys(KEYMAP)
    assert [keys.press(key) for key in ("a", "left", "q")] == ["left", "left", None]
    keys.end_tick()
    keys.release("a")
    assert keys.held == {"left"}
    keys.release("left")
    assert not keys.held


def test_the_shortest_tap_lasts_one_tick():
    keys = HeldKeys(KEYMAP)
    keys.press("space")
    keys.release("space")
    assert keys.held == {"fire"}
    keys.end_tick()
    assert not keys.held


def test_latches_hold_with_no_key_down():
    latches = {
        "left": Latch(("left",), ("right",)),
        "right": Latch(("right",), ("left",)),
        "fire": Latch(toggles=("fire",)),
    }
    keys, history = HeldKeys(Keymap(KEYMAP.actions, KEYMAP.keys, latches)), []
    for key in ("a", "space", "d", "space"):
        keys.press(key)
        keys.release(key)
        keys.end_tick()
        history.append(keys.held)
    assert history == [{"left"}, {"left", "fire"}, {"right", "fire"}, {"right"}]


def test_a_rebound_key_leaves_its_old_action():
    keymap = KEYMAP.rebound({"fire": ["a"]})
    assert [keymap.action_of(key) for key in ("a", "left", "space")] == ["fire", "left", None]


def test_help_has_a_line_for_each_kind_of_action():
    assert list(KEYMAP.help()) == [Label("Move", "A D, Left Right"), Label("Fire", "Space")]


@pytest.mark.parametrize("game", GAMES)
def test_every_scheme_uses_real_keys_and_leaves_a_way_to_each_common_action(game):
    frontend = frontend_of(game)
    for scheme in frontend.schemes:
        keys = [key for keys in scheme.keys.values() for key in keys]
        assert {key for key in keys if len(key) != 1 or key != key.lower()} <= KEY_NAMES
        assert len(keys) == len(set(keys))
        assert scheme.keys.keys() <= frontend.actions.keys()
        for left in COMMON.without(keys).keys.values():
            assert any(not key.startswith("pad-") for key in left)
