"""What `reset(options=...)` may ask of one episode."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from tuxarena.lockstep.game import AnyPath
from tuxarena.text import suggestion_or_list


@dataclass(frozen=True, slots=True)
class ResetOptions:
    map: AnyPath | None = None
    starts: Any = ()
    loadout: Any = None
    record: AnyPath | None = None

    def __post_init__(self) -> None:
        for name in ("map", "record"):
            value = getattr(self, name)
            if not isinstance(value, str | os.PathLike | None) or value == "":
                raise ValueError(f"the option {name} takes a name or a path, not {value!r}")

    @classmethod
    def read(cls, given: Mapping[str, Any] | None) -> "ResetOptions":
        """An unknown option only warns, because PettingZoo's checks pass one."""
        given, known = given or {}, [each.name for each in fields(cls)]
        for name in given.keys() - known:
            hint = suggestion_or_list(str(name), known)
            warnings.warn(f"reset ignores the unknown option {name!r}{hint}", stacklevel=4)
        return cls(**{name: given[name] for name in known if given.get(name) is not None})
