"""One stay in a room: joins a source of messages to a game's frontend and to a display."""

from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tuxarena.app.menus.menu import CANCEL, Menu, edited
from tuxarena.app.menus.settings_page import OptionsPage
from tuxarena.app.session.input_controller import Pilot
from tuxarena.app.session.level_loader import Stage
from tuxarena.app.session.message_log import Bulletin
from tuxarena.app.session.pause_menu import PausePage
from tuxarena.app.session.scoreboard import result_panel, scores_panel
from tuxarena.app.session.sources import Source
from tuxarena.app.settings import SWITCHES, Settings
from tuxarena.app.waiting import Pace
from tuxarena.errors import TuxarenaError
from tuxarena.frontends.interface import frontend_of
from tuxarena.protocol.messages import LONGEST_CHAT, Error, LevelStart, Notice, Result, Say, Welcome
from tuxarena.scene import Panel, Scene
from tuxarena.scene.display import Clicked, Display, Event, KeyDown, KeyUp, LostFocus


class Session:
    def __init__(self, source: Source, display: Display, settings: Settings) -> None:
        assert source.feed.welcome
        self._frames_played = 0
        self._source, self._display, self._settings = source, display, settings
        self._welcome: Welcome = source.feed.welcome
        self._stage = Stage(source, frontend_of(self._welcome.game))
        self._pilot = Pilot(source, self._welcome, display, settings)
        self._bulletin = Bulletin(frontend_of(self._welcome.game).chatter)
        options = partial(OptionsPage, settings, display, [self._welcome.game])
        self._pause = PausePage(source, options, lambda: self._toggle("help"))
        self._menu: Menu | None = None
        self._typed: str | None = None
        self._overlay: str | None = None
        self._now = 0.0
        for text in filter(None, (source.invitation, self._pilot.first_steps())):
            self._bulletin.hear(Notice(text, "server"))

    async def run(self, most_frames: int | None = None) -> None:
        """Until the player leaves. Raises a TuxarenaError if the source ends, or DisplayClosed."""
        pace = Pace()
        try:
            while not self._pause.leaving and self._frames_played != most_frames:
                self._step()
                seconds = await pace.next_frame()
                # What is said at the start of a level waits until the level can be seen.
                self._bulletin.age(seconds if self._stage.play else 0)
        finally:
            self._stage.close()

    def _step(self) -> None:
        self._now = self._source.advance()
        self._take_news()
        self._stage.update(self._now)
        for event in self._display.events():
            self._handle(event)
            self._pilot.attentive = self._menu is None and self._typed is None
        if play := self._stage.play:
            self._pilot.tick(play, self._now)
        if self._display.ready:
            self._settings.apply_to(self._display)
            scene = self._pilot.paint(play, self._now) if play else self._stage.waiting_scene()
            self._display.show(self._dressed(scene))
            self._frames_played += play is not None

    def _take_news(self) -> None:
        for news in self._source.feed.take_news():
            if isinstance(news, Welcome):
                if news.game != self._welcome.game:
                    raise TuxarenaError("the room now holds another game; join it again")
                self._welcome = news
                if self._pilot.spectator:
                    self._pilot.spectator.take_seat()
            elif isinstance(news, Result):
                self._overlay = "scores"
            elif isinstance(news, LevelStart):
                if self._bulletin.result:
                    self._overlay = None
                if self._pilot.spectator:
                    self._pilot.spectator.begin_level()
            self._bulletin.hear(news)
            self._stage.hear(news)

    # Keys

    def _handle(self, event: Event) -> None:
        pilot = self._pilot
        match event:
            case LostFocus():
                self._release_all()
            case _ if self._menu:
                if self._menu.handle(event):
                    self._menu = None
                    self._source.suspend(False)
                    pilot.bind()
            case _ if self._typed is not None:
                self._type(self._typed, event)
            case KeyDown(key) if self._overlay and key in CANCEL:
                self._overlay = None
            case KeyDown(key) if action := pilot.keys.press(key):
                pilot.press(action, self._stage.play, self._now)
            case KeyDown(key) if action := pilot.common.action_of(key):
                self._do(action)
            case Clicked(action):
                pilot.press(action, self._stage.play, self._now)
            case KeyUp(key):
                self._release(key)

    def _release(self, key: str) -> None:
        self._pilot.keys.release(key)
        if self._pilot.common.action_of(key) == "scores":
            self._stop_peeking()

    def _release_all(self) -> None:
        self._pilot.keys.release_all()
        self._stop_peeking()

    def _stop_peeking(self) -> None:
        if (
            self._overlay == "scores"
            and self._display.reports_release
            and not self._bulletin.result
        ):
            self._overlay = None

    def _type(self, text: str, event: Event) -> None:
        self._typed = edited(text, event, LONGEST_CHAT)
        if event == KeyDown("enter") and text.strip():
            self._source.send(Say(text.strip()))
        if event in (KeyDown("enter"), KeyDown("escape")):
            self._typed = None

    def _do(self, action: str) -> None:
        try:
            match action:
                case "menu":
                    self._release_all()
                    self._menu = Menu(self._pause, "centre")
                    self._source.suspend(True)
                case "chat" if self._source.live:
                    self._release_all()
                    self._typed = ""
                case "help" | "scores":
                    self._toggle(action)
                case "screenshot":
                    self._save_screenshot()
                case _ if action in SWITCHES:
                    self._settings.flip(action)
        except (TuxarenaError, OSError) as error:
            self._bulletin.hear(Error("", str(error)))

    def _toggle(self, overlay: str) -> None:
        self._overlay = None if self._overlay == overlay else overlay

    def _save_screenshot(self) -> None:
        moment = f"{datetime.now():%Y%m%d-%H%M%S-%f}"[:-3]
        path = self._display.save_screenshot(Path(f"tuxarena-{moment}"))
        self._bulletin.hear(Notice(f"Saved {path}", "server"))

    # The picture

    def _dressed(self, scene: Scene) -> Scene:
        """With all that is the same in every game."""
        state = self._source.feed.state()
        banner = self._source.banner() or ("Paused" if state and state.paused else scene.banner)
        covering = self._covering_panel()
        return replace(
            scene,
            panels=[*scene.panels, covering] if covering else scene.panels,
            minimap=scene.minimap if self._settings.chosen.minimap else None,
            banner="" if covering else banner,
            crosshair=scene.crosshair and self._pilot.attentive,
            sounds=[
                *scene.sounds,
                *self._bulletin.take_sounds(),
                *(self._menu.take_sounds() if self._menu else ()),
            ],
            remarks=self._bulletin.remarks(with_old_chat=self._typed is not None),
            footnote=self._footnote(),
            prompt=self._typed,
        )

    def _covering_panel(self) -> Panel | None:
        if self._menu:
            return self._menu.panel()
        if self._overlay == "help":
            return self._pilot.help_panel()
        if self._overlay == "scores" and self._bulletin.result:
            return result_panel(self._bulletin.result, self._welcome.you)
        if self._overlay == "scores":
            return scores_panel(self._source.feed.scores, self._welcome.you)
        return None

    def _footnote(self) -> str:
        spectator = self._pilot.spectator
        caption = spectator.caption(self._source.feed) if spectator else ""
        keys = self._pilot.common.keys["help"]
        # A terminal often keeps the function keys for itself.
        hint = f"{keys[-1 if self._display.screen.coarse else 0].upper()} help" if keys else ""
        return "   ".join(filter(None, (caption, self._source.footnote(), hint)))
