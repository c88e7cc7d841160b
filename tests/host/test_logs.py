import json
import logging

from tuxarena.host.logs import JsonLines, TextLines

HOSTILE = "a\x1b[2J\r\n\x9b\u202eZoë"


def record():
    fields = {"msg": "refused %s", "args": (HOSTILE,), "room": "main"}
    return logging.makeLogRecord({**fields, "levelno": logging.WARNING, "levelname": "WARNING"})


def test_a_line_for_people_holds_nothing_that_steers_a_terminal():
    expected = r" [main] warning: refused a\x1b[2J\r\n\x9b\u202eZoë"
    assert TextLines().format(record()).endswith(expected)


def test_a_json_line_is_one_line_with_its_room_and_level():
    line = JsonLines().format(record())
    assert line.isprintable()
    assert json.loads(line).items() >= {"level": "warning", "room": "main"}.items()
