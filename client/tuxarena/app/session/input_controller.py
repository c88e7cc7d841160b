"""What a member's keys do in the game itself, whether they play or watch."""

from collections.abc import Iterable

from msgspec.structs import replace

from tuxarena.app.keys import (
    COMMON,
    FOLLOWING,
    SPECTATOR,
    SPECTATOR_ESSENTIALS,
    HeldKeys,
    Keymap,
    keys_in,
)
from tuxarena.app.menus.settings_page import chosen_scheme
from tuxarena.app.session.sources import Source
from tuxarena.app.session.spectator import Spectator
from tuxarena.app.settings import TOGGLES, UserSettings
from tuxarena.frontends.interface import Controls, Presenter, frontend_of
from tuxarena.protocol.messages import Message, Welcome
from tuxarena.scene import Label, Panel, Scene, theme
from tuxarena.scene.display import Display
from tuxarena.scene.key_names import MOUSE_KEYS

MOST_TICKS_AT_ONCE = 3
LONGEST_ROAM_SECONDS = 0.1


class InputController:
    """Gives the player's actions to the presenter, and sends the messages that it returns."""

    def __init__(
        self, source: Source, welcome: Welcome, display: Display, settings: UserSettings
    ) -> None:
        self.has_focus = True
        """False while the player types or looks at a menu."""
        self.spectator = Spectator() if welcome.spectator else None
        self._source, self._welcome = source, welcome
        self._display, self._settings = display, settings
        self._tick_due = self._painted_at = 0.0
        self._painted: Presenter | None = None
        self.bind()

    def bind(self) -> None:
        """Take up the scheme and the keys that the settings name."""
        game = self._welcome.game
        self._scheme = chosen_scheme(game, self._display, self._settings)
        if self.spectator:
            own = self._source.keymap.placed(self._display.key_layout, ())
            watching = self._bound(SPECTATOR if self._source.live else FOLLOWING, "spectator")
            watching = watching.without(keys_in(own.keys))
            keymap = Keymap({**own.actions, **watching.actions}, {**own.keys, **watching.keys})
        else:
            keymap = Keymap(frontend_of(game).actions, self._scheme.keys, self._scheme.latches)
            keymap = self._bound(keymap, game)
        self.keys = HeldKeys(keymap.without(keys_in(self._settings.bindings("common"))))
        self.common = self._bound(COMMON, "common").without(keys_in(self.keys.keymap.keys))

    def take_seat(self, welcome: Welcome) -> None:
        """After a restart, the server may have another tick rate."""
        self._welcome = welcome
        if self.spectator:
            self.spectator.take_seat()

    def help_panel(self) -> Panel:
        summary = [] if self.spectator else [Label(self._scheme.summary, colour=theme.DIM)]
        useless = list(TOGGLES) if self._display.screen.coarse else []
        useless += [] if self._source.live else ["chat"]
        useless += [] if self._source.live and self._source.feed.teams else ["team-chat"]
        common = self.common.rebound(dict.fromkeys(useless, ()))
        lines = [*summary, *self.keys.keymap.help(), Label(""), *common.help()]
        return Panel("Help", lines, "centre")

    def basic_help(self) -> str:
        """The few keys without which a newcomer is stuck."""
        keymap = self.keys.keymap
        essentials = SPECTATOR_ESSENTIALS if self.spectator else self._scheme.essentials
        wanted = {keymap.actions.get(action) for action in essentials}
        lines = (line for line in keymap.help(longest_keys=0) if line.text in wanted)
        return "  ".join(f"{line.text}: {line.value}." for line in lines)

    def press(self, action: str, presenter: Presenter | None, now: float) -> None:
        if action in self._source.keymap.actions:
            self._source.press(action)
        elif self.spectator:
            self.spectator.press(action, self._source.feed)
        elif presenter:
            self._send(presenter.press(action, self._controls(presenter), now))

    def tick(self, presenter: Presenter, now: float) -> None:
        """Send the input of every tick that has come due."""
        if self.spectator:
            return
        tick_seconds = 1 / self._welcome.tick_rate
        if now - self._tick_due > MOST_TICKS_AT_ONCE * tick_seconds:
            self._tick_due = now
        while self._tick_due <= now:
            self._tick_due += tick_seconds
            self._send(presenter.tick(self._controls(presenter), now))
            self.keys.end_tick()

    def paint(self, presenter: Presenter, now: float) -> Scene:
        scene = presenter.paint(self._display.screen, self._controls(presenter), now)
        self._painted = presenter
        if self.spectator is None:
            return scene
        seconds, self._painted_at = min(now - self._painted_at, LONGEST_ROAM_SECONDS), now
        camera = self.spectator.steer(scene.camera, self.keys.held, seconds)
        self.keys.end_tick()
        self._send(self.spectator.requests())
        return replace(scene, camera=camera, crosshair=False)

    def _bound(self, defaults: Keymap, table: str) -> Keymap:
        """Default keys go by their place on the keyboard, and the player's own by their letter."""
        display, own = self._display, self._settings.bindings(table)
        taken = keys_in(own, self._settings.bindings("common"))
        left_alone = defaults.rebound(dict.fromkeys(own, ()))
        keymap = left_alone.placed(display.key_layout, taken).rebound(own)
        return keymap if display.has_mouse else keymap.without(MOUSE_KEYS)

    def _controls(self, presenter: Presenter) -> Controls:
        display, name, keys = self._display, self._scheme.name, self.keys.keymap.keys
        if self.spectator or not self.has_focus:
            return Controls(name, keys=keys)
        # Until a level has been shown, the display places the pointer in some other picture.
        pointer = display.pointer if presenter is self._painted else None
        sticks = display.left_stick, display.right_stick
        return Controls(name, self.keys.held, pointer, *sticks, keys)

    def _send(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self._source.send(message)
