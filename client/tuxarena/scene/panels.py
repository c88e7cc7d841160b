"""What lies around and over the world. Each display lays these out in its own way."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from pygame import Surface

from tuxarena.arithmetic import clamp
from tuxarena.scene.badges import Badge
from tuxarena.scene.colours import Colour
from tuxarena.scene.geometry import Box, Point


class Label(Struct, frozen=True):
    """Text, which wraps in a panel. Terminals leave icons out, so the words must be enough."""

    text: str
    value: str = ""
    """Stands out after the text: at the right edge of a panel, or large in the status bar."""
    colour: Colour | None = None
    icon: Surface | None = None
    badge: Badge | None = None
    cells: tuple[str, ...] = ()
    """In place of a value: short figures that line up in columns, in a panel."""
    pinned: bool = False
    """At the top of a panel, it stays in view while the rest scrolls."""


class Gauge(Struct, frozen=True):
    """A bar, and its number."""

    text: str
    value: float
    most: float
    colour: Colour

    @property
    def share(self) -> float:
        """How much of the bar is filled, from 0 to 1."""
        return clamp(self.value / (self.most or 1), 0, 1)


class Choice(Struct, frozen=True):
    """A button. A click on it presses `action`, which need not be one that has a key."""

    text: str
    action: str
    value: str = ""
    """At the right edge: its key, its cost or its setting."""
    icon: Surface | None = None
    selected: bool = False
    enabled: bool = True
    adjustable: bool = False
    """Has arrows around its value. A click on the left one presses `action` + BACKWARDS."""
    anchor: bool = False
    """Its panel scrolls to it, and not to the selected one."""


BACKWARDS = " backwards"
Item = Label | Gauge | Choice


class Panel(Struct, frozen=True):
    """A list of items. One too long for the screen scrolls to keep its selected choice in view."""

    title: str
    items: Sequence[Item]
    place: Literal["side", "bottom", "centre", "menu"] = "side"
    """Panels at the `side` stack up on the right, 26 characters wide. One at the `bottom` is a
    row of tools. Both take their room from the world. One in the `centre` covers it. A `menu`
    fills the left of the screen."""

    @property
    def most_cells(self) -> int:
        """In any one row. A panel in the centre is made wide enough for them."""
        return max((len(item.cells) for item in self.items if isinstance(item, Label)), default=0)


class Slot(Struct, frozen=True):
    """Something that the player carries, in the hotbar."""

    key: str
    """The one that picks it, if one does."""
    text: str
    count: str = ""
    icon: Surface | None = None
    selected: bool = False
    usable: bool = True


class Minimap(Struct, frozen=True):
    """A small plan of the world, in a corner of the window."""

    image: Surface
    """At any size, such as a pixel to a tile. Make it once for a level."""
    bounds: Box
    dots: Sequence[tuple[Point, Colour]] = ()
    badges: Sequence[tuple[Point, Badge]] = ()


class Pointer(Struct, frozen=True):
    """A label over a place in the world. Out of view, it is an arrow on the edge."""

    at: Point
    label: str
    colour: Colour
    rise: float = 0
    """How far over the place it floats, in the world's units."""


class Remark(Struct, frozen=True):
    """A line that stays for a while: of chat, or about a kill, or a notice."""

    text: str
    colour: Colour
    place: Literal["top", "left", "right"]
    speaker: str = ""
    alpha: int = 255
