"""The start menu's page for a game of mice."""

from collections.abc import Sequence
from functools import cache

from tuxarena.formats.files import BUNDLED, Data
from tuxarena.formats.levels import default_map, find_map, load_level
from tuxarena.frontends.forms import AUDIENCES, Button, Field, Page, PickerValues, PrivateGame
from tuxarena.frontends.mice.scenery import overview
from tuxarena.scene import Label, Scene, Screen, theme

EVERY_MAP = "each in turn"
BOT_COUNTS = ("0", "1", "3", "7")


def menu() -> Sequence[Button]:
    return [Button("Mice", MicePage)]


@cache
def _overview(name: str) -> Scene:
    return overview(load_level(find_map(name, Data())))


class MicePage(Page):
    title = "Mice"

    def __init__(self) -> None:
        maps = [name.removesuffix(".xml") for name in Data().names("mice")]
        options = {"Map": (EVERY_MAP, *maps), "Bots": BOT_COUNTS, "Open to": tuple(AUDIENCES)}
        self._chosen = PickerValues(options, {"Bots": "3"})

    def fields(self) -> Sequence[Field]:
        note = Label("With two or more players, the best scorer is the shaman.", colour=theme.DIM)
        return [Button("Start", self._start), Label(""), *self._chosen.pickers(), note]

    def preview(self, screen: Screen) -> Scene:
        name = self._chosen["Map"]
        return _overview(default_map("MICE") if name == EVERY_MAP else f"{name}.xml")

    def _start(self) -> PrivateGame:
        name = self._chosen["Map"]
        map = BUNDLED / "mice" if name == EVERY_MAP else BUNDLED / "mice" / f"{name}.xml"
        audience = AUDIENCES[self._chosen["Open to"]]
        return PrivateGame((f"--map={map}", f"--bots={self._chosen['Bots']}", *audience))
