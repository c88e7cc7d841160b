"""One stay in a room: joins a source of messages to a game's frontend and to a display."""

from functools import partial

from msgspec.structs import replace

from tuxarena.app.menus.menu import CANCEL, Menu, edited
from tuxarena.app.menus.settings_page import SettingsPage
from tuxarena.app.session.input_controller import InputController
from tuxarena.app.session.level_loader import LevelLoader
from tuxarena.app.session.message_log import MessageLog
from tuxarena.app.session.pause_menu import PausePage
from tuxarena.app.session.scoreboard import result_panel, scores_panel
from tuxarena.app.session.sources import Source
from tuxarena.app.settings import UserSettings
from tuxarena.app.shortcuts import SHORTCUTS, function_key_action, run_shortcut
from tuxarena.app.waiting import FrameLimiter
from tuxarena.errors import TuxarenaError
from tuxarena.frontends.forms import Page
from tuxarena.frontends.interface import frontend_of
from tuxarena.protocol.messages import LONGEST_CHAT, Error, LevelStart, Notice, Result, Say, Welcome
from tuxarena.scene import Panel, Scene
from tuxarena.scene.display import Clicked, Display, Event, KeyDown, KeyUp, LayoutChanged, LostFocus


class Session:
    """The frame loop in a room: takes the news, passes the keys on, and shows a scene."""

    def __init__(self, source: Source, display: Display, settings: UserSettings) -> None:
        assert source.feed.welcome
        self._frames_played = 0
        self._source, self._display, self._settings = source, display, settings
        self._welcome: Welcome = source.feed.welcome
        self._loader = LevelLoader(source, frontend_of(self._welcome.game))
        self._input = InputController(source, self._welcome, display, settings)
        self._log = MessageLog(frontend_of(self._welcome.game).chat_side)
        options = partial(SettingsPage, settings, display, [self._welcome.game])
        self._pause = PausePage(source, options, lambda: self._toggle("help"))
        self._menu: Menu | None = None
        self._typed: str | None = None
        self._overlay: str | None = None
        self._now = 0.0
        for text in filter(None, (source.invitation, self._input.basic_help())):
            self._log.on_message(Notice(text, "server"))

    async def run(self, most_frames: int | None = None) -> None:
        """Until the player leaves. Raises a TuxarenaError if the source ends, or DisplayClosed."""
        limiter = FrameLimiter()
        try:
            while not self._pause.leaving and self._frames_played != most_frames:
                self._step()
                seconds = await limiter.next_frame()
                # What is said at the start of a level waits until the level can be seen.
                self._log.age(seconds if self._loader.presenter else 0)
        finally:
            self._loader.close()

    def _step(self) -> None:
        self._now = self._source.advance()
        self._take_news()
        if self._source.reconnecting and self._overlay == "scores":
            self._overlay = None  # It would hide the banner.
        self._loader.update(self._now)
        for event in self._display.events():
            self._handle(event)
            self._input.has_focus = self._menu is None and self._typed is None
        if presenter := self._loader.presenter:
            self._input.tick(presenter, self._now)
        if self._display.ready:
            self._settings.apply_to(self._display)
            scene = presenter and self._input.paint(presenter, self._now)
            self._display.show(self._with_overlays(scene or self._loader.waiting_scene()))
            self._frames_played += presenter is not None

    def _take_news(self) -> None:
        for news in self._source.feed.take_news():
            if self._pause.takes(news):
                continue
            if isinstance(news, Welcome):
                if news.game != self._welcome.game:
                    raise TuxarenaError("the room now holds another game; join it again")
                self._welcome = news
                self._input.take_seat(news)
            elif isinstance(news, Result):
                self._overlay = "scores"
            elif isinstance(news, LevelStart):
                if self._log.result:
                    self._overlay = None
                if self._input.spectator:
                    self._input.spectator.begin_level()
            self._log.on_message(news)
            self._loader.on_message(news)

    # Keys

    def _handle(self, event: Event) -> None:
        action = function_key_action(event, self._settings)
        match event:
            case LayoutChanged():
                self._input.bind()
            case LostFocus():
                self._release_all()
            case _ if action in SHORTCUTS and not self._input.has_focus:
                self._do(action)
            case _ if self._menu and action in ("menu", "help"):
                self._close_menu()
                self._overlay = "help" if action == "help" else self._overlay
            case _ if self._menu:
                if self._menu.handle(event):
                    self._close_menu()
            case _ if self._typed is not None:
                self._type(self._typed, event)
            case _:
                self._play(event)

    def _play(self, event: Event) -> None:
        controller = self._input
        match event:
            case KeyDown(key) if self._overlay and key in CANCEL:
                self._overlay = None
            case KeyDown(key) if action := controller.keys.press(key):
                controller.press(action, self._loader.presenter, self._now)
            case KeyDown(key) if action := controller.common.action_of(key):
                self._do(action)
            case Clicked(action):
                controller.press(action, self._loader.presenter, self._now)
            case KeyUp(key):
                self._release(key)

    def _release(self, key: str) -> None:
        self._input.keys.release(key)
        if self._input.common.action_of(key) == "scores":
            self._hide_scores()

    def _release_all(self) -> None:
        self._input.keys.release_all()
        self._hide_scores()

    def _hide_scores(self) -> None:
        if self._overlay == "scores" and self._display.reports_release and not self._log.result:
            self._overlay = None

    def _type(self, text: str, event: Event) -> None:
        self._typed = edited(text, event, LONGEST_CHAT)
        if event == KeyDown("enter") and self._pause.device.is_asked_for(text):
            self._open_menu(self._pause.device.opened())
        elif event == KeyDown("enter") and text.strip():
            self._source.send(Say(text.strip()))
        if event in (KeyDown("enter"), KeyDown("escape")):
            self._typed = None

    def _do(self, action: str) -> None:
        try:
            match action:
                case "menu":
                    self._open_menu()
                case "chat" if self._source.live:
                    self._release_all()
                    self._typed = ""
                case "team-chat" if self._source.live and self._source.feed.teams:
                    self._release_all()
                    self._typed = "/t "
                case "help" | "scores":
                    self._toggle(action)
                case _ if action in SHORTCUTS:
                    if said := run_shortcut(action, self._display, self._settings):
                        self._log.on_message(Notice(said, "server"))
        except TuxarenaError as error:
            self._log.on_message(Error("", str(error)))

    def _open_menu(self, page: Page | None = None) -> None:
        self._release_all()
        self._menu = Menu(self._pause, "centre")
        if page:
            self._menu.open(page)
        self._source.suspend(True)

    def _close_menu(self) -> None:
        self._menu = None
        self._source.suspend(False)
        self._input.bind()

    def _toggle(self, overlay: str) -> None:
        self._overlay = None if self._overlay == overlay else overlay

    # The picture

    def _with_overlays(self, scene: Scene) -> Scene:
        """With all that is the same in every game."""
        state = self._source.feed.state()
        banner = self._source.banner() or ("Paused" if state and state.paused else scene.banner)
        self._log.withdraw((scene.banner, *scene.headlines))
        covering = self._covering_panel()
        return replace(
            scene,
            things=[*scene.things, *drawn] if (drawn := self._source.overlay()) else scene.things,
            panels=[*scene.panels, covering] if covering else scene.panels,
            minimap=scene.minimap if self._settings.chosen.minimap else None,
            banner="" if covering else banner,
            crosshair=scene.crosshair and self._input.has_focus,
            sounds=[
                *scene.sounds,
                *self._log.take_sounds(),
                *(self._menu.take_sounds() if self._menu else ()),
            ],
            remarks=self._log.remarks(with_old_chat=self._typed is not None),
            footnote=self._footnote(),
            prompt=self._typed,
        )

    def _covering_panel(self) -> Panel | None:
        if self._menu:
            return self._menu.panel()
        if self._overlay == "help":
            return self._input.help_panel()
        if self._overlay == "scores" and self._log.result:
            return result_panel(
                self._log.result, self._welcome.you, can_vote=not self._welcome.spectator
            )
        if self._overlay == "scores":
            feed = self._source.feed
            return scores_panel(feed.scores, feed.teams, self._welcome.you)
        return None

    def _footnote(self) -> str:
        if self._source.reconnecting:
            menu = next(iter(self._input.common.keys["menu"]), "the menu key")
            return f"To stop waiting, press {menu.capitalize()} and choose Leave"
        spectator = self._input.spectator
        caption = spectator.caption(self._source.feed) if spectator else ""
        keys = self._input.common.keys["help"]
        # A terminal often keeps the function keys for itself.
        hint = f"{keys[-1 if self._display.screen.coarse else 0].upper()} help" if keys else ""
        return "   ".join(filter(None, (caption, self._source.footnote(), hint)))
