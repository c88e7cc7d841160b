"""What `tuxarena check` asks of a game. Each `checks.<game>` has a function called `check`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tuxarena.formats.levels import MapFile
from tuxarena.formats.problems import Problem


@dataclass(frozen=True, slots=True)
class Findings:
    """All that there is to say about one file."""

    problems: tuple[Problem, ...]
    """Its own, and those of the files that it names."""
    summary: str = ""
    """A few words on what it holds, such as "12 x 8 tiles, 3 events"."""
    facts: Mapping[str, object] = field(default_factory=dict)
    """The keys that `--json` prints beside the problems."""

    def __add__(self, more: "Findings") -> "Findings":
        summary = "; ".join(filter(None, (self.summary, more.summary)))
        return Findings(self.problems + more.problems, summary, {**self.facts, **more.facts})


Check = Callable[[MapFile], Findings]
"""Examines any file that the game recognises, be it a map or not. Faults are never raised."""
