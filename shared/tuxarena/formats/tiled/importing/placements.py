"""From objects to ENTITY and TEXT lines."""

from collections.abc import Iterator, Mapping

from tuxarena.formats.problems import Report
from tuxarena.formats.tiled.importing.listing import Line, comment_lines, lines_for, one_word
from tuxarena.formats.tiled.importing.objects import MapObject
from tuxarena.formats.tiled.importing.schema import Text, rgba
from tuxarena.formats.tiled.vocabulary import FONTS, LARGE_FONT, body_of
from tuxarena.formats.xtux.kinds import Kind
from tuxarena.formats.xtux.readers.lines import BadLineError, whole
from tuxarena.formats.xtux.tiles import TILE_PX

LINE_SPACING = 1.2


def entity_lines(
    type: str, thing: MapObject, kinds: Mapping[str, Kind], report: Report
) -> list[Line]:
    """The body is centred on the object, as the game centres a sprite on its body."""
    try:
        width, height = (
            whole(thing.values.get(name, str(usual)), name)
            for name, usual in zip(("body_width", "body_height"), body_of(type, kinds), strict=True)
        )
    except BadLineError as error:
        thing.place.warn(report, f"left out: {error}")
        return []
    x, y = thing.centre
    position = round(x * TILE_PX - width / 2), round(y * TILE_PX - height / 2)
    motion = (one_word(thing.values.get(name, "")) or 0 for name in ("direction", "speed"))
    return lines_for(thing, [one_word(type), *position, *motion], report)


def text_lines(thing: MapObject, px_scale: float) -> Iterator[Line]:
    """In the nearest of the three fonts."""
    text = thing.own.text or Text()
    x, y = (round(each * TILE_PX) for each in thing.frame.of(0, 0))
    font = min(FONTS, key=lambda number: abs(FONTS[number].px - text.pixelsize * px_scale))
    number = one_word(thing.values.get("font", "")) if font == LARGE_FONT else ""
    colour = f"#{bytes(rgba(text.color)[:3]).hex()}"
    # A colour's name holds until somebody picks another colour in Tiled.
    name, _, named_colour = thing.values.get("colour_name", "").rpartition("=")
    spelled = one_word(name) if name and named_colour == colour else colour
    yield from comment_lines(thing.values.get("comment", ""), thing.place)
    for row, words in enumerate(text.text.splitlines() or [""]):
        top = y + round(row * FONTS[font].px * LINE_SPACING)
        yield f"{x} {top} {spelled} {number or font} {words}", thing.place
