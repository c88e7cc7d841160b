"""Reading the sections of a map whose lines may hold in one mode only."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tuxarena.formats.problems import Report
from tuxarena.formats.xtux.events import Event
from tuxarena.formats.xtux.kinds import EntityClass
from tuxarena.formats.xtux.maps import (
    HEADINGS,
    SPAWN,
    Goal,
    Grid,
    Mode,
    Objective,
    Placement,
    Setup,
)
from tuxarena.formats.xtux.readers.events import read_event
from tuxarena.formats.xtux.readers.lines import (
    BadLineError,
    UnknownNameError,
    first_word,
    member,
    no_such,
    number,
    skipping_if_bad,
)
from tuxarena.formats.xtux.readers.sections import LABELS, Sections
from tuxarena.formats.xtux.readers.text import Line
from tuxarena.formats.xtux.tiles import Cell
from tuxarena.text import quoted, suggestion

MAX_PLACEMENTS = 30_000
PREFIXES = {"$": (Mode.SAVETHEWORLD,), "%": (Mode.HOLYWAR,)}
BOTH_MODES = tuple(Mode)
PLACEMENT_NUMBERS = ("x", "y", "the direction", "the speed")
OBJECTIVE_KEYS = ("type", "class", "success_msg", "nextmap")


def read_setups(sections: Sections, symbols: Grid, report: Report) -> dict[Mode, Setup]:
    """What holds in each mode, from the lines under each label and the EVENT grid."""
    events = _events(sections.listed("EVENTMETA"), report)
    cells = _cells(symbols, {symbol for defined in events.values() for symbol in defined})
    placed = _placements(sections.listed("ENTITY"), report)
    objectives = _objectives(sections.listed("OBJECTIVE"), report)
    return {
        mode: Setup(
            tuple(replace(e, cells=cells.get(e.symbol, ())) for e in events[mode].values()),
            tuple(placement for placement in placed[mode] if placement.kind == SPAWN),
            tuple(placement for placement in placed[mode] if placement.kind != SPAWN),
            objectives[mode],
        )
        for mode in Mode
    }


def _with_modes(lines: Iterable[Line]) -> Iterator[tuple[Line, tuple[Mode, ...]]]:
    for line in lines:
        text = line.text.strip()
        if text[0] not in PREFIXES:
            yield line, BOTH_MODES
        elif text[1:].lstrip()[:1] not in ("", "#"):
            yield Line(line.number, text[1:]), PREFIXES[text[0]]


def _events(lines: Iterable[Line], report: Report) -> dict[Mode, dict[str, Event]]:
    events: dict[Mode, dict[str, Event]] = {mode: {} for mode in Mode}
    defined_on: dict[tuple[str, tuple[Mode, ...]], int] = {}
    for line, modes in _with_modes(lines):
        with skipping_if_bad(line, report):
            event = read_event(line, report)
            if earlier := defined_on.get((event.symbol, modes)):
                report.warning(
                    line.number, f"this replaces the event {quoted(event.symbol)} of line {earlier}"
                )
            defined_on[event.symbol, modes] = line.number
            for mode in modes:
                events[mode].pop(event.symbol, None)
                events[mode][event.symbol] = event
    return events


def _cells(grid: Grid, symbols: set[str]) -> dict[str, tuple[Cell, ...]]:
    cells = defaultdict(list)
    for row, text in enumerate(grid.rows):
        if not symbols.isdisjoint(text):
            for column, symbol in enumerate(text):
                if symbol in symbols:
                    cells[symbol].append((column, row))
    return {symbol: tuple(places) for symbol, places in cells.items()}


def _placements(lines: Iterable[Line], report: Report) -> dict[Mode, list[Placement]]:
    placed: dict[Mode, list[Placement]] = {mode: [] for mode in Mode}
    for line, modes in _with_modes(lines):
        with skipping_if_bad(line, report):
            placement = _placement(line)
            for mode in modes:
                placed[mode].append(placement)
        if max(map(len, placed.values())) > MAX_PLACEMENTS:
            report.error(line.number, f"a map may place {MAX_PLACEMENTS:,} entities at most")
            break
    return placed


def _placement(line: Line) -> Placement:
    kind, *words = line.text.split(maxsplit=5)
    if len(words) < len(PLACEMENT_NUMBERS):
        raise BadLineError(
            "an ENTITY line has five fields: type, x, y, direction and speed"
            + ("" if words else suggestion(kind, LABELS))
        )
    x, y, heading, speed = map(int, map(number, words, PLACEMENT_NUMBERS))
    return Placement(kind.upper(), x, y, heading % HEADINGS, speed, line.number)


def _objectives(lines: Iterable[Line], report: Report) -> dict[Mode, Objective]:
    objectives = dict.fromkeys(Mode, Objective())
    for line, modes in _with_modes(lines):
        with skipping_if_bad(line, report):
            for mode in modes:
                objectives[mode] = _amended(objectives[mode], line)
    return objectives


def _amended(objective: Objective, line: Line) -> Objective:
    key, value = first_word(line.text)
    match key.lower():
        case "type":
            goal = member(Goal, first_word(value)[0], "objective type")
            return replace(objective, goal=goal, goal_line=line.number)
        case "class":
            return replace(objective, class_=member(EntityClass, first_word(value)[0], "class"))
        case "success_msg":
            return replace(objective, success_text=value)
        case "nextmap":
            return replace(objective, next_map=value or None, next_map_line=line.number)
    raise UnknownNameError(no_such("OBJECTIVE key", key, OBJECTIVE_KEYS))
