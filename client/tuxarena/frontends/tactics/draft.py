"""A match as it is being chosen on the set-up screen."""

from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import Lookup
from tuxarena.formats.levels import locate
from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.scripts import Placement, Scenario, Side, read_bare_map
from tuxarena.formats.tactics.writing import copies, save_script, script_text
from tuxarena.frontends.tactics.board import UnitPictures, overview
from tuxarena.scene import Scene

PERSON, COMPUTER, NOBODY = ROLES = ("a person", "the computer", "nobody")


@dataclass(slots=True)
class SideDraft:
    """One side, as it is being chosen."""

    side: Side
    role: str
    name: str = ""
    units: dict[Cell, int] = field(default_factory=dict)

    def as_side(self) -> Side:
        units = tuple(Placement(kind, cell) for cell, kind in self.units.items())
        return replace(
            self.side, name=self.name.strip(), computer=self.role == COMPUTER, units=units
        )


class MatchDraft:
    """A match on one map, as it is being chosen."""

    def __init__(self, map: str) -> None:
        source = locate(map)
        self.bare = read_bare_map(Lookup(source.data), source.found).require()
        self.pictures = UnitPictures(self.bare)
        self.side_drafts = [SideDraft(side, COMPUTER) for side in self.bare.sides]
        self.side_drafts[0].role = PERSON
        self._drawn: tuple[tuple[Side, ...], Scene] | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(each.as_side() for each in self.side_drafts if each.role != NOBODY)

    def scenario(self) -> Scenario:
        if len(self.sides) < 2:
            raise TuxarenaError("a match needs two sides")
        return replace(self.bare, sides=self.sides)

    def preview(self, coarse: bool) -> Scene:
        if self._drawn is None or self._drawn[0] != self.sides:
            scene = overview(replace(self.bare, sides=self.sides), self.pictures, coarse)
            self._drawn = self.sides, scene
        return self._drawn[1]

    def cached_script(self) -> Path:
        """Write the match where a server can read it."""
        scenario = self.scenario()
        # A folder for each set of files, so that nothing changes under a match that is going on.
        folder = user_cache_path("tuxarena") / "tactics" / _digest(repr(copies(scenario)).encode())
        stem = Path(scenario.map_file.name).stem
        script = folder / f"{stem}-{_digest(script_text(scenario))}.xml"
        save_script(scenario, script)
        return script


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:8]
