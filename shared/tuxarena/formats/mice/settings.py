"""Reading a map's settings: `C/P`."""

from tuxarena.arithmetic import clamp
from tuxarena.formats.mice.attributes import FARTHEST_PX, Attributes, comma_separated, parse_number
from tuxarena.formats.mice.model import (
    EARTH_GRAVITY,
    SCREEN_HEIGHT,
    SCREEN_WIDTH,
    Area,
    MapSettings,
    Night,
)
from tuxarena.text import quoted

NIGHT_RADIUS_PX = 150
MAX_SPAWN_POINTS = 20
SPREAD_MARGIN_PX = 20
PICTURES = ("D", "d", "APS", "IP")


def read_settings(settings: Attributes) -> MapSettings:
    width, height = settings.number("L", SCREEN_WIDTH), settings.number("H", SCREEN_HEIGHT)
    wind, gravity = settings.numbers("G", 0, EARTH_GRAVITY)
    object_mass = settings.number("mgoc", 0)
    return MapSettings(
        line=settings.line,
        width=width,
        height=height,
        wind=wind,
        gravity=gravity,
        backdrop=int(settings.number("F", -1)),
        night=_night(settings),
        spawns=_spawns(settings, width, height),
        tools=_tools(settings),
        object_mass=object_mass if object_mass > 0 else None,
        collisions=settings.flag("C"),
        soulmates=settings.flag("A"),
        portals=settings.flag("P"),
        cannons_fire_upward=settings.flag("bh"),
        several_cheeses=settings.flag("dodue"),
        hard_impacts_kill=settings.flag("aie"),
        hides_anchors=settings.flag("mc"),
        scrolling_race=settings.flag("defilante"),
        has_pictures=any(settings.text(key) for key in settings.keys if key in PICTURES),
    )


def without_skin(code: int) -> int:
    """The object of which a code is a skin."""
    if code >= 10_000:
        return code // 10_000 - 1
    return code // 100 if code >= 100 else code


def _night(settings: Attributes) -> Night | None:
    if not settings.flag("N"):
        return None
    radius, who = settings.numbers("N", NIGHT_RADIUS_PX, 0)
    # N="0" and N="1" are ways of writing the flag, and nobody means a circle of one pixel.
    radius = radius if radius > 1 else NIGHT_RADIUS_PX
    return Night(radius, blinds_mice=who != 1, blinds_shaman=who != 2)


def _tools(settings: Attributes) -> tuple[int, ...] | None:
    if not settings.flag("shaman_tools"):
        return None
    parts = filter(None, comma_separated(settings.text("shaman_tools")))
    codes = (settings.value("shaman_tools", part, None) for part in parts)
    return tuple(dict.fromkeys(without_skin(int(code)) for code in codes if code is not None))


def _spawns(settings: Attributes, width: float, height: float) -> tuple[Area, ...]:
    text = settings.text("DS")
    if not text:
        return ()
    form, _, rest = text.partition(";")
    numbers: list[float] = []
    for part in comma_separated(rest.rstrip(", ")):
        if (value := parse_number(part)) is None:
            numbers = []
            break
        if len(numbers) < 2 * MAX_SPAWN_POINTS:
            numbers.append(clamp(value, -FARTHEST_PX, FARTHEST_PX))
    margin = SPREAD_MARGIN_PX
    match form.strip(), numbers:
        case "m", [_, _, *_]:
            return tuple(map(Area, numbers[::2], numbers[1::2]))
        case "x", [x]:
            return (Area(x, margin, height=clamp(height - 2 * margin, 0, FARTHEST_PX)),)
        case "y", [y]:
            return (Area(margin, y, width=clamp(width - 2 * margin, 0, FARTHEST_PX)),)
        case "r", [_, _, _, _]:
            return (Area(*numbers),)
    settings.warn(
        f"has DS={quoted(text)}, which is ignored; write m;x,y,x,y or x;N or y;N or r;x,y,w,h"
    )
    return ()
