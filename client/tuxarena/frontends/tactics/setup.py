"""The set-up screen: a map, the sides and their units, to play at once or to save as a script."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import Data
from tuxarena.formats.tactics.armoury import BUNDLED_FOLDER
from tuxarena.formats.tactics.boards import Cell
from tuxarena.formats.tactics.scripts import Scenario
from tuxarena.formats.tactics.writing import save_script
from tuxarena.frontends.forms import (
    AUDIENCES,
    Back,
    Button,
    Field,
    Page,
    Picker,
    PickerValues,
    PrivateGame,
    TextBox,
)
from tuxarena.frontends.tactics.draft import NOBODY, ROLES, MatchDraft, SideDraft
from tuxarena.frontends.tactics.panels import describe_kind
from tuxarena.protocol.messages import LONGEST_NAME
from tuxarena.rules.tactics.position import spelled
from tuxarena.scene import Label, Scene, Screen, theme
from tuxarena.shell import command_line
from tuxarena.text import counted

FIRST_MAP = "skirmish"
SCRIPT_NAME = "script.xml"
NO_UNIT = "none"
CLOCKS = {"none": 0, "30 s": 30, "60 s": 60, "120 s": 120}


class SetupPage(Page):
    title = "Tactics"

    def __init__(self) -> None:
        folder = f"{BUNDLED_FOLDER}/maps"
        self._maps = {Path(name).stem: f"{folder}/{name}" for name in Data().names(folder)}
        self._drafts: dict[str, MatchDraft] = {}
        self._chosen = PickerValues({"Turn clock": list(CLOCKS), "Open to": list(AUDIENCES)}, {})
        self._choose_map(FIRST_MAP)

    def fields(self) -> Sequence[Field]:
        return [
            Button("Start", self._start),
            Picker("Map", list(self._maps), self._map, self._choose_map),
            *(self._side_button(chosen) for chosen in self._draft.side_drafts),
            *self._chosen.pickers(),
            Button("Open a map file", lambda: OpenPage(self)),
            Button("Save as a script", lambda: SavePage(self._draft.scenario())),
        ]

    def preview(self, screen: Screen) -> Scene:
        return self._draft.preview(screen.coarse)

    def add_map(self, path: Path) -> None:
        """Read a map of the player's own, and choose it."""
        self._drafts[path.name] = MatchDraft(str(path))
        self._maps[path.name] = str(path)
        self._choose_map(path.name)

    def _choose_map(self, name: str) -> None:
        if name not in self._drafts:
            self._drafts[name] = MatchDraft(self._maps[name])
        self._map, self._draft = name, self._drafts[name]

    def _side_button(self, chosen: SideDraft) -> Button:
        placed = chosen.role != NOBODY and chosen.units
        army = f", {counted(len(chosen.units), 'unit')}" if placed else ""
        page = partial(SidePage, self._draft, chosen)
        return Button(chosen.name or f"Side {chosen.side.id + 1}", page, chosen.role + army)

    def _start(self) -> PrivateGame:
        script = self._draft.cached_script()
        clock = f"--turn-limit={CLOCKS[self._chosen['Turn clock']]}"
        return PrivateGame((f"--map={script}", clock, *AUDIENCES[self._chosen["Open to"]]))


class SidePage(Page):
    def __init__(self, draft: MatchDraft, chosen: SideDraft) -> None:
        self.title = f"Side {chosen.side.id + 1}"
        self._draft, self._side = draft, chosen
        self._latest: int | None = None
        self._kinds: dict[str, int | None] = {NO_UNIT: None}
        for kind in draft.bare.offer:
            name = draft.bare.kinds[kind].name
            self._kinds[f"{name} {kind}" if name in self._kinds else name] = kind

    def fields(self) -> Sequence[Field]:
        chosen = self._side
        if self._latest is None:
            note = "If you choose no units here, this side picks them when the match starts."
            notes = [Label(note, colour=theme.DIM)]
        else:
            notes = list(describe_kind(self._draft.bare.kinds[self._latest]))
        return [
            Picker("Played by", ROLES, chosen.role, partial(setattr, chosen, "role")),
            TextBox("Name", chosen.name, partial(setattr, chosen, "name"), LONGEST_NAME),
            *self._pickers(),
            *notes,
        ]

    def _pickers(self) -> Iterator[Picker]:
        names = {kind: name for name, kind in self._kinds.items()}
        for cell in self._draft.bare.board.starts_of(self._side.side.id):
            kind = self._side.units.get(cell)
            icon = None if kind is None else self._draft.pictures.of(kind)
            place = partial(self._place, cell)
            yield Picker(f"At {spelled(cell)}", list(self._kinds), names[kind], place, icon)

    def _place(self, cell: Cell, name: str) -> None:
        self._latest = kind = self._kinds[name]
        if kind is None:
            self._side.units.pop(cell, None)
        else:
            self._side.units[cell] = kind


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
        self._scenario, self._path = scenario, f"my-match/{SCRIPT_NAME}"
        self._note = Label("The map and the units are copied beside it.", colour=theme.DIM)

    def fields(self) -> Sequence[Field]:
        path = TextBox("File", self._path, partial(setattr, self, "_path"))
        return [path, Button("Save", self._save), self._note]

    def _save(self) -> None:
        path = _typed_path(self._path)
        if path.is_dir() or not path.suffix:
            path /= SCRIPT_NAME
        save_script(self._scenario, path)
        command = command_line("tuxarena", "serve", "--map", path)
        self._note = Label(f"Saved. Host it with: {command}", colour=theme.GREEN)


def _typed_path(text: str) -> Path:
    if not text.strip():
        raise TuxarenaError("type the file's name first")
    return Path(os.path.expanduser(text.strip()))  # noqa: PTH111 - Path's raises on an unknown user
