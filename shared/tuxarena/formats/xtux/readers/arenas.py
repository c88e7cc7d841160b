"""Joining a map to its table, kinds, weapons and images."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from importlib.resources.abc import Traversable
from itertools import islice

from tuxarena.formats.files import BUNDLED, Found, Lookup, OutsideDataError, similar_file
from tuxarena.formats.misnamed import Misnamed, passed_over
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.xtux.events import Event
from tuxarena.formats.xtux.kinds import EntityClass, Kind
from tuxarena.formats.xtux.maps import (
    MARK_PREFIX,
    MARKS,
    SPAWN,
    TEAM_SPAWNS,
    Arena,
    Grid,
    Map,
    Mode,
    Placement,
)
from tuxarena.formats.xtux.readers import images
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE, WEAPONS_FILE, TypeNames
from tuxarena.formats.xtux.readers.cast import read_cast
from tuxarena.formats.xtux.readers.lines import reported
from tuxarena.formats.xtux.readers.maps import read_map
from tuxarena.formats.xtux.readers.sections import NO_COMMENTS_IN_GRIDS, is_comment
from tuxarena.formats.xtux.readers.tables import read_table, table_text
from tuxarena.formats.xtux.readers.unshown import unshown_files
from tuxarena.formats.xtux.tiles import NOTHING, Clip, Table, Tile
from tuxarena.text import quoted

MOST_KEYS_LISTED = 256
# With each level written as that many one bits, the higher of two is their bitwise or.
AS_BITS = {clip: (1 << clip) - 1 for clip in Clip}
FROM_BITS = bytes.maketrans(bytes(AS_BITS.values()), bytes(AS_BITS))


def read_arena(lookup: Lookup, found: Found, mode: str) -> Reading[Arena]:
    """Read a map in a mode, and find every file that it takes to play and draw it."""
    reading = arena_of(lookup, found, read_map(found.file), mode)
    if reading.value is not None:
        lookup.rewritten |= dict.fromkeys(unshown_files(reading.value, lookup.used), b"")
    return reading


def arena_of(lookup: Lookup, found: Found, map: Reading[Map], mode: str) -> Reading[Arena]:
    """As `read_arena`, for a map that has been read already."""
    return reported(
        found.file, lambda report: _arena(lookup, found, report.include(map), Mode(mode), report)
    )


def _arena(
    lookup: Lookup, found: Found, map: Map | None, mode: Mode, report: Report
) -> Arena | None:
    if map is None:
        return None
    # Another author's default.table has other keys, so it is of no use to a bundled map.
    tables = lookup.bundled_only() if found.file == BUNDLED / found.name else lookup
    table_file = find_file(tables, map.table, map.table_line, report)
    kinds_file = find_file(lookup, KINDS_FILE, 1, report)
    weapons_file = find_file(lookup, WEAPONS_FILE, 1, report)
    table = tile_images = cast = None
    if table_file is not None and (table := report.include(read_table(table_file))):
        if table.comments:
            name = next(name for name, file in lookup.used.items() if file is table_file)
            lookup.rewritten[name] = table_text(table).encode()
        own_table = None if table_file == BUNDLED / map.table else str(table_file)
        mentions = images.in_tiles(_tiles_in_use(map, table, own_table, report))
        tile_images = report.include(images.find_images(lookup, table_file, mentions))
    if kinds_file is not None and weapons_file is not None:
        cast = report.include(read_cast(lookup, kinds_file, weapons_file))
    if cast is None:
        return None
    setup = map.setups[mode]
    events = tuple(_with_known_pictures(setup.events, cast.kinds, report))
    marks = tuple(each for each in setup.placements if _is_mark(each.kind, cast.kinds))
    others = tuple(each for each in setup.placements if not _is_mark(each.kind, cast.kinds))
    placements = _of_known_kinds(others, cast.kinds, report)
    if table is None or report.reading(map).errors:
        return None
    return Arena(
        map=map,
        mode=mode,
        table=table,
        clips=_clips(map, table),
        events=events,
        spawn_points=(*setup.spawn_points, *(each for each in marks if each.kind in TEAM_SPAWNS)),
        placements=placements,
        objective=setup.objective,
        kinds=cast.kinds,
        weapons=cast.weapons,
        images=(tile_images or {}) | cast.images,
        marks=marks,
    )


def find_file(lookup: Lookup, name: str, line: int, report: Report) -> Traversable | None:
    """A file at the top of the data. That it is not there is an error on that line."""
    try:
        found = lookup.find(name)
    except OutsideDataError as error:
        report.error(line, str(error))
        return None
    advice = Misnamed(lookup.data).advice(name)
    if found is None:
        similar = f"; {advice}" if advice else similar_file(name, lookup.data.names(""))
        remedy = similar or "; add it, or name its folder in --data"
        report.error(line, f"there is no file {quoted(name)} in the data folder{remedy}")
        return None
    if advice:
        report.warning(line, passed_over(name, advice))
    return found.file


def _tiles_in_use(map: Map, table: Table, own_table: str | None, report: Report) -> list[Tile]:
    """Also reports each key that the table lacks, where a grid first has it."""
    used: list[Tile] = []
    for label, grid, part, tiles in (
        ("BASE", map.base, "BASE", table.base),
        ("OBJECT", map.objects, "OBJECT", table.objects),
        ("TOPLEVEL", map.toplevel, "OBJECT", table.objects),
    ):
        keys = set("".join(grid.rows))
        used += (tile for key, tile in tiles.items() if key in keys)
        unknown = keys - tiles.keys() - (set() if label == "BASE" else {NOTHING})
        choices = " ".join(islice(tiles, MOST_KEYS_LISTED))
        places = first_places(grid, unknown)
        comments = {line for line, _ in places.values() if is_comment(grid.rows[line - grid.line])}
        for line in sorted(comments):
            report.error(line, NO_COMMENTS_IN_GRIDS)
        for key, (line, column) in places.items():
            if line in comments:
                continue
            if own_table and key.strip():
                remedy = f"add it to the {part} list of {own_table}"
            else:
                remedy = f"type one of {choices}"
            report.error(
                line,
                f"the table has no key {quoted(key)}, which {label} has in column {column}; "
                f"{remedy}",
            )
    return used


def first_places(grid: Grid, keys: set[str]) -> dict[str, tuple[int, int]]:
    """The line and column, from 1, where a grid first has each key, in the order of the file."""
    places: dict[str, tuple[int, int]] = {}
    for line, row in enumerate(grid.rows, grid.line):
        if len(places) == len(keys):
            break
        for key in sorted(keys.intersection(row).difference(places), key=row.index):
            places[key] = line, row.index(key) + 1
    return places


def _clips(map: Map, table: Table) -> tuple[bytes, ...]:
    bits = _clip_bits(map.base, table.base) | _clip_bits(map.objects, table.objects)
    levels = bits.to_bytes(map.width * map.height).translate(FROM_BITS)
    return tuple(levels[start : start + map.width] for start in range(0, len(levels), map.width))


def _clip_bits(grid: Grid, tiles: Mapping[str, Tile]) -> int:
    bits = {ord(key): AS_BITS[tile.clip] for key, tile in tiles.items()} | {ord(NOTHING): 0}
    return int.from_bytes("".join(grid.rows).translate(bits).encode())


def _with_known_pictures(
    events: Iterable[Event], kinds: Mapping[str, Kind], report: Report
) -> Iterator[Event]:
    virtual = [name for name in kinds if _is_virtual(kinds[name])]
    pictures = TypeNames("VIRTUAL entity type", virtual, KINDS_FILE, kinds)
    for event in events:
        if event.picture is None or _is_virtual(kinds.get(event.picture)):
            yield event
        else:
            fault = pictures.no_such(event.picture)
            report.warning(event.line, f"the event has no picture: {fault}")
            yield replace(event, picture=None)


def _is_mark(name: str, kinds: Mapping[str, Kind]) -> bool:
    """An `entities` file that has a kind of that name keeps it."""
    return (name in MARKS or name.startswith(MARK_PREFIX)) and name not in kinds


def _is_virtual(kind: Kind | None) -> bool:
    return kind is not None and kind.class_ is EntityClass.VIRTUAL


def _of_known_kinds(
    placements: tuple[Placement, ...], kinds: Mapping[str, Kind], report: Report
) -> tuple[Placement, ...]:
    placeable = dict.fromkeys(name for name, kind in kinds.items() if not _is_virtual(kind))
    known = TypeNames("entity type", [SPAWN, *placeable, *MARKS], KINDS_FILE)
    skipped = defaultdict(list)
    for placement in placements:
        if placement.kind not in placeable:
            skipped[placement.kind].append(placement.line)
    for name, (line, *later) in skipped.items():
        if name in kinds:
            fault = f"{quoted(name)} is VIRTUAL; use it as an event's picture"
        else:
            fault = known.no_such(name)
        more = f", with {len(later):,} more like it" if later else ""
        report.warning(line, f"line skipped{more}: {fault}")
    return tuple(placement for placement in placements if placement.kind in placeable)
