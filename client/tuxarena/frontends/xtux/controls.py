"""The actions of xtux, and the keys that each scheme gives them."""

from tuxarena.frontends.interface import Latch, Scheme
from tuxarena.frontends.navigation import WAYS

DIAGONALS = ("up-left", "up-right", "down-left", "down-right")
SLOTS = {f"weapon-{number}": number - 1 for number in range(1, 10)}

ACTIONS = {
    **dict.fromkeys(WAYS, "Move"),
    **dict.fromkeys(DIAGONALS, "Move diagonally"),
    **dict.fromkeys(("forward", "back"), "Forward, back"),
    **dict.fromkeys(("turn-left", "turn-right"), "Turn"),
    **dict.fromkeys(("step-left", "step-right"), "Sidestep"),
    **dict.fromkeys((f"aim-{way}" for way in WAYS), "Aim"),
    **dict.fromkeys((f"aim-{way}" for way in DIAGONALS), "Aim diagonally"),
    "aim-ahead": "Aim where you go",
    "fire": "Fire",
    "fire-there": "Fire at the pointer",
    "keep-firing": "Keep firing, or stop",
    "stop": "Stop",
    "fine-aim": "Turn slowly",
    **dict.fromkeys(("crosshair-in", "crosshair-out"), "Move the crosshair"),
    **dict.fromkeys(("previous-weapon", "next-weapon"), "Change weapon"),
    **dict.fromkeys(SLOTS, "Pick a weapon"),
    "give-up": "Give up this life",
}

Keys = dict[str, tuple[str, ...]]
_SHARED: Keys = {**{slot: (slot[-1],) for slot in SLOTS}, "give-up": ("f5",)}
_ORIGINAL: Keys = {
    **_SHARED,
    "fire": ("space", "pad-rt", "pad-a"),
    "previous-weapon": ("alt", "a", "pad-lb"),
    "next-weapon": ("ctrl", "s", "pad-rb"),
    "crosshair-in": ("-",),
    "crosshair-out": ("=",),
}


def _each(prefix: str, ways: tuple[str, ...], *key_rows: list[str]) -> Keys:
    return {prefix + way: tuple(keys) for way, *keys in zip(ways, *key_rows, strict=True)}


_ARROWS, _PAD = list(WAYS), [f"pad-{way}" for way in WAYS]

MOUSE = Scheme(
    "mouse",
    "Move with the keys, and aim with the mouse, the arrows or the right stick.",
    {
        **_SHARED,
        **_each("", tuple(WAYS), list("wasd"), _PAD),
        **_each("aim-", tuple(WAYS), _ARROWS),
        "fire": ("mouse-left", "space", "pad-rt", "pad-a"),
        "previous-weapon": ("q", "wheel-up", "mouse-middle", "pad-lb"),
        "next-weapon": ("e", "wheel-down", "mouse-right", "pad-rb"),
    },
    essentials=("up", "fire", "next-weapon"),
)
NORMAL = Scheme(
    "normal",
    "XTux's usual keys: turn, and go the way that you face.",
    {
        **_ORIGINAL,
        "forward": ("up", "pad-up"),
        "back": ("down", "pad-down"),
        "turn-left": ("left", "pad-left"),
        "turn-right": ("right", "pad-right"),
        "step-left": ("z",),
        "step-right": ("x",),
        "fine-aim": ("shift", "c", "pad-lt"),
    },
    essentials=("forward", "turn-left", "fire"),
)
CLASSIC = Scheme(
    "classic",
    "XTux's classic keys: the arrows move you, and you face the way that you go.",
    {**_ORIGINAL, **_each("", tuple(WAYS), _ARROWS, _PAD)},
    essentials=("up", "fire"),
)


def _latches(prefix: str) -> dict[str, Latch]:
    """Each of the eight ways replaces the one before."""
    every = tuple(prefix + way for way in WAYS)
    return {
        prefix + way: Latch(tuple(prefix + part for part in way.split("-")), every)
        for way in (*WAYS, *DIAGONALS)
    }


LATCHING = Scheme(
    "latching",
    "A key stays pressed until you press another. Your aim snaps to an enemy near its line.",
    {
        **_SHARED,
        **_each("", (*WAYS, *DIAGONALS), list("wasdqezc")),
        **_each("aim-", tuple(WAYS), list("ijkl"), _ARROWS),
        **_each("aim-", DIAGONALS, list("uom.")),
        "aim-ahead": ("h",),
        "fire": ("space",),
        "fire-there": ("mouse-left",),
        "keep-firing": ("f",),
        "stop": ("x",),
        "previous-weapon": ("[",),
        "next-weapon": ("]",),
    },
    {
        **_latches(""),
        **_latches("aim-"),
        "aim-ahead": Latch(releases=tuple(f"aim-{way}" for way in WAYS)),
        "keep-firing": Latch(toggles=("fire",)),
        "stop": Latch(releases=(*WAYS, "fire")),
    },
    essentials=("up", "aim-up", "fire", "stop"),
)
SCHEMES = (MOUSE, NORMAL, CLASSIC, LATCHING)
