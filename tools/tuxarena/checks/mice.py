"""What an author should know of a mice map that reads well."""

import math
from collections import defaultdict
from collections.abc import Iterator

from tuxarena.checks.interface import Findings
from tuxarena.formats.levels import MapFile
from tuxarena.formats.mice.model import (
    SCREEN_HEIGHT,
    SCREEN_WIDTH,
    Ground,
    GroundType,
    MapSettings,
    MiceMap,
    Point,
)
from tuxarena.formats.mice.reader import read_map
from tuxarena.formats.problems import Report
from tuxarena.rules.mice.limits import is_lost, overload, size_of
from tuxarena.rules.mice.objects import (
    ANCHORS,
    BUILDS,
    MAX_MOTORS,
    MOTOR_DIRECTIONS,
    PORTALS,
    may_be_placed,
    offset_of,
)
from tuxarena.rules.mice.stride import PICKUP_PX
from tuxarena.text import counted

STRONGEST_WIND = 500
STRONGEST_GRAVITY = 50
WIDEST_PX = 1600
WIDEST_RACE_PX = 4800
TALLEST_PX = 800
BURIED_PX = 1
COLOURED = (GroundType.RECTANGLE, GroundType.CIRCLE)
NO_COLOUR = (
    'type 12 or 13 is invisible with no colour; add one such as o="324650", or m="" to hide it'
)
COUNTED = (
    "grounds",
    "holes",
    "cheeses",
    "mouse_spawns",
    "shaman_spawns",
    "decorations",
    "objects",
    "joints",
)

Remarks = Iterator[tuple[int, str]]
"""Each is a line and a warning."""


def check(source: MapFile) -> Findings:
    report = Report(source.found.file)
    reading = read_map(source.found.file)
    map = report.include(reading)
    if map is None:
        return Findings(reading.problems)
    if reason := overload(map):
        report.error(1, reason)
    # What could not be read stands at (0, 0), where it would draw false warnings.
    if not reading.errors:
        for rule in (_unwinnable, _bad_spawns, _out_of_range, _not_simulated, _objects_left_out):
            for line, message in rule(map):
                report.warning(line, message)
    width, height = size_of(map.settings)
    summary = (
        f"{width:.0f} x {height:.0f} px, {counted(len(map.grounds), 'ground')}, "
        f"{counted(len(map.objects), 'object')}, {counted(len(map.joints), 'joint')}"
    )
    return Findings(tuple(report.problems), summary, _facts(map))


def _facts(map: MiceMap) -> dict[str, object]:
    numbers = {key: getattr(map.settings, key) for key in ("wind", "gravity", "width", "height")}
    return {
        **{key: len(getattr(map, key)) for key in COUNTED},
        **{key: int(value) if value == int(value) else value for key, value in numbers.items()},
    }


def _unwinnable(map: MiceMap) -> Remarks:
    width, height = size_of(map.settings)
    cheeses = [Point(cheese.x, cheese.y) for cheese in map.cheeses]
    for noun, tag, points in (("cheese", "F", cheeses), ("hole", "T", map.mouths)):
        if not points:
            yield 1, f"the map cannot be won: it has no {noun}; add a <{tag}> to Z/D"
        elif all(is_lost(x, y - PICKUP_PX, width, height) for x, y in points):
            yield 1, f"the map cannot be won: every {noun} lies off the map; move one onto it"


def _bad_spawns(map: MiceMap) -> Remarks:
    line = map.mouse_spawns[-1].line if map.mouse_spawns else map.settings.line
    points = [Point(area.left, area.top) for area in map.starts if not area.width + area.height]
    spawns = [(line, "mice start", point) for point in points]
    spawns += [(s.line, "the shaman starts", Point(s.x, s.y)) for s in map.shaman_spawns[:1]]
    for line, who, point in spawns:
        place = f"{who} at ({point.x:g}, {point.y:g})"
        if is_lost(*point, *size_of(map.settings)):
            yield line, f"{place}, off the map; move the spawn onto it"
        around = (index for index, ground in enumerate(map.grounds) if _buries(ground, point))
        if (index := next(around, None)) is not None:
            yield line, f"{place}, inside ground {index}; put the spawn 15 px above a surface"


def _buries(ground: Ground, point: Point) -> bool:
    x, y = offset_of(point, ground.x, ground.y, ground.angle)
    if ground.round:
        depth = ground.width / 2 - math.hypot(x, y)
    else:
        depth = min(ground.width / 2 - abs(x), ground.height / 2 - abs(y))
    return ground.stops_mice and depth >= BURIED_PX


def _out_of_range(map: MiceMap) -> Remarks:
    settings = map.settings
    widest = WIDEST_RACE_PX if settings.scrolling_race else WIDEST_PX
    for name, value, low, high in (
        ("wind (G)", settings.wind, -STRONGEST_WIND, STRONGEST_WIND),
        ("gravity (G)", settings.gravity, -STRONGEST_GRAVITY, STRONGEST_GRAVITY),
        ("width (L)", settings.width, SCREEN_WIDTH, widest),
        ("height (H)", settings.height, SCREEN_HEIGHT, TALLEST_PX),
    ):
        if not low <= value <= high:
            yield settings.line, f"the {name} is {value:g}, outside the usual {low} to {high}"


def _not_simulated(map: MiceMap) -> Remarks:
    yield from ((map.settings.line, message) for message in _settings_ignored(map.settings))
    for spot in [each for each in (*map.shaman_spawns, *map.holes) if each.for_two_shamans][:1]:
        yield (
            spot.line,
            "two shamans (DC2, CT) are not simulated: a round has only one",
        )
    users: dict[str, list[int]] = defaultdict(list)
    for index, ground in enumerate(map.grounds):
        if ground.type in (GroundType.HONEY, GroundType.GALAXY):
            users[f"{ground.type.name.lower()} is not simulated, and is merely solid"].append(index)
        if ground.has_picture:
            users["a picture (i) is not drawn, as it is not in the map file"].append(index)
        elif ground.type in COLOURED and ground.visible and ground.colour is None:
            users[NO_COLOUR].append(index)
        for key in ground.ignored:
            users[f"the attribute {key} is not simulated"].append(index)
    for feature, (first, *others) in users.items():
        more = f" and {len(others):,} more" if others else ""
        yield map.grounds[first].line, f"{feature} (ground {first}{more})"


def _settings_ignored(settings: MapSettings) -> Iterator[str]:
    if settings.scrolling_race:
        yield "defilante is not simulated: the map does not scroll, and its pickups are left out"
    if settings.has_pictures:
        yield "pictures (D, d, APS, IP) are not drawn, as they are not in the map file"
    for code in settings.tools or ():
        if code not in BUILDS and code not in ANCHORS:
            yield f"shaman_tools lists the object {code}, which is not simulated"


def _objects_left_out(map: MiceMap) -> Remarks:
    unknown = {e.code: e.line for e in map.objects[::-1] if e.code not in (*BUILDS, *ANCHORS)}
    for code, line in sorted(unknown.items()):
        yield line, f"objects of code {code} are not simulated, and are left out"
    if portals := [each for each in map.objects if each.code in PORTALS]:
        yield (
            portals[0].line,
            "portals in a map are left out; the setting P lets a shaman make them",
        )
    placed = (each for each in map.objects if may_be_placed(each.code, map.settings))
    motors = [each for each in placed if each.code in MOTOR_DIRECTIONS]
    if len(motors) > MAX_MOTORS:
        yield (
            motors[MAX_MOTORS].line,
            f"only the first {MAX_MOTORS} motors turn; the rest are pivots",
        )
