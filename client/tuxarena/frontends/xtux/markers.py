"""The characters and colours by which things are told apart in a terminal and on the minimap."""

from typing import NamedTuple

from tuxarena.formats.xtux.events import CompleteObjective, EndLevel, ShowMessage, Teleport, Trigger
from tuxarena.formats.xtux.kinds import EntityClass, ItemAction, Kind
from tuxarena.scene import Colour, theme

FOE = (255, 70, 70)
VIOLET = (206, 130, 255)
ORANGE = (255, 160, 60)
PINK = (255, 130, 200)


class Marker(NamedTuple):
    glyph: str = ""
    colour: Colour | None = None
    """Without one, the glyph fills the figure."""
    on_top: bool = False


UNMARKED = Marker()
ME = Marker("@", theme.GOLD, on_top=True)
ALLY = Marker("&", theme.ICE, on_top=True)
RIVAL = Marker("&", FOE, on_top=True)
PROJECTILE = Marker("*", theme.INK)
CROSSHAIR = Marker("x", theme.NIGHT)
SHUT_DOOR = Marker("%")
HAZARD = Marker("^")
SWITCH_ON = Marker("on", theme.GREEN)
EXIT = Marker(">>", PINK)
EVENTS = {
    EndLevel.TYPE: EXIT,
    CompleteObjective.TYPE: EXIT,
    Teleport.TYPE: Marker("()", VIOLET),
    ShowMessage.TYPE: Marker("?", theme.ICE),
    Trigger.TYPE: Marker("off", ORANGE),
}
ITEMS = {
    ItemAction.HEAL: Marker("+", theme.GREEN),
    ItemAction.FULLHEAL: Marker("+", theme.GREEN),
    ItemAction.GIVEWEAPON: Marker("/", ORANGE),
    ItemAction.GIVEAMMO: Marker("=", ORANGE),
    ItemAction.POWERUP: Marker("!", VIOLET),
    ItemAction.GIVEKEY: Marker("$", VIOLET),
}


def marker_of(kind: Kind, *, rivals: bool) -> Marker:
    """Monsters go by their initial, and bystanders by theirs in lower case."""
    match kind.class_:
        case EntityClass.GOODIE:
            return RIVAL if rivals else ALLY
        case EntityClass.BADDIE:
            return Marker(kind.name[:1], FOE, on_top=True)
        case EntityClass.ITEM:
            return ITEMS[kind.item_action]
        case EntityClass.PROJECTILE:
            return PROJECTILE
        case _:
            return Marker(kind.name[:1].lower(), theme.DIM)
