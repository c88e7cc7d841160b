"""Putting a Tiled map's parts together as the text of an XTux map, with any files that it needs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from pathlib import Path

from tuxarena.formats.files import Data, Lookup
from tuxarena.formats.problems import Problem, Report
from tuxarena.formats.tiled.importing.clips import read_clips
from tuxarena.formats.tiled.importing.events import Events
from tuxarena.formats.tiled.importing.grids import make_grids
from tuxarena.formats.tiled.importing.keys import EMPTY
from tuxarena.formats.tiled.importing.listing import Line, Listing, comment_lines, one_line
from tuxarena.formats.tiled.importing.maps import TiledMap
from tuxarena.formats.tiled.importing.placements import entity_lines, text_lines
from tuxarena.formats.tiled.importing.places import Place
from tuxarena.formats.tiled.importing.roles import assign_roles
from tuxarena.formats.tiled.importing.sources import Sources
from tuxarena.formats.tiled.vocabulary import MODE_PREFIXES, comment_property, objective_property
from tuxarena.formats.xtux.kinds import Kind
from tuxarena.formats.xtux.readers.arenas import find_file
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE
from tuxarena.formats.xtux.readers.kinds import read_kinds
from tuxarena.formats.xtux.readers.sections import LABELS, NEEDED
from tuxarena.formats.xtux.readers.tables import read_table
from tuxarena.formats.xtux.tiles import TILE_PX, Table
from tuxarena.text import quoted


@dataclass(frozen=True, slots=True)
class Translation:
    listing: Listing
    files: Mapping[str, bytes]
    """A new table and its images, if the map needs them, by their names in the data."""
    sources: Mapping[str, Traversable]
    """The tilesets, templates, images and table that were read."""
    warnings: tuple[Problem, ...]


def translate(file: Path, data: Data) -> Translation:
    """Raises a DataError. What the XTux readers would find is left for them to find."""
    report, lookup = Report(file), Lookup(data)
    map = TiledMap(file, Sources(data))
    table, kinds = _table(map, lookup), _kinds(map, data)
    roles = assign_roles(map, kinds, report)
    grids = make_grids(map, table, roles.scenery, read_clips(map, roles.scenery, report))
    events = Events(map, roles.events, roles.areas, report)
    px_scale = TILE_PX / map.own.tileheight

    writer = _Writer(map)
    writer.header(grids.table or map.own.values["table"])
    writer.section("OBJECTIVE", list(_objective(map)))
    for label, rows in grids.rows.items():
        writer.grid(label, rows, needed=label in NEEDED)
    writer.grid("EVENT", events.grid(), needed=bool(events.lines))
    writer.section("EVENTMETA", events.lines)
    writer.section("TEXT", [line for each in roles.texts for line in text_lines(each, px_scale)])
    entities = (entity_lines(type, each, kinds, report) for type, each in roles.entities)
    writer.section("ENTITY", [line for lines in entities for line in lines])
    writer.comment("end")
    sources = {**map.sources.used, **lookup.used}
    return Translation(writer.listing, grids.files, sources, tuple(report.problems))


def _table(map: TiledMap, lookup: Lookup) -> Table:
    """The one that an export came from. Other maps have none."""
    name, report = map.own.values.get("table", "").strip(), Report(map.place.file)
    if not name:
        return Table({}, {})
    file = find_file(lookup, name, map.place.line, report)
    return read_table(report.reading(file).require()).require()


def _kinds(map: TiledMap, data: Data) -> Mapping[str, Kind]:
    report = Report(map.place.file)
    file = find_file(Lookup(data), KINDS_FILE, 1, report)
    return read_kinds(report.reading(file).require()).require()


def _objective(map: TiledMap) -> Iterator[Line]:
    """The lines for one mode come last, so that they override those for both."""
    for prefix in MODE_PREFIXES.values():
        start = objective_property(prefix, "")
        for name, value in map.own.values.items():
            if name.startswith(start) and name != start:
                place = Place(map.place.file, map.place.line, f"property {quoted(name)}")
                yield one_line(f"{prefix}{name.removeprefix(start)} {value}"), place


class _Writer:
    def __init__(self, map: TiledMap) -> None:
        self._map = map
        self._place = map.place
        self.listing = Listing(map.place)

    def header(self, table: str) -> None:
        values = self._map.own.values
        title = _header_line(values.get("title", self._place.file.stem))
        size = f"{self._map.width} {self._map.height}"
        self.comment("header")
        self._add(title, size, one_line(table), _header_line(values.get("author", ""), LABELS))

    def grid(self, label: str, rows: list[str], needed: bool) -> None:
        if needed or self._comment(label) or any(row.strip(EMPTY) for row in rows):
            self._open(label)
            self.listing.add_grid(
                rows, Place(self._place.file, self._place.line, f"layer '{label}'")
            )

    def section(self, label: str, lines: list[Line]) -> None:
        if lines or self._comment(label):
            self._open(label)
            self.listing.add(lines)

    def comment(self, section: str) -> None:
        self.listing.add(self._comment(section))

    def _comment(self, section: str) -> list[Line]:
        return comment_lines(self._map.own.values.get(comment_property(section), ""), self._place)

    def _open(self, label: str) -> None:
        self._add("")
        self.comment(label)
        self._add(label)

    def _add(self, *lines: str) -> None:
        self.listing.add((line, self._place) for line in lines)


def _header_line(text: str, reserved: tuple[str, ...] = ()) -> str:
    """In quotation marks, if it would be read as a comment or as one of the reserved words."""
    line = one_line(text)
    return f'"{line}"' if line.startswith("#") or line.upper() in reserved else line
