"""A copy of a game in progress. What changes is pickled, and what never does is shared."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from pickle import HIGHEST_PROTOCOL, Pickler, PicklingError, Unpickler
from types import FunctionType, GeneratorType, ModuleType
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.local_match import LevelCache
from tuxarena.matches.recording import Recorder

FROZEN_PACKAGES = ("tuxarena.formats.", "tuxarena.protocol.")
"""Their classes are values that never change."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Gives any number of copies of a value as it once was."""

    terms: object
    """What an environment must have in common with the one that took it."""
    pickled: bytes = field(repr=False)
    shared: list[object] = field(repr=False)

    @classmethod
    def of(cls, value: object, terms: object, *, finished: bool) -> "Snapshot":
        file = BytesIO()
        pickler = _SharingPickler(file, finished)
        try:
            pickler.dump(value)
        except (PicklingError, TypeError) as error:
            raise TuxarenaError(
                f"an opponent or the game type holds something that cannot be copied: {error}"
            ) from error
        return cls(terms, file.getvalue(), pickler.shared)

    def copy(self) -> Any:
        return _SharingUnpickler(self).load()


class _SharingPickler(Pickler):
    def __init__(self, file: BytesIO, finished: bool) -> None:
        super().__init__(file, HIGHEST_PROTOCOL)
        self.shared: list[object] = []
        self._finished = finished

    def reducer_override(self, value: Any) -> Any:
        class_: type = type(value)
        if value is _shared:
            return NotImplemented
        # Time can run out in the middle of a plan, which is then never taken up again.
        if _never_changes(class_) or (class_ is GeneratorType and self._finished):
            self.shared.append(value)
            return _shared, (len(self.shared) - 1,)
        if class_ is Recorder:
            return type(None), ()
        return NotImplemented


class _SharingUnpickler(Unpickler):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(BytesIO(snapshot.pickled))
        self._find_shared: Callable[[int], object] = snapshot.shared.__getitem__

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self._find_shared if found is _shared else found


@cache
def _never_changes(class_: type) -> bool:
    if issubclass(class_, type | FunctionType | ModuleType | LevelCache):
        return True
    return class_.__module__.startswith(FROZEN_PACKAGES)


def _shared(index: int) -> object:
    """Stands in a pickle for a look-up in `Snapshot.shared`."""
    raise TuxarenaError("only its own snapshot can read this")
