"""Reading an EVENTMETA line, in each of the forms that it has had: four flags, three or none."""

import re
from collections.abc import Callable
from itertools import takewhile

from tuxarena.formats.problems import Report
from tuxarena.formats.xtux import events
from tuxarena.formats.xtux.events import Effect, Event, Lock
from tuxarena.formats.xtux.maps import HEADINGS
from tuxarena.formats.xtux.readers.lines import (
    NUMBER,
    BadLineError,
    UnknownNameError,
    first_word,
    no_such,
    whole,
)
from tuxarena.formats.xtux.readers.text import Line
from tuxarena.text import counted, quoted

FLAGS = {"y": True, "Y": True, "n": False, "N": False}
LOCK = re.compile(r"KEY\s*([=>])\s*(\S*)\s*")
PICTURE = re.compile(r"<([^\s<>]+)>\s*")
FOR_PLAYERS = (
    events.ShowMessage,
    events.MapTarget,
    events.LookAt,
    events.LoseWeapons,
    events.EndLevel,
    events.SetObjective,
    events.CompleteObjective,
)
"""The effects that are exclusive unless a fourth flag says otherwise."""
MOST_ARGUMENTS = {
    events.Door.TYPE: 0,
    events.NoEffect.TYPE: 0,
    events.Damage.TYPE: 1,
    events.Teleport.TYPE: 4,
}
"""Of the types that take no text."""


def read_event(line: Line, report: Report) -> Event:
    """The event that a line defines, as yet without cells. Raises BadLineError."""
    written, rest = first_word(line.text)
    name = written.upper()
    if name not in EFFECTS:
        raise UnknownNameError(no_such("event type", written, EFFECTS))
    symbol, rest = first_word(rest)
    if len(symbol) != 1:
        raise BadLineError(f"{name} must be followed by a symbol of one character")
    flags, rest = _flags(name, Line(line.number, rest), report)
    lock, picture, rest = _lock_and_picture(rest)
    effect = EFFECTS[name](rest)
    if name in MOST_ARGUMENTS:
        _report_surplus(name, Line(line.number, rest), report)
    usual = [not isinstance(effect, events.Door), True, True, isinstance(effect, FOR_PLAYERS)]
    active, repeat, visible, exclusive = flags + usual[len(flags) :]
    return Event(symbol, effect, active, repeat, visible, exclusive, lock, picture, (), line.number)


def _report_surplus(name: str, arguments: Line, report: Report) -> None:
    """Words left over mostly mean that flags or a lock were mistyped, and read as arguments."""
    most = MOST_ARGUMENTS[name]
    for surplus in arguments.text.split(maxsplit=most)[most:]:
        report.warning(
            arguments.number,
            f"{quoted(surplus)} is ignored: {name} takes four flags (y or n), KEY=n, <NAME> "
            f"and {counted(most, 'number') if most else 'nothing else'}",
        )


def _flags(name: str, line: Line, report: Report) -> tuple[list[bool], str]:
    """The flags at the start of a line's text, and what follows them."""
    words = line.text.split(maxsplit=7)
    leading = len(list(takewhile(FLAGS.__contains__, words)))
    count = _trigger_flag_count(words, leading) if name == "TRIGGER" else min(leading, 4)
    if count < 3:
        count = 0
        mistyped = [word for word in words[:4] if word not in FLAGS]
        if len(words) >= 4 and len(mistyped) == 1 and len(mistyped[0]) == 1:
            report.warning(line.number, f"the flag {quoted(mistyped[0])} counts as n; write y or n")
            count = 4
        elif leading == 2 and name != "TRIGGER":
            report.warning(line.number, "there are only two flags; write four, or none")
    rest = "".join(line.text.split(maxsplit=count)[count:])
    return [FLAGS.get(word, False) for word in words[:count]], rest


def _trigger_flag_count(words: list[str], leading: int) -> int:
    """A trigger's target may be the symbol y or n, and is followed by a y or n of its own."""
    after = words[leading] if leading < len(words) else ""
    if leading in (2, 5) and NUMBER.fullmatch(after):
        return leading - 2
    if leading == 4 and not (len(after) == 1 or LOCK.match(after) or PICTURE.match(after)):
        return 3
    return min(leading, 4)


def _lock_and_picture(text: str) -> tuple[Lock | None, str | None, str]:
    lock = picture = None
    for _ in range(2):  # either may come first
        if lock is None and (found := LOCK.match(text)):
            key = whole(found[2], "KEY")
            lock, text = Lock(key, above=found[1] == ">") if key else None, text[found.end() :]
        elif picture is None and (found := PICTURE.match(text)):
            picture, text = found[1].upper(), text[found.end() :]
    return lock, picture, text


def _numbers(text: str, *names: str) -> tuple[list[int], str]:
    """A number for each name, and the text after them."""
    values = []
    for name in names:
        word, text = first_word(text)
        values.append(whole(word, name))
    return values, text


def _teleport(text: str) -> Effect:
    (column, row), rest = _numbers(text, "the tile x", "the tile y")
    (heading, speed), _ = _numbers(f"{rest} 0 0", "the direction", "the speed")
    return events.Teleport((column, row), heading % HEADINGS, speed)


def _end_level(text: str) -> Effect:
    if not text:
        raise BadLineError("ENDLEVEL needs the name of a map")
    return events.EndLevel(text)


def _damage(text: str) -> Effect:
    return events.Damage(whole(first_word(text)[0], "the amount"))


def _map_target(text: str) -> Effect:
    (on, column, row), rest = _numbers(text, "on or off (1 or 0)", "the tile x", "the tile y")
    return events.MapTarget(on != 0, (column, row), rest)


def _trigger(text: str) -> Effect:
    target, rest = first_word(text)
    if len(target) != 1:
        raise BadLineError("TRIGGER needs a target: the one-character symbol of another event")
    flag, after_flag = first_word(rest)
    if flag not in FLAGS:
        return events.Trigger(target, text=rest)
    (amount,), words = _numbers(after_flag or "1", "the amount")
    return events.Trigger(target, FLAGS[flag], amount, words)


def _look_at(text: str) -> Effect:
    (heading,), rest = _numbers(text, "the direction")
    return events.LookAt(heading % HEADINGS, rest)


EFFECTS: dict[str, Callable[[str], Effect]] = {
    events.ShowMessage.TYPE: events.ShowMessage,
    events.Teleport.TYPE: _teleport,
    events.EndLevel.TYPE: _end_level,
    events.Damage.TYPE: _damage,
    events.MapTarget.TYPE: _map_target,
    events.Trigger.TYPE: _trigger,
    events.Door.TYPE: lambda _: events.Door(),
    events.LoseWeapons.TYPE: events.LoseWeapons,
    events.LookAt.TYPE: _look_at,
    events.SetObjective.TYPE: events.SetObjective,
    events.CompleteObjective.TYPE: events.CompleteObjective,
    events.NoEffect.TYPE: lambda _: events.NoEffect(),
}
