"""From a map file to a MiceMap."""

from importlib.resources.abc import Traversable

from tuxarena.arithmetic import clamp
from tuxarena.formats.mice.attributes import LARGEST, Attributes, parse_colour, parse_number
from tuxarena.formats.mice.grounds import read_ground
from tuxarena.formats.mice.model import (
    Decoration,
    Joint,
    JointKind,
    MapSettings,
    MiceMap,
    PlacedObject,
    Point,
    Spot,
    Stroke,
)
from tuxarena.formats.mice.settings import read_settings, without_skin
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xml import Element, line_of, read_xml
from tuxarena.text import quoted

ROOT = "C"
MAX_OF_A_KIND = 5000
WIDEST_STROKE_PX = 250
SECTIONS = {
    "S": ("S",),
    "D": ("T", "F", "DS", "DC", "DC2", "P"),
    "O": ("O",),
    "L": tuple(kind.value for kind in JointKind),
}


def read_map(file: Traversable) -> Reading[MiceMap]:
    """Read a Transformice map, with every problem in it."""
    report = Report(file)
    root = report.include(read_xml(file, ROOT))
    if root is None:
        return report.reading(None)

    def each(noun: str, section: str, *tags: str) -> list[Attributes]:
        found = [e for e in root.iterfind(f"Z/{section}/*") if e.tag in (tags or SECTIONS[section])]
        if len(found) > MAX_OF_A_KIND:
            report.error(
                line_of(found[MAX_OF_A_KIND]),
                f"the map has {len(found):,} {noun}s, over the limit of {MAX_OF_A_KIND:,}",
            )
            return []
        return [Attributes(e, f"{noun} {index}", report) for index, e in enumerate(found)]

    _warn_of_strays(root, report)
    written = root.find("P")
    settings = MapSettings()
    if written is not None:
        settings = read_settings(Attributes(written, "settings", report))
    grounds = tuple(map(read_ground, each("ground", "S")))
    return report.reading(
        MiceMap(
            settings=settings,
            grounds=grounds,
            holes=tuple(map(_spot, each("hole", "D", "T"))),
            cheeses=tuple(map(_spot, each("cheese", "D", "F"))),
            mouse_spawns=tuple(map(_spot, each("mouse spawn", "D", "DS"))),
            shaman_spawns=tuple(map(_spot, each("shaman spawn", "D", "DC", "DC2"))),
            decorations=tuple(map(_decoration, each("decoration", "D", "P"))),
            objects=tuple(map(_object, each("object", "O"))),
            joints=tuple(_joint(joint, len(grounds)) for joint in each("joint", "L")),
        )
    )


def _warn_of_strays(root: Element, report: Report) -> None:
    """A misplaced or miscased element would otherwise drop out of the map without a word."""
    known = {".": ("P", "Z"), "Z": tuple(SECTIONS), **{f"Z/{s}": SECTIONS[s] for s in "SDO"}}
    for path, tags in known.items():
        strays = {e.tag: e for e in root.iterfind(f"{path}/*") if e.tag not in tags}
        for tag, stray in list(strays.items())[: len(tags) + 1]:
            parent = ROOT if path == "." else f"{ROOT}/{path}"
            report.warning(
                line_of(stray),
                f"the element {quoted(tag)} is ignored; {parent} holds only {', '.join(tags)}",
            )


def _spot(spot: Attributes) -> Spot:
    for_two_shamans = spot.tag == "DC2" or spot.text("CT") in ("1", "2")
    return Spot(spot.line, *spot.position(), spot.flag("D"), for_two_shamans)


def _decoration(decoration: Attributes) -> Decoration:
    in_front, mirrored = decoration.numbers("P", 0, 0)
    picture = int(decoration.number("T", 0))
    x, y = decoration.position()
    # 2 asks for a random side, and every player should see the same one.
    return Decoration(picture, x, y, in_front == 1, mirrored == 1 or (mirrored == 2 and x % 2 == 1))


def _object(thing: Attributes) -> PlacedObject:
    angle, ghost = thing.numbers("P", 0, 0)
    return PlacedObject(
        thing.line,
        without_skin(thing.required("C")),
        *thing.position(),
        angle=angle,
        ghost=ghost == 1,
        motor_speed=thing.number("Mv", None),
        motor_power=thing.number("Mp", None),
    )


def _joint(joint: Attributes, ground_count: int) -> Joint:
    first, second = int(joint.number("M1", 0)), int(joint.number("M2", 0))
    missing = [index for index in (first, second) if not 0 <= index < ground_count]
    if missing:
        joint.warn(f"is skipped: there is no ground {missing[0]}; M1 and M2 count from 0")
    force, speed = joint.numbers("MV", 0, 0)
    return Joint(
        line=joint.line,
        kind=JointKind(joint.tag),
        grounds=None if missing else (first, second),
        points=tuple(joint.point(key) for key in ("P1", "P2", "P3", "P4")),
        hertz=clamp(joint.number("HZ", 0), 0, LARGEST),
        damping=clamp(joint.number("AMP", 0), 0, LARGEST),
        limits=(joint.number("LIM1", None), joint.number("LIM2", None)),
        motor=(abs(force), speed) if force else None,
        axis=joint.point("AXIS") or Point(0, 0),
        angle=joint.number("A", None),
        ratio=joint.number("R", 1),
        stroke=_stroke(joint.parts("c", 4)),
    )


def _stroke(parts: list[str]) -> Stroke | None:
    if not parts:
        return None
    colour, width, alpha, in_front = (*parts, "", "", "")[:4]
    opacity = parse_number(alpha)
    return Stroke(
        colour=parse_colour(colour) or 0,
        width=clamp(parse_number(width) or 1, 1, WIDEST_STROKE_PX),
        alpha=1 if opacity is None else clamp(opacity, 0, 1),
        in_front=in_front == "1",
    )
