"""Checking a map in both modes, with the files that it uses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice

from tuxarena.checks.images import broken_images
from tuxarena.checks.interface import Findings
from tuxarena.checks.xtux.companions import NO_CHARACTER
from tuxarena.checks.xtux.facts import facts_of
from tuxarena.checks.xtux.kinds import omissions
from tuxarena.checks.xtux.pictures import odd_tiles, small_sheets, too_many_pixels
from tuxarena.checks.xtux.play import Doubt, doubts
from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import Lookup
from tuxarena.formats.levels import MapFile, find_map
from tuxarena.formats.packs import require_packable
from tuxarena.formats.problems import DataError, Problem, Report
from tuxarena.formats.xtux.events import EndLevel
from tuxarena.formats.xtux.kinds import EntityClass, Kind, characters
from tuxarena.formats.xtux.maps import Arena, Map, Mode
from tuxarena.formats.xtux.readers.arenas import arena_of, first_places
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE
from tuxarena.formats.xtux.readers.maps import read_map
from tuxarena.formats.xtux.tiles import NOTHING
from tuxarena.rules.xtux.placing import place
from tuxarena.scene.images import colour_named, unknown_colour
from tuxarena.text import counted, quoted

MOST_SLOW_DOUBTS = 100
"""Of each sort that searches for a near name."""


def check_map(source: MapFile) -> Findings:
    report, lookup = Report(source.found.file), Lookup(source.data)
    map = read_map(source.found.file)
    readings = [report.include(arena_of(lookup, source.found, map, mode)) for mode in Mode]
    arenas = [arena for arena in readings if arena is not None]
    if len(arenas) < len(Mode):
        return Findings(tuple(report.problems))
    first, kinds_file = arenas[0], lookup.used[KINDS_FILE]
    colours = islice(_colours(first.map), MOST_SLOW_DOUBTS)
    for doubt in chain(_symbols(first.map), colours, _never_created(arenas)):
        report.warning(*doubt)
    for arena in arenas:
        for doubt in islice(_absent_maps(arena, source), MOST_SLOW_DOUBTS):
            report.warning(*doubt)
    if playable := list(characters(first.kinds).values()):
        for doubt in _by_mode(arenas, playable):
            report.warning(*doubt)
    else:
        report.problems.append(Problem("error", str(kinds_file), 1, NO_CHARACTER))
    report.problems += omissions(_kinds_seen(arenas), first.weapons, kinds_file)
    try:
        require_packable({source.found.name: source.found.file, **lookup.used})
    except DataError as error:
        report.problems += error.problems
    except TuxarenaError as error:
        report.error(1, str(error))
    else:
        report.problems += broken_images(first.images.values())
        report.problems += odd_tiles(first.table, first.images)
        report.problems += too_many_pixels(first.images.values(), source.found.file)
        report.problems += small_sheets(_kinds_seen(arenas), first.images, kinds_file)
    return Findings(tuple(report.problems), _summary(arenas), facts_of(arenas))


def _summary(arenas: Sequence[Arena]) -> str:
    map = arenas[0].map
    entities = {each.line for arena in arenas for each in place(arena).created}
    events = {event.line for arena in arenas for event in arena.events}
    return (
        f"{quoted(map.title)}, {map.width} x {map.height} tiles, "
        f"{counted(len(entities), 'entity', 'entities')}, {counted(len(events), 'event')}"
    )


def _by_mode(arenas: Sequence[Arena], playable: Sequence[Kind]) -> Iterator[Doubt]:
    """Each doubt once. One that does not hold in every mode says where it does."""
    modes = defaultdict(list)
    for arena in arenas:
        for doubt in doubts(arena, playable):
            modes[doubt].append(arena.mode)
    for doubt, where in modes.items():
        prefix = "" if len(where) == len(arenas) else f"in {where[0]}, "
        yield Doubt(doubt.line, prefix + doubt.message)


def _symbols(map: Map) -> Iterator[Doubt]:
    """A symbol that only one mode defines is meant to do nothing in the other."""
    events = [event for setup in map.setups.values() for event in setup.events]
    undefined = set("".join(map.symbols.rows)) - {NOTHING} - {event.symbol for event in events}
    for symbol, (line, column) in first_places(map.symbols, undefined).items():
        yield Doubt(
            line,
            f"the event symbol {quoted(symbol)} in column {column} is not defined; "
            "add a line for it under EVENTMETA",
        )
    for event in events:
        if not event.cells:
            yield Doubt(
                event.line,
                f"the event symbol {quoted(event.symbol)} is defined but not used; "
                "put it in the EVENT grid",
            )


def _colours(map: Map) -> Iterator[Doubt]:
    first_lines = {text.colour: text.line for text in reversed(map.texts)}
    for colour, line in first_lines.items():
        if colour_named(colour) is None:
            yield Doubt(line, unknown_colour(colour))


def _never_created(arenas: Sequence[Arena]) -> Iterator[Doubt]:
    considered = {each for arena in arenas for part in place(arena) for each in part}
    for arena in arenas:
        for each in arena.placements:
            if each not in considered:
                yield Doubt(
                    each.line,
                    f"{quoted(each.kind)} is never created, because {arena.mode} leaves out "
                    f"every {arena.kinds[each.kind].class_}; remove the line or its '%'",
                )


def _absent_maps(arena: Arena, source: MapFile) -> Iterator[Doubt]:
    exits = [(e.line, e.effect.map) for e in arena.events if isinstance(e.effect, EndLevel)]
    if arena.objective.next_map:
        exits.append((arena.objective.next_map_line, arena.objective.next_map))
    find = cache(partial(find_map, data=source.data))
    for line, name in exits:
        if source.is_called(name):
            continue
        try:
            game = find(name).game
        except TuxarenaError as error:
            yield Doubt(line, f"the exit leads nowhere: {error}")
        else:
            if game != source.game:
                yield Doubt(line, f"the exit leads to {quoted(name)}, which is a map for {game}")


def _kinds_seen(arenas: Sequence[Arena]) -> list[Kind]:
    """The kinds that players of this map can meet."""
    named = {each.kind for arena in arenas for each in arena.placements}
    pictured = {event.picture for arena in arenas for event in arena.events}
    anywhere = (EntityClass.GOODIE, EntityClass.PROJECTILE)
    kinds = arenas[0].kinds.values()
    return [k for k in kinds if k.name in named or k.name in pictured or k.class_ in anywhere]
