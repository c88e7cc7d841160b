"""The keys of the mice game."""

from tuxarena.frontends.interface import Controls, Latch, Scheme
from tuxarena.protocol.mice import Input

STICK_PUSH = 0.3

ACTIONS = {
    "left": "Run",
    "right": "Run",
    "jump": "Jump, or climb a wall",
    "stop": "Stand still",
    "summon": "Summon, as the shaman",
    "previous tool": "Shaman: choose an object",
    "next tool": "Shaman: choose an object",
    "turn left": "Shaman: turn it",
    "turn right": "Shaman: turn it",
    "aim up": "Shaman: move it with keys",
    "aim left": "Shaman: move it with keys",
    "aim down": "Shaman: move it with keys",
    "aim right": "Shaman: move it with keys",
    "ghost": "Shaman: let mice pass through it",
    "anchor": "Shaman: choose an anchor",
    "anchor end": "Shaman: move the anchor",
}
KEYS = {
    "left": ("left", "a", "pad-left"),
    "right": ("right", "d", "pad-right"),
    "jump": ("up", "w", "space", "pad-a"),
    "summon": ("mouse-left", "f", "pad-x"),
    "previous tool": ("q", "pad-lb"),
    "next tool": ("e", "pad-rb"),
    "turn left": ("z", "wheel-up", "pad-lt"),
    "turn right": ("x", "wheel-down", "pad-rt"),
    "aim up": ("i",),
    "aim left": ("j",),
    "aim down": ("k",),
    "aim right": ("l",),
    "ghost": ("g", "pad-y"),
    "anchor": ("c", "mouse-right", "pad-b"),
    "anchor end": ("v", "pad-up"),
}
STANDING_STILL = Latch(releases=("left", "right"))
SCHEMES = (
    Scheme(
        "Keys",
        "Fetch the cheese, then reach the hole. The shaman builds the way.",
        KEYS,
        essentials=("left", "jump", "summon"),
    ),
    Scheme(
        "Tapped keys",
        "Tap left or right to run until you tap down. Fetch the cheese, then reach the hole.",
        {**KEYS, "stop": ("down", "s")},
        latches={
            "left": Latch(holds=("left",), releases=("right",)),
            "right": Latch(holds=("right",), releases=("left",)),
            "stop": STANDING_STILL,
            "summon": STANDING_STILL,
        },
        essentials=("left", "stop", "jump", "summon"),
    ),
)


def input_of(controls: Controls) -> Input:
    held, stick = controls.held, controls.left_stick[0]
    left, right = "left" in held or stick < -STICK_PUSH, "right" in held or stick > STICK_PUSH
    return Input(run=0 if left == right else -1 if left else 1, jump="jump" in held)
