"""Finding the file that an author meant, when it has not quite the name or the place it needs.

It goes by the listings of folders, so it says the same whether or not a system ignores letter case.
"""

import os
import posixpath
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from tuxarena.formats.files import BUNDLED, Data
from tuxarena.text import quoted

ADDED_BY_EDITORS = ".txt"
DEEPEST_BELOW_MAPS = 2


class Misnamed:
    """Looks through an author's own data folder."""

    def __init__(self, data: Data) -> None:
        own = [root for root in data.roots if isinstance(root, Path) and root != BUNDLED]
        self._root = own[-1].resolve() if own else None
        self._listings: dict[tuple[Path, tuple[str, ...]], dict[str, list[str]]] = {}

    def advice(self, name: str, folders: tuple[str, ...] = ("",)) -> str | None:
        """What to do, unless the author has a file of just that name, or none that is like it."""
        if self._root is None:
            return None
        name = posixpath.normpath(name.replace("\\", "/"))
        proper = [posixpath.join(folder, name) for folder in folders]
        found = {path: mine for path in proper if (mine := self._like(self._root, path))}
        if any(_composed(mine) == _composed(path) for path, mine in found.items()):
            return None
        if not found and (loose := self._like(self._root, name)):
            found = {proper[0]: loose}
        for path, mine in found.items():
            return f"yours is called {quoted(mine)}, not {quoted(path)}; make the names match"
        maps = _maps_folder(self._root)
        if maps and any(self._like(maps.parent, path) for path in proper):
            return (
                f"yours is outside the data folder, which is {quoted(self._root.name)}; "
                f"keep maps directly in a folder called 'maps', or add --data with the folder "
                f"above {quoted(maps.name)}"
            )
        return None

    def _like(self, root: Path, path: str) -> str | None:
        """The real spelling of a path to a file."""
        real: tuple[str, ...] = ()
        for part in path.split("/"):
            spellings = self._listing(root, real).get(_folded(part))
            if not spellings:
                return None
            real += (min(spellings, key=lambda each: _composed(each) != _composed(part)),)
        return "/".join(real) if root.joinpath(*real).is_file() else None

    def _listing(self, root: Path, folders: tuple[str, ...]) -> dict[str, list[str]]:
        if (key := (root, folders)) not in self._listings:
            listing = self._listings[key] = defaultdict(list)
            with suppress(OSError):
                for name in sorted(os.listdir(root.joinpath(*folders))):  # noqa: PTH208
                    listing[_folded(name)].append(name)
        return self._listings[key]


def passed_over(name: str, advice: str) -> str:
    """What to say if a file was found all the same: the bundled one, or by ignoring case."""
    return f"your own {quoted(name)} may go unused; {advice}"


def _maps_folder(root: Path) -> Path | None:
    """The folder of maps that was taken for the data folder, or that holds the one which was."""
    folders = (root, *root.parents[:DEEPEST_BELOW_MAPS])
    return next((folder for folder in folders if folder.name.casefold() == "maps"), None)


def _composed(name: str) -> str:
    return normalize("NFC", name)


def _folded(name: str) -> str:
    """Where extensions are hidden, files come to be called `m.map.txt` and `a.png.png`."""
    name = _composed(name).casefold().removesuffix(ADDED_BY_EDITORS)
    stem, extension = posixpath.splitext(name)
    return stem if extension and stem.endswith(extension) else name
