"""The pages of the start menu that belong to no game."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import cos, sin
from time import monotonic

from msgspec.structs import replace

from tuxarena.app.menus.settings_page import SettingsPage
from tuxarena.app.settings import UserSettings
from tuxarena.catalog import GAMES
from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import Data
from tuxarena.formats.levels import default_map, find_map, load_level
from tuxarena.frontends.forms import ASKING, Button, Field, Page, Picker, RemoteGame, TextBox
from tuxarena.frontends.interface import frontend_of
from tuxarena.link import Address, LinkError, list_rooms
from tuxarena.protocol.messages import LONGEST_NAME
from tuxarena.protocol.rooms import RoomListing
from tuxarena.scene import Box, Camera, Label, Scene, Screen, theme
from tuxarena.scene.display import Display, DisplayClosed
from tuxarena.text import as_sentence

BACKDROP_SPAN = (720, 640)
DRIFT_RADIANS_A_SECOND = 0.03
MOST_ROOMS_LISTED = 200


class StartPage(Page):
    title = "tuxarena"

    def __init__(self, settings: UserSettings, display: Display) -> None:
        self._settings, self._display = settings, display
        self._name = settings.name
        level = load_level(find_map(default_map(None), Data()))
        frontend = frontend_of(level.game)
        self._backdrop = frontend.overview(level)
        self._characters = frontend.characters(level)
        self._opened_at = monotonic()

    def fields(self) -> Sequence[Field]:
        settings = self._settings
        return [
            *(entry for game in GAMES for entry in frontend_of(game).menu()),
            Button("Join a server", lambda: JoinPage(settings)),
            Label(""),
            TextBox("Name", self._name, self._rename, LONGEST_NAME),
            *self._character(),
            Button("Settings", lambda: SettingsPage(settings, self._display, GAMES)),
            Button("Quit", _quit),
        ]

    def preview(self, screen: Screen) -> Scene:
        """Drifts over the first map. In a terminal that would only cost bytes."""
        whole = Box.around(self._backdrop.camera.centre, *self._backdrop.camera.span)
        turn = 0 if screen.coarse else (monotonic() - self._opened_at) * DRIFT_RADIANS_A_SECOND
        x = whole.centre[0] - cos(turn) * (whole.width - BACKDROP_SPAN[0]) / 3
        y = whole.centre[1] - sin(turn) * (whole.height - BACKDROP_SPAN[1]) / 3
        return replace(self._backdrop, camera=Camera((x, y), BACKDROP_SPAN, True, whole))

    def _character(self) -> Iterator[Picker]:
        portraits = {name.title(): picture for name, picture in self._characters.items()}
        if portraits:
            name = self._settings.chosen.character.title() or next(iter(portraits))
            yield Picker(
                "Character",
                list(portraits),
                name,
                lambda chosen: self._settings.change(character=chosen.upper()),
                portraits.get(name),
            )

    def _rename(self, name: str) -> None:
        self._name = name
        self._settings.change(name=name)


def _quit() -> None:
    raise DisplayClosed


class PasswordPage(Page):
    title = "Locked room"

    def __init__(self, game: RemoteGame) -> None:
        self._game, self._typed = game, ""

    def fields(self) -> Sequence[Field]:
        game = self._game
        return [
            TextBox("Password", self._typed, partial(setattr, self, "_typed"), secret=True),
            Button("Join", lambda: RemoteGame(game.url, self._typed or None, game.spectate)),
        ]


class JoinPage(Page):
    title = "Join a server"

    def __init__(self, settings: UserSettings) -> None:
        self._settings = settings
        self._server = settings.chosen.server
        self._password = ""
        self._role = "player"
        self._asking: asyncio.Task[Sequence[Field]] | None = None

    def fields(self) -> Sequence[Field]:
        fields: list[Field] = [
            TextBox("Server", self._server, partial(setattr, self, "_server")),
            Button("Show its rooms", self._ask),
        ]
        if self._asking and self._asking.done():
            fields += self._asking.result()
        elif self._asking:
            fields.append(ASKING)
        return [
            *fields,
            Label(""),
            Picker("Join as", ("player", "spectator"), self._role, partial(setattr, self, "_role")),
            TextBox("Password", self._password, partial(setattr, self, "_password"), secret=True),
            Button("Join any room", lambda: self._visit(self._address())),
        ]

    def _address(self) -> Address:
        address = Address.parse(self._server)
        with suppress(TuxarenaError):
            self._settings.change(server=self._server.strip())
        return address

    def _visit(self, address: Address) -> RemoteGame:
        return RemoteGame(address.url, self._password or None, self._role == "spectator")

    def _enter(self, address: Address, room: RoomListing) -> RemoteGame | Page:
        game = self._visit(address.of_room(room.name))
        return PasswordPage(game) if room.locked and not game.password else game

    def _ask(self) -> None:
        self._asking = asyncio.create_task(self._rooms(self._address()))

    async def _rooms(self, address: Address) -> Sequence[Field]:
        try:
            rooms = await list_rooms(address, unopened=True)
        except LinkError as error:
            return [Label(as_sentence(str(error)), colour=theme.RED)]
        buttons = [self._button(address, room) for room in rooms[:MOST_ROOMS_LISTED]]
        return buttons or [Label("This server has no rooms.", colour=theme.DIM)]

    def _button(self, address: Address, room: RoomListing) -> Button:
        # The way by which we reached the server is surer than the address it has for itself.
        return Button(
            room.name + " (locked)" * room.locked,
            partial(self._enter, address, room),
            f"{room.map.rpartition('.')[0] or room.map}  {room.players}/{room.capacity}",
        )
