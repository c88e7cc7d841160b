"""A picture described once, for the window, the terminal and image files."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from tuxarena.scene.colours import Colour
from tuxarena.scene.geometry import Box, Camera, Point, Size, Viewport
from tuxarena.scene.panels import Choice, Gauge, Item, Label, Minimap, Panel, Pointer, Remark, Slot
from tuxarena.scene.things import Thing

__all__ = [
    "Box",
    "Camera",
    "Choice",
    "Colour",
    "Gauge",
    "Item",
    "Label",
    "Minimap",
    "Panel",
    "Point",
    "Pointer",
    "Remark",
    "Scene",
    "Screen",
    "Size",
    "Slot",
    "Sound",
    "SoundName",
    "Viewport",
]

SoundName = Literal[
    "shot",
    "blast",
    "laser",
    "rocket",
    "swing",
    "explosion",
    "hit",
    "hurt",
    "death",
    "pickup",
    "powerup",
    "door",
    "switch",
    "teleport",
    "jump",
    "step",
    "click",
    "refuse",
    "chime",
    "fanfare",
]


class Sound(NamedTuple):
    name: SoundName
    volume: float = 1


class Screen(NamedTuple):
    """What a scene is painted for. A terminal has two pixels to a character, one over the other."""

    width: int
    height: int
    coarse: bool = False
    """A terminal: show less of the world, larger, and leave out fine detail."""


class Scene(Struct, frozen=True):
    """One frame. Displays make all of its text printable, so a painter need not."""

    camera: Camera
    things: Sequence[Thing] = ()
    """Back to front. Those off the screen cost little."""
    background: Colour = (0, 0, 0)
    status: Sequence[Label | Gauge] = ()
    """The bar along the bottom, the most important first: a narrow screen drops the last."""
    hotbar: Sequence[Slot] = ()
    """Over the world, just above the status bar."""
    panels: Sequence[Panel] = ()
    minimap: Minimap | None = None
    objective: str = ""
    """Small, in the top left corner."""
    banner: str = ""
    """Large, across the middle: a countdown, or "Your turn"."""
    sounds: Sequence[Sound] = ()
    """Those that start with this frame."""
    crosshair: bool = False
    """The pointer aims, and should look like it."""
    teams: Sequence[Label] = ()
    """Each team's score, along the top."""
    headlines: Sequence[str] = ()
    """How the game stands, under the teams."""
    pointers: Sequence[Pointer] = ()

    # The session adds these, which are the same in every game.
    remarks: Sequence[Remark] = ()
    footnote: str = ""
    """The ping, or how far a replay has got."""
    prompt: str | None = None
    """The chat line that is being typed."""
