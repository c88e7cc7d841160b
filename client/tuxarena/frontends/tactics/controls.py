"""The actions of the tactics game, and their keys."""

from collections.abc import Mapping

from tuxarena.formats.tactics.units import MAX_WEAPONS
from tuxarena.frontends.interface import Scheme

WEAPON = "weapon "
KIND = "kind "

_TABLE: Mapping[str, tuple[str, tuple[str, ...]]] = {
    "cursor up": ("Move the cursor", ("up", "pad-up")),
    "cursor down": ("Move the cursor", ("down", "pad-down")),
    "cursor left": ("Move the cursor", ("left", "pad-left")),
    "cursor right": ("Move the cursor", ("right", "pad-right")),
    "choose": ("Select, walk, fire, deploy", ("space", "enter", "pad-a")),
    "click": ("The same, with the mouse", ("mouse-left",)),
    "step up": ("Take one step", ("w",)),
    "step left": ("Take one step", ("a",)),
    "step down": ("Take one step", ("s",)),
    "step right": ("Take one step", ("d",)),
    **{f"{WEAPON}{n}": ("Pick a weapon or target", (str(n + 1),)) for n in range(MAX_WEAPONS)},
    "next weapon": ("Next weapon", ("f", "pad-x")),
    "cancel": ("Put the weapon away", ("q", "mouse-right", "pad-b")),
    "rest": ("No action", ("x", "pad-lt")),
    "next": ("Next and previous unit", ("n", "pad-rb")),
    "next backwards": ("Next and previous unit", ("b", "pad-lb")),
    "undo": ("Undo steps", ("u", "backspace", "pad-y")),
    "end turn": ("End the turn", ("e", "pad-rt")),
    "zoom in": ("Zoom", ("+", "wheel-up", "=")),
    "zoom out": ("Zoom", ("-", "wheel-down")),
    "look": ("Centre on the pointer", ("mouse-middle",)),
    "sit": ("Also play an empty side", ("h",)),
    "delegate": ("Give a side to the computer", ("c",)),
    "rematch": ("Ask for a rematch", ("f5",)),
}

ACTIONS = {action: words for action, (words, _) in _TABLE.items()}
SCHEME = Scheme(
    "cursor",
    "Each unit may walk and then use one weapon. The last side with units wins.",
    {action: keys for action, (_, keys) in _TABLE.items()},
)
