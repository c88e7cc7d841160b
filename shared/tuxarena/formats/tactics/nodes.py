"""Taking checked values out of XML elements, and saying what is wrong with the rest."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources.abc import Traversable

from tuxarena.formats.problems import Report
from tuxarena.formats.xml import Element, line_of, read_xml
from tuxarena.text import printable, quoted, suggestion, suggestion_or_list

LARGEST_NUMBER = 10**9
LONGEST_TEXT = 400
MAX_ELEMENTS = 70_000
"""In one file: enough for a feature on every cell of the largest board."""
MAX_UNKNOWN_NAMES = 100
"""In a file with so many problems, further unknown names go unmentioned."""
META = ("type", "encoding_version", "file_version", "description", "author")
WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,100}")


@dataclass(frozen=True, slots=True)
class Value:
    """The text of an attribute or an element, which is None if it was left out."""

    name: str
    text: str | None
    line: int
    report: Report
    remedy: str
    """What to do if it is required and missing."""

    def required(self) -> str | None:
        if not self.text:
            self.report.error(self.line, f"{self.name} is missing; {self.remedy}")
        return self.text or None

    def words(self) -> str:
        """Text that is only shown, on one line."""
        return printable(_one_line(self.text or ""))[:LONGEST_TEXT]

    def number(self, least: int, default: int | None = None) -> int | None:
        """A whole number, or None after an error. Without a default it is required."""
        if self.text is None and default is not None:
            return default
        text = self.required()
        if text is None:
            return None
        if not WHOLE_NUMBER.fullmatch(text):
            self.report.error(self.line, f"{self.name} must be a whole number, not {quoted(text)}")
        elif int(text) < least:
            self.report.error(self.line, f"{self.name} must be at least {least}, not {text}")
        elif int(text) > LARGEST_NUMBER:
            self.report.error(self.line, f"{self.name} is over the limit of {LARGEST_NUMBER:,}")
        else:
            return int(text)
        return None

    def choice(self, what: str, choices: Iterable[str]) -> str | None:
        """The proper spelling of one of the choices, which may be given in any letter case."""
        text = self.required()
        if text is None:
            return None
        known = {choice.casefold(): choice for choice in choices}
        if text.casefold() not in known:
            way_out = suggestion_or_list(text, known.values())
            self.report.error(self.line, f"unknown {what} {quoted(text)}{way_out}")
        return known.get(text.casefold())


@dataclass(frozen=True, slots=True)
class Node:
    """An element, and the report that its faults go to."""

    element: Element
    report: Report

    @property
    def line(self) -> int:
        return line_of(self.element)

    @property
    def text(self) -> str:
        """All that lies directly in the element, around any children."""
        return "".join([self.element.text or "", *(child.tail or "" for child in self.element)])

    def error(self, message: str) -> None:
        self.report.error(self.line, message)

    def warning(self, message: str) -> None:
        self.report.warning(self.line, message)

    def expect(self, *children: str, attributes: tuple[str, ...] = ()) -> "Node":
        """Warn of every other child and attribute, and of text that lies among the children."""
        for child in self.element:
            if child.tag not in children:
                self._ignore(line_of(child), "unknown element", child.tag, children)
        for name in self.element.attrib:
            if name not in attributes:
                self._ignore(self.line, "unknown attribute", str(name), attributes)
        if (children or attributes) and (text := self.text.strip()):
            self._ignore(self.line, "the loose text", _one_line(text), ())
        return self

    def _ignore(self, line: int, what: str, name: str, known: tuple[str, ...]) -> None:
        if len(self.report.problems) < MAX_UNKNOWN_NAMES:
            self.report.warning(
                line,
                f"{what} {quoted(name)} in <{self.element.tag}> is ignored"
                f"{suggestion(name, known)}",
            )

    def all(self, tag: str) -> list["Node"]:
        return [Node(child, self.report) for child in self.element.iterchildren(tag)]

    def child(self, tag: str) -> "Node":
        """The one such child. An empty element on this one's line stands in for a missing one."""
        found = self.all(tag)
        if len(found) > 1:
            found[1].error(f"<{self.element.tag}> has more than one <{tag}>; keep one")
        if found:
            return found[0]
        empty = self.element.makeelement(tag)
        empty.sourceline = min(self.line, 65_534)  # type: ignore[assignment]
        return Node(empty, self.report)

    def attribute(self, name: str) -> Value:
        text = self.element.get(name)
        remedy = f'add {name}="..." to <{self.element.tag}>'
        return Value(name, text and text.strip(), self.line, self.report, remedy)

    def field(self, tag: str) -> Value:
        """The text of a child."""
        child = self.child(tag).expect()
        text = child.text.strip() or None
        return Value(tag, text, child.line, self.report, f"put <{tag}> in <{self.element.tag}>")


def _one_line(text: str) -> str:
    return " ".join(text.split(maxsplit=LONGEST_TEXT))[:LONGEST_TEXT]


def read_root(file: Traversable, tag: str, report: Report) -> Node | None:
    """The root element, if the file is sound XML and its root has that name."""
    root = report.include(read_xml(file, tag))
    if root is None:
        return None
    if root.xpath(f"count(//*) > {MAX_ELEMENTS}"):
        report.error(1, f"the elements are over the limit of {MAX_ELEMENTS:,}; remove some")
        return None
    if root.getroottree().docinfo.standalone is None:
        report.warning(
            1, 'the XML declaration is missing; begin with <?xml version="1.0" encoding="utf-8"?>'
        )
    return Node(root, report)
