"""The files that one match draws on, found from its script's folder."""

import posixpath
from collections.abc import Iterator

from tuxarena.formats.files import Found, Lookup, OutsideDataError, inner_name
from tuxarena.formats.misnamed import Misnamed, passed_over
from tuxarena.formats.problems import Report
from tuxarena.formats.snapshots import forget
from tuxarena.formats.tactics.nodes import Node
from tuxarena.formats.tactics.units import UNIT_ROOT, UnitKind, read_unit
from tuxarena.formats.xml import has_root
from tuxarena.text import quoted, suggestion

MAX_UNIT_FILES = 256
BUNDLED_FOLDER = "tactics"
SUFFIXES = (".xml", ".map")


def home_of(map_name: str) -> str:
    """The folder in which a script for this map would lie."""
    folder = posixpath.dirname(map_name)
    return posixpath.dirname(folder) if posixpath.basename(folder) == "maps" else folder


class Armoury:
    """Reads each unit file once, and numbers the kinds."""

    def __init__(self, lookup: Lookup, home: str, report: Report) -> None:
        self.kinds: list[UnitKind] = []
        self.files: list[Found] = []
        self.pictures: list[Found | None] = []
        self._lookup = lookup
        self._misnamed = Misnamed(lookup.data)
        self._home = home
        self._report = report
        self._numbers: dict[str, int | None] = {}

    def source(self, node: Node) -> Found | None:
        """The file that an element's `src` names."""
        src = node.attribute("src").required()
        if src is None:
            return None
        try:
            found = self._lookup.find(src, (self._home,))
            advice = self._misnamed.advice(src, (self._home,))
            if found is None:
                remedy = f"; {advice}" if advice else self._nearest(inner_name(src))
                node.error(f"there is no file {quoted(src)} in the script's folder{remedy}")
            elif advice:
                node.warning(passed_over(src, advice))
        except OutsideDataError:
            node.error(f"{quoted(src)} leads outside the script's folder; put the file inside it")
            return None
        return found

    def kind_of(self, node: Node) -> int | None:
        """The number of the kind that an element's `src` names."""
        found = self.source(node)
        if found is None:
            return None
        if found.name not in self._numbers:
            kind = self._report.include(read_unit(found.file))
            self._numbers[found.name] = self._add(kind, found, self._home) if kind else None
        return self._numbers[found.name]

    def on_offer(self) -> tuple[int, ...]:
        """The kinds in `units` beside the script, or else in the data, or else those bundled."""
        try:
            for home in (self._home, "", BUNDLED_FOLDER):
                numbers: list[int | None] = []
                for found in self._unit_files(home):
                    if len(numbers) == MAX_UNIT_FILES:
                        message = f"the unit files are over the limit of {MAX_UNIT_FILES}"
                        self._report.error(1, message)
                        return ()
                    numbers.append(self._offered(found, home))
                if usable := tuple(number for number in numbers if number is not None):
                    return usable
        except OutsideDataError as error:
            self._report.error(1, str(error))
            return ()
        self._report.error(1, "there are no units to deploy; put unit files in a folder 'units'")
        return ()

    def _unit_files(self, home: str) -> Iterator[Found]:
        """The unit files in a folder's `units`, by name. Raises OutsideDataError."""
        for found in self._lookup.candidates(posixpath.join(home, "units")):
            if found.name.lower().endswith(".xml") and has_root(found.file, UNIT_ROOT):
                yield found
            if found.name not in self._lookup.used:
                forget(found.file)

    def _nearest(self, name: str) -> str:
        """A suggestion from the folder that was named, or from those that are usual."""
        paths = (
            posixpath.join(folder, each)
            for folder in dict.fromkeys((posixpath.dirname(name), "maps", "units"))
            for each in self._lookup.data.names(posixpath.join(self._home, folder))
            if each.lower().endswith(SUFFIXES)
        )
        return suggestion(name, paths)

    def _offered(self, found: Found, home: str) -> int | None:
        if found.name not in self._numbers:
            self._numbers[found.name] = None
            reading = read_unit(found.file)
            if reading.value is None or reading.errors:
                self._report.warning(
                    1, f"{quoted(found.name)} is not on offer; check it for errors"
                )
            else:
                self._lookup.use(found)
                self._numbers[found.name] = self._add(reading.value, found, home)
        return self._numbers[found.name]

    def _add(self, kind: UnitKind, found: Found, home: str) -> int:
        try:
            picture = self._lookup.find(kind.picture, (home,)) if kind.picture else None
        except OutsideDataError as error:
            self._report.error(1, str(error))
            picture = None
        self.kinds.append(kind)
        self.files.append(found)
        self.pictures.append(picture)
        return len(self.kinds) - 1
