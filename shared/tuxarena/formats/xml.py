"""Parsing the XML formats: no entities, no network and no DOCTYPE."""

import re
from contextlib import suppress
from importlib.resources.abc import Traversable
from typing import TypeAlias

from lxml import etree

from tuxarena.formats.files import read_bytes
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.snapshots import MAX_FILE_BYTES, content_of
from tuxarena.text import quoted

Element: TypeAlias = etree._Element
MAX_NODES = 1_000_000
"""Elements and attributes in one file. Each takes some 250 bytes, from as few as 4."""
NODE = re.compile(rb"""<(?!\0*[/!?])|=[\s\0]*+["']""")
"""The zeros are those of UTF-16."""
ENCODING_FAULTS = (
    etree.ErrorTypes.ERR_INVALID_ENCODING,
    etree.ErrorTypes.ERR_UNSUPPORTED_ENCODING,
)


class _Opening:
    """A parser target that notes how a document begins, without building it."""

    def __init__(self) -> None:
        self.root: str | None = None
        self.has_doctype = False

    def doctype(self, name: str, *_: str) -> None:
        self.has_doctype = True
        self.start(name)

    def start(self, tag: str, *_: object) -> None:
        self.root = tag
        raise StopIteration

    def close(self) -> None:
        """lxml requires it."""


def _opening(content: bytes) -> _Opening:
    opening = _Opening()
    parser = etree.XMLParser(target=opening, recover=True, resolve_entities=False)  # type: ignore[arg-type]
    with suppress(StopIteration, etree.XMLSyntaxError):
        etree.fromstring(content.lstrip(), parser)
    return opening


def root_tag(file: Traversable) -> str | None:
    """The name of the root element, even of broken XML, or None for a file that is not XML."""
    try:
        return _opening(content_of(file)[:MAX_FILE_BYTES]).root
    except OSError:
        return None


def has_root(file: Traversable, *tags: str) -> bool:
    """Whether a file is meant to have one of these roots, even if it is broken or miscased."""
    return (root_tag(file) or "").casefold() in map(str.casefold, tags)


def read_xml(file: Traversable, tag: str | None = None) -> Reading[Element]:
    """The root element, which must be `tag` if that is given. Comments are left out."""
    report = Report(file)
    content = report.include(read_bytes(file))
    if content is None:
        return report.reading(None)
    if _has_too_many_nodes(content):
        report.error(1, f"the elements and attributes are over the limit of {MAX_NODES:,}")
        return report.reading(None)
    if _opening(content).has_doctype:
        report.error(1, "a DOCTYPE is not allowed; remove it")
        return report.reading(None)
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        remedy = "; save it in the encoding that it declares" if _misencoded(content, error) else ""
        report.error(error.lineno or 1, f"malformed XML: {error.msg}{remedy}")
        return report.reading(None)
    if tag is not None and root.tag != tag:
        report.error(line_of(root), f"the root element must be <{tag}>, not {quoted(root.tag)}")
        return report.reading(None)
    return report.reading(root)


def _has_too_many_nodes(content: bytes) -> bool:
    at_most = content.count(b"<") + content.count(b"=")
    return at_most > MAX_NODES and any(
        count > MAX_NODES for count, _ in enumerate(NODE.finditer(content), 1)
    )


def _misencoded(content: bytes, error: etree.XMLSyntaxError) -> bool:
    # A file that really is UTF-16 cannot say so in ASCII.
    claims_utf16 = b"utf-16" in content.partition(b">")[0].lower()
    return claims_utf16 or error.code in ENCODING_FAULTS  # type: ignore[attr-defined]


def line_of(element: Element) -> int:
    return element.sourceline or 1  # type: ignore[return-value]
