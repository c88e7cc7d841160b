"""The bundled `entities` and `weapons`, which an author's files replace or extend."""

from collections.abc import Collection
from functools import cache

from tuxarena.formats.files import BUNDLED, read_text
from tuxarena.formats.problems import Report
from tuxarena.formats.xtux.readers.blocks import Block, split_blocks
from tuxarena.formats.xtux.readers.lines import Names
from tuxarena.formats.xtux.readers.text import Lines
from tuxarena.text import quoted

KINDS_FILE = "entities"
WEAPONS_FILE = "weapons"


@cache
def bundled_blocks(file_name: str) -> dict[str, Block]:
    file = BUNDLED / file_name
    _, blocks = split_blocks(Lines.of(read_text(file).require()), Report(file))
    return {block.name: block for block in blocks}


def how_to_extend(file_name: str) -> str:
    return f"start your file {quoted(file_name)} with the line 'extends bundled'"


class TypeNames(Names):
    """Some of the names that one of the two files defines. It may be hiding the bundled ones."""

    def __init__(
        self, what: str, names: Collection[str], file_name: str, defined: Collection[str] = ()
    ) -> None:
        """`defined` has the file's other names, if there are any."""
        super().__init__(what, names)
        self._file_name, self._defined = file_name, defined

    def no_such(self, name: str) -> str:
        if name in self._defined or name not in bundled_blocks(self._file_name):
            return super().no_such(name)
        remedy = how_to_extend(self._file_name)
        return f"there is no {self.what} {quoted(name)}; to use the bundled one, {remedy}"
