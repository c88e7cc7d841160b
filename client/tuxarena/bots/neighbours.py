"""Bot files in one process, each with the modules of its own folder, whenever it imports them.

Python has one table of modules. So before a bot from another folder runs, the last folder's
modules and search paths are taken out, and its own are put back.
"""

import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import ClassVar


class Neighbours:
    _current: ClassVar["Neighbours | None"] = None

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._modules: dict[str, ModuleType] = {}
        self._paths_in_front: list[str] = []
        self._paths_behind = [str(folder)]
        """Behind the installed packages, which no entry of a tournament should stand in for."""
        self._other_modules: set[str] = set()
        self._other_paths: list[str] = []

    def activate(self) -> None:
        if Neighbours._current is self:
            return
        if Neighbours._current:
            Neighbours._current._deactivate()
        Neighbours._current = self
        self._other_modules, self._other_paths = set(sys.modules), list(sys.path)
        sys.modules.update(self._modules)
        sys.path[:] = *self._paths_in_front, *sys.path, *self._paths_behind

    def _deactivate(self) -> None:
        own = [path for path in sys.path if path not in self._other_paths and self._holds(path)]
        roots = {self._folder, *map(_resolved, own)}
        for name in sys.modules.keys() - self._other_modules - self._modules.keys():
            if roots & _roots_of(sys.modules.get(name.partition(".")[0])):
                self._modules[name] = sys.modules[name]
        for name in self._modules:
            sys.modules.pop(name, None)
        # The program that plays the match may live in this folder too, and must still find it.
        others = [path for path in dict.fromkeys(sys.path) if path not in own]
        self._paths_in_front = [path for path in own if path != str(self._folder)]
        sys.path[:] = sorted(others, key=lambda path: _resolved(path) == self._folder)

    def _holds(self, path: str) -> bool:
        return _resolved(path).is_relative_to(self._folder)


neighbours_in = cache(Neighbours)


@cache
def _resolved(path: str) -> Path:
    return Path(path).resolve()


def _roots_of(module: ModuleType | None) -> set[Path]:
    """The folders in which a top-level module was found. A namespace package may have several."""
    spec = getattr(module, "__spec__", None)
    places = (spec.submodule_search_locations or [spec.origin]) if spec else []
    return {_resolved(place).parent for place in places if place}
