"""Parsing the XML formats: no entities, no network and no DOCTYPE."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from importlib.resources.abc import Traversable
from typing import TypeAlias

from lxml import etree

from tuxarena.formats.files import Lookup, read_bytes
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.snapshots import MAX_FILE_BYTES, content_of
from tuxarena.formats.xml_repairs import is_escaped, repaired
from tuxarena.text import quoted

Element: TypeAlias = etree._Element
MAX_NODES = 1_000_000
"""Elements and attributes in one file. Each takes some 250 bytes, from as few as 4."""
NODE = re.compile(rb"""<(?!\0*[/!?])|=[\s\0]*+["']""")
"""The zeros are those of UTF-16."""
ENCODING = "save it in the encoding that it declares"
REMEDIES = {
    etree.ErrorTypes.ERR_INVALID_ENCODING: ENCODING,
    etree.ErrorTypes.ERR_UNSUPPORTED_ENCODING: ENCODING,
    etree.ErrorTypes.ERR_DOCUMENT_EMPTY: "remove whatever stands before the first tag",
    etree.ErrorTypes.ERR_DOCUMENT_END: "remove whatever follows the root element's end",
    etree.ErrorTypes.ERR_ATTRIBUTE_NOT_STARTED: 'put each value in quotes, as in X="20"',
    etree.ErrorTypes.ERR_LT_IN_ATTRIBUTE: "close each value with a straight quote",
    etree.ErrorTypes.ERR_TAG_NOT_FINISHED: "the file was cut short, so copy all of it again",
}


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
        etree.fromstring(content.removeprefix(BOM_UTF8).lstrip(), parser)
    return opening


def root_tag(file: Traversable) -> str | None:
    """The name of the root element, even of broken XML, or None for a file that is not XML."""
    try:
        content = content_of(file)[:MAX_FILE_BYTES]
    except OSError:
        return None
    return _opening(repaired(content) if is_escaped(content) else content).root


def has_root(file: Traversable, *tags: str) -> bool:
    """Whether a file is meant to have one of these roots, even if it is broken or miscased."""
    return (root_tag(file) or "").casefold() in map(str.casefold, tags)


def read_xml(file: Traversable, tag: str | None = None) -> Reading[Element]:
    """The root element, which must be `tag` if that is given. Comments are left out."""
    report = Report(file)
    content = report.include(read_bytes(file))
    if content is None:
        return report.reading(None)
    reading = _parse(content, file)
    if reading.value is None and (mended := repaired(content)) != content:
        reading = _parse(mended, file)
    root = report.include(reading)
    if root is not None and tag is not None and root.tag != tag:
        report.error(line_of(root), f"the root element must be <{tag}>, not {quoted(root.tag)}")
        return report.reading(None)
    return report.reading(root)


def pack_repaired(lookup: Lookup) -> None:
    """Have a level's XML files packed as they were read, since old clients repair nothing."""
    for name, file in lookup.used.items():
        content = (read_bytes(file).value if root_tag(file) else None) or b""
        if (mended := repaired(content)) != content and _parse(content, file).value is None:
            lookup.rewritten[name] = mended


def _parse(content: bytes, file: Traversable) -> Reading[Element]:
    report = Report(file)
    if _has_too_many_nodes(content):
        report.error(1, f"the elements and attributes are over the limit of {MAX_NODES:,}")
    elif _opening(content).has_doctype:
        report.error(1, "a DOCTYPE is not allowed; remove it")
    else:
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return report.reading(etree.fromstring(content, parser))
        except etree.XMLSyntaxError as error:
            report.error(error.lineno or 1, _explanation(content, error))
    return report.reading(None)


def _explanation(content: bytes, error: etree.XMLSyntaxError) -> str:
    code: int = error.code  # type: ignore[attr-defined]
    if not content.removeprefix(BOM_UTF8).strip():
        return "the file is empty; paste the XML into it, and save it"
    # A file that really is UTF-16 cannot say so in ASCII.
    claims_utf16 = b"utf-16" in content.partition(b">")[0].lower()
    remedy = ENCODING if claims_utf16 else REMEDIES.get(code)
    return f"malformed XML: {error.msg}; {remedy}" if remedy else f"malformed XML: {error.msg}"


def _has_too_many_nodes(content: bytes) -> bool:
    at_most = content.count(b"<") + content.count(b"=")
    return at_most > MAX_NODES and any(
        count > MAX_NODES for count, _ in enumerate(NODE.finditer(content), 1)
    )


def line_of(element: Element) -> int:
    return element.sourceline or 1  # type: ignore[return-value]
