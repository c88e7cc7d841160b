"""From keys to the actions that are pressed and held."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from string import digits

from tuxarena.frontends.interface import Bindings, Latch
from tuxarena.frontends.navigation import WAYS
from tuxarena.scene import Label

LONGEST_HELP_KEYS = 24
KNOWN_AS = {
    frozenset(("up", "down", "left", "right")): "Arrows",
    frozenset(("wheel-up", "wheel-down")): "Wheel",
    frozenset(("mouse-left",)): "Click",
    frozenset(("mouse-right",)): "Right click",
    frozenset(("mouse-middle",)): "Middle click",
    frozenset(("mouse-middle", "mouse-right")): "Middle and right click",
}


@dataclass(frozen=True, slots=True)
class Keymap:
    """The keys of some actions, and their help."""

    actions: Mapping[str, str]
    """A few words of help for each."""
    keys: Bindings
    latches: Mapping[str, Latch] = field(default_factory=dict)

    def rebound(self, bindings: Bindings) -> "Keymap":
        """With a player's own keys, which no other action keeps, even if theirs is not here."""
        kept = self.without(keys_in(bindings)).keys
        known = {*self.actions, *self.keys}
        own = {name: keys for name, keys in bindings.items() if name in known}
        return Keymap(self.actions, {**kept, **own}, self.latches)

    def without(self, taken: Collection[str]) -> "Keymap":
        kept = {name: [k for k in keys if k not in taken] for name, keys in self.keys.items()}
        return Keymap(self.actions, kept, self.latches)

    def placed(self, layout: Mapping[str, str], taken: Collection[str]) -> "Keymap":
        """With each letter changed for the key that is in its place on the player's keyboard.

        If the player has `taken` that key for something else, the letter stays, if it is free.
        """
        moved = {key: layout.get(key, key) for key in keys_in(self.keys)}
        staying = {key for key in moved.keys() - moved.values() if moved[key] in taken}
        keys = {
            name: [key if key in staying else moved[key] for key in keys]
            for name, keys in self.keys.items()
        }
        return Keymap(self.actions, keys, self.latches)

    def action_of(self, key: str) -> str | None:
        return next((action for action, keys in self.keys.items() if key in keys), None)

    def help(self, longest_keys: int = LONGEST_HELP_KEYS) -> Iterator[Label]:
        """A line for each run of actions with the same words. It has as many keys as fit."""
        for words, actions in groupby(self.actions, self.actions.__getitem__):
            each = (self.keys.get(action, ()) for action in actions)
            usable = ([key for key in keys if not key.startswith("pad-")] for keys in each)
            ways = [_shown([key for key in way if key]) for way in zip_longest(*usable)]
            while len(ways) > 1 and len(", ".join(ways)) > longest_keys:
                ways.pop()
            if ways:
                yield Label(words, ", ".join(ways))


def keys_in(*tables: Bindings) -> set[str]:
    return {key for table in tables for keys in table.values() for key in keys}


def _shown(keys: Sequence[str]) -> str:
    if len(keys) > 2 and "".join(keys) in digits:
        return f"{keys[0]} to {keys[-1]}"
    return KNOWN_AS.get(frozenset(keys)) or " ".join(key.capitalize() for key in keys)


COMMON = Keymap(
    {
        "menu": "Menu",
        "chat": "Chat",
        "team-chat": "Team chat",
        "scores": "Scores",
        "help": "Help",
        "minimap": "Minimap",
        "mute": "Mute",
        "fullscreen": "Full screen",
        "screenshot": "Screenshot",
    },
    {
        "menu": ("escape", "f10", "pad-start"),
        "chat": ("enter", "t"),
        "team-chat": ("y",),
        "scores": ("tab", "f4", "pad-back"),
        "help": ("f1", "?"),
        "minimap": ("f2",),
        "mute": ("f3",),
        "fullscreen": ("f11",),
        "screenshot": ("f12",),
    },
)
FOLLOWING = Keymap(
    {"next player": "Next player", "previous player": "Previous player"},
    {
        "next player": ("n", "mouse-left", "pad-rb"),
        "previous player": ("b", "mouse-right", "pad-lb"),
    },
)
SPECTATOR = Keymap(
    {**FOLLOWING.actions, **{f"roam {way}": "Roam" for way in WAYS}},
    {
        **FOLLOWING.keys,
        "roam up": ("w", "up", "pad-up"),
        "roam down": ("s", "down", "pad-down"),
        "roam left": ("a", "left", "pad-left"),
        "roam right": ("d", "right", "pad-right"),
    },
)
SPECTATOR_ESSENTIALS = ("next player", "roam up", "pause", "forward")
"""A replay has the last two."""


class HeldKeys:
    """Turns keys into a keymap's actions, and knows which of those are held."""

    def __init__(self, keymap: Keymap) -> None:
        self.keymap = keymap
        self._down: dict[str, str] = {}
        self._tapped: set[str] = set()
        self._latched: set[str] = set()

    @property
    def held(self) -> frozenset[str]:
        return frozenset((*self._down.values(), *self._tapped, *self._latched))

    def press(self, key: str) -> str | None:
        """Gives the key's action, if it has one."""
        action = self.keymap.action_of(key)
        if action is None:
            return None
        if latch := self.keymap.latches.get(action):
            self._latched.difference_update(latch.releases)
            self._latched.update(latch.holds)
            self._latched.symmetric_difference_update(latch.toggles)
        else:
            self._down[key] = action
            self._tapped.add(action)
        return action

    def release(self, key: str) -> None:
        self._down.pop(key, None)

    def end_tick(self) -> None:
        self._tapped.clear()

    def release_all(self) -> None:
        self._down.clear()
        self._tapped.clear()
        self._latched.clear()
