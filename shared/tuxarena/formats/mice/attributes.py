"""Reading one element's attributes as numbers, lists, flags and colours."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from tuxarena.arithmetic import clamp
from tuxarena.formats.mice.model import Point
from tuxarena.formats.problems import Report
from tuxarena.formats.xml import Element, line_of
from tuxarena.text import quoted

Default = TypeVar("Default")

LARGEST = 1e9
FARTHEST_PX = 1_000_000
NUMBER = re.compile(r"[-+]?(([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?|Infinity)")
PART = re.compile(r"([^,]*+),")
COLOUR = re.compile(r"(?:#|0x)?([0-9a-fA-F]+)")


def parse_number(text: str) -> float | None:
    """A finite number, or None if the text is not a number."""
    text = text.strip()
    return clamp(float(text), -LARGEST, LARGEST) if NUMBER.fullmatch(text) else None


def comma_separated(text: str) -> Iterator[str]:
    """One at a time, since an attribute may hold millions."""
    return (part[1].strip() for part in PART.finditer(f"{text}," if text else ""))


def parse_colour(text: str) -> int | None:
    found = COLOUR.fullmatch(text.strip())
    return int(found[1][-6:], 16) if found else None


class Attributes:
    """Reports each bad value under the element's name, since a map is often one long line."""

    def __init__(self, element: Element, name: str, report: Report) -> None:
        self.tag = element.tag
        self.keys = [str(key) for key in element.attrib]
        self.line = line_of(element)
        self._element = element
        self._name = f"<{element.tag}> {name}"
        self._report = report
        self._other_cases = {key.lower(): key for key in self.keys}

    def warn(self, message: str) -> None:
        self._report.warning(self.line, f"{self._name} {message}")

    def flag(self, key: str) -> bool:
        """A flag is on whenever it is written, even as "0"."""
        return self._get(key) is not None

    def text(self, key: str) -> str:
        return (self._get(key) or "").strip()

    def _get(self, key: str) -> str | None:
        value = self._element.get(key)
        if value is None and (miscased := self._other_cases.pop(key.lower(), None)):
            self.warn(f"has the attribute {miscased}, which is ignored; write it as {key}")
        return value

    def parts(self, key: str, most: int) -> list[str]:
        return list(islice(comma_separated(self.text(key)), most))

    def count(self, key: str) -> int:
        text = self.text(key)
        return text.count(",") + 1 if text else 0

    def required(self, key: str) -> int:
        """A whole number, with any fraction cut off."""
        self._other_cases.pop(key.lower(), None)  # that is an error here, and no warning
        value = parse_number(self.text(key))
        if value is not None:
            return math.trunc(clamp(value, -FARTHEST_PX, FARTHEST_PX))
        if self.flag(key):
            fault = f"has {key}={quoted(self.text(key))}; write a number such as 120"
        elif self.flag(key.lower()):
            fault = f"has no attribute {key}; write {key.lower()} as a capital"
        else:
            fault = f"has no attribute {key}; add it"
        self._report.error(self.line, f"{self._name} {fault}")
        return 0

    def position(self) -> Point:
        return Point(self.required("X"), self.required("Y"))

    def number(self, key: str, default: Default) -> float | Default:
        text = self.text(key)
        return self.value(key, text, default) if text else default

    def numbers(self, key: str, *defaults: float) -> list[float]:
        """One number for each default. An empty value is 0, and a missing one is its default."""
        parts, text = self.parts(key, len(defaults)), self.text(key)
        if any(islice(comma_separated(text), len(defaults), None)):
            self.warn(
                f"has {self.count(key)} values in {key}, "
                f"of which only {len(defaults)} are read; "
                "write fractions with a point, as in 0.3"
            )
        given = zip(parts, defaults, strict=False)
        return [self.value(key, part, default) for part, default in given] + [
            *defaults[len(parts) :]
        ]

    def point(self, key: str) -> Point | None:
        if not self.text(key):
            return None
        return Point(*(clamp(each, -FARTHEST_PX, FARTHEST_PX) for each in self.numbers(key, 0, 0)))

    def value(self, key: str, text: str, default: Default) -> float | Default:
        """One number out of the attribute `key`."""
        value = parse_number(text or "0")
        if value is None:
            outcome = "it is ignored" if default is None else f"{default} is used"
            self.warn(f"has {quoted(text)} in {key}, which is not a number; {outcome}")
            return default
        return value
