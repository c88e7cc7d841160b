"""The page of settings, in the start menu and in a game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from tuxarena.app.settings import UserSettings
from tuxarena.errors import TuxarenaError
from tuxarena.frontends.forms import Field, Page, Picker
from tuxarena.frontends.interface import Scheme, frontend_of
from tuxarena.scene import Label, theme
from tuxarena.scene.display import Display

VOLUMES = [f"{percent}%" for percent in range(0, 101, 10)]


def suitable_schemes(game: str, display: Display) -> Sequence[Scheme]:
    schemes = frontend_of(game).schemes
    return [each for each in schemes if bool(each.latches) != display.reports_release] or schemes


def chosen_scheme(game: str, display: Display, settings: UserSettings) -> Scheme:
    schemes, name = suitable_schemes(game, display), settings.chosen.schemes.get(game)
    return next((scheme for scheme in schemes if scheme.name == name), schemes[0])


class SettingsPage(Page):
    title = "Settings"

    def __init__(self, settings: UserSettings, display: Display, games: Sequence[str]) -> None:
        self._settings, self._display, self._games = settings, display, games
        # The page names the file, so there should be one to open.
        if not settings.path.exists():
            with suppress(TuxarenaError):
                settings.change()

    def fields(self) -> Sequence[Field]:
        fields = [field for game in self._games for field in self._controls(game)]
        if not self._display.screen.coarse:
            fields += (
                Picker("Volume", VOLUMES, f"{self._settings.chosen.volume}%", self._set_volume),
                self._switch("Mute", "muted"),
                self._switch("Minimap", "minimap"),
                self._switch("Full screen", "fullscreen"),
            )
        where = f"Keys can be changed in {self._settings.path}"
        return [*fields, Label(""), Label(where, colour=theme.DIM)]

    def _controls(self, game: str) -> Iterator[Field]:
        def choose(name: str) -> None:
            self._settings.change(schemes={**self._settings.chosen.schemes, game: name})

        names = [scheme.name for scheme in suitable_schemes(game, self._display)]
        if len(names) > 1:
            scheme = chosen_scheme(game, self._display, self._settings)
            yield Picker(f"Controls ({game})", names, scheme.name, choose)
            yield Label(scheme.summary, colour=theme.DIM)

    def _set_volume(self, volume: str) -> None:
        self._settings.change(volume=int(volume.removesuffix("%")))

    def _switch(self, text: str, setting: str) -> Picker:
        return Picker(
            text,
            ("off", "on"),
            "on" if getattr(self._settings.chosen, setting) else "off",
            lambda position: self._settings.change(**{setting: position == "on"}),
        )
