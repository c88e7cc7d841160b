"""The set-up screen: a map, the sides and their units, to play at once or to save as a script."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import Data, Lookup
from tuxarena.formats.levels import locate
from tuxarena.formats.tactics import Cell, Placement, Scenario, Side
from tuxarena.formats.tactics.armoury import BUNDLED_FOLDER
from tuxarena.formats.tactics.scripts import read_bare_map
from tuxarena.formats.tactics.writing import copies, save_script, script_text
from tuxarena.frontends.forms import Back, Button, Field, Page, Picker, PrivateGame, TextBox
from tuxarena.frontends.tactics.board import Pictures, overview
from tuxarena.frontends.tactics.panels import describe_kind
from tuxarena.protocol.messages import DEFAULT_PORT, LONGEST_NAME
from tuxarena.rules.tactics.position import spelled
from tuxarena.scene import Label, Scene, Screen, theme
from tuxarena.text import counted

FIRST_MAP = "skirmish"
PERSON, COMPUTER, NOBODY = ROLES = ("a person", "the computer", "nobody")
NO_UNIT = "none"
CLOCKS = {"none": 0, "30 s": 30, "60 s": 60, "120 s": 120}
AUDIENCES = {"only me": (), "my network": ("--host=0.0.0.0", f"--port={DEFAULT_PORT}")}


@dataclass(slots=True)
class Recruit:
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


class Draft:
    """A match on one map, as it is being chosen."""

    def __init__(self, map: str) -> None:
        source = locate(map)
        self.bare = read_bare_map(Lookup(source.data), source.found).require()
        self.pictures = Pictures(self.bare)
        self.recruits = [Recruit(side, COMPUTER) for side in self.bare.sides]
        self.recruits[0].role = PERSON
        self._drawn: tuple[tuple[Side, ...], Scene] | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(each.as_side() for each in self.recruits if each.role != NOBODY)

    def scenario(self) -> Scenario:
        if len(self.sides) < 2:
            raise TuxarenaError("a match needs two sides")
        return replace(self.bare, sides=self.sides)

    def preview(self, coarse: bool) -> Scene:
        if self._drawn is None or self._drawn[0] != self.sides:
            scene = overview(replace(self.bare, sides=self.sides), self.pictures, coarse)
            self._drawn = self.sides, scene
        return self._drawn[1]


class SetupPage(Page):
    title = "Tactics"

    def __init__(self) -> None:
        folder = f"{BUNDLED_FOLDER}/maps"
        self._maps = {Path(name).stem: f"{folder}/{name}" for name in Data().names(folder)}
        self._drafts: dict[str, Draft] = {}
        self._clock, self._audience = next(iter(CLOCKS)), next(iter(AUDIENCES))
        self._choose_map(FIRST_MAP)

    def fields(self) -> Sequence[Field]:
        return [
            Button("Start", self._start),
            Picker("Map", list(self._maps), self._map, self._choose_map),
            *(self._side_button(recruit) for recruit in self._draft.recruits),
            Picker("Turn clock", list(CLOCKS), self._clock, partial(setattr, self, "_clock")),
            Picker("Open to", list(AUDIENCES), self._audience, partial(setattr, self, "_audience")),
            Button("Open a map file", lambda: OpenPage(self)),
            Button("Save as a script", lambda: SavePage(self._draft.scenario())),
        ]

    def preview(self, screen: Screen) -> Scene:
        return self._draft.preview(screen.coarse)

    def add_map(self, path: Path) -> None:
        """Read a map of the player's own, and choose it."""
        self._drafts[path.name] = Draft(str(path))
        self._maps[path.name] = str(path)
        self._choose_map(path.name)

    def _choose_map(self, name: str) -> None:
        if name not in self._drafts:
            self._drafts[name] = Draft(self._maps[name])
        self._map, self._draft = name, self._drafts[name]

    def _side_button(self, recruit: Recruit) -> Button:
        placed = recruit.role != NOBODY and recruit.units
        army = f", {counted(len(recruit.units), 'unit')}" if placed else ""
        page = partial(SidePage, self._draft, recruit)
        return Button(recruit.name or f"Side {recruit.side.id + 1}", page, recruit.role + army)

    def _start(self) -> PrivateGame:
        scenario = self._draft.scenario()
        # A folder for each set of files, so that nothing changes under a match that is going on.
        folder = user_cache_path("tuxarena") / "tactics" / _digest(repr(copies(scenario)).encode())
        script = folder / f"{Path(self._map).stem}-{_digest(script_text(scenario))}.xml"
        save_script(scenario, script)
        clock = f"--turn-limit={CLOCKS[self._clock]}"
        return PrivateGame((f"--map={script}", clock, *AUDIENCES[self._audience]))


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:8]


class SidePage(Page):
    def __init__(self, draft: Draft, recruit: Recruit) -> None:
        self.title = f"Side {recruit.side.id + 1}"
        self._draft, self._recruit = draft, recruit
        self._latest: int | None = None
        self._kinds: dict[str, int | None] = {NO_UNIT: None}
        for kind in draft.bare.offer:
            name = draft.bare.kinds[kind].name
            self._kinds[f"{name} {kind}" if name in self._kinds else name] = kind

    def fields(self) -> Sequence[Field]:
        recruit = self._recruit
        if self._latest is None:
            notes = [Label("With no units, it deploys when the match starts.", colour=theme.DIM)]
        else:
            notes = list(describe_kind(self._draft.bare.kinds[self._latest]))
        return [
            Picker("Played by", ROLES, recruit.role, partial(setattr, recruit, "role")),
            TextBox("Name", recruit.name, partial(setattr, recruit, "name"), LONGEST_NAME),
            *self._pickers(),
            *notes,
        ]

    def _pickers(self) -> Iterator[Picker]:
        names = {kind: name for name, kind in self._kinds.items()}
        for cell in self._draft.bare.board.starts_of(self._recruit.side.id):
            kind = self._recruit.units.get(cell)
            icon = None if kind is None else self._draft.pictures.of(kind)
            place = partial(self._place, cell)
            yield Picker(f"At {spelled(cell)}", list(self._kinds), names[kind], place, icon)

    def _place(self, cell: Cell, name: str) -> None:
        self._latest = kind = self._kinds[name]
        if kind is None:
            self._recruit.units.pop(cell, None)
        else:
            self._recruit.units[cell] = kind


class OpenPage(Page):
    title = "Open a map"

    def __init__(self, setup: SetupPage) -> None:
        self._setup, self._path = setup, ""

    def fields(self) -> Sequence[Field]:
        note = "Its units come from the folder 'units' beside it, if there is one."
        return [
            TextBox("File", self._path, partial(setattr, self, "_path")),
            Button("Open", self._open),
            Label(note, colour=theme.DIM),
        ]

    def _open(self) -> Back:
        self._setup.add_map(_typed_path(self._path))
        return Back()


class SavePage(Page):
    title = "Save as a script"

    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._path = scenario, "my-match/script.xml"
        self._note = Label("The map and the units are copied beside it.", colour=theme.DIM)

    def fields(self) -> Sequence[Field]:
        path = TextBox("File", self._path, partial(setattr, self, "_path"))
        return [path, Button("Save", self._save), self._note]

    def _save(self) -> None:
        path = _typed_path(self._path)
        save_script(self._scenario, path)
        self._note = Label(f"Saved. Host it with: tuxarena serve --map {path}", colour=theme.GREEN)


def _typed_path(text: str) -> Path:
    if not text.strip():
        raise TuxarenaError("type the file's name first")
    return Path(os.path.expanduser(text.strip()))  # noqa: PTH111 - Path's raises on an unknown user
