"""The menu over a game."""

from collections.abc import Callable, Sequence

from tuxarena.app.session.device_page import DevicePage
from tuxarena.app.session.round_buttons import round_buttons
from tuxarena.app.session.sources import Source
from tuxarena.app.session.standings_page import StandingsPage
from tuxarena.app.session.vote_page import VotePage
from tuxarena.frontends.forms import Back, Button, Field, Page
from tuxarena.protocol.messages import Message
from tuxarena.scene import Label, theme


class PausePage(Page):
    title = "Menu"

    def __init__(
        self, source: Source, options: Callable[[], Page], show_help: Callable[[], None]
    ) -> None:
        self.leaving = False
        self.device = DevicePage(source)
        self._voting, self._standings = VotePage(source), StandingsPage(source)
        self._source, self._options, self._show_help = source, options, show_help

    def takes(self, news: Message) -> bool:
        """Whether this is the answer to one of its pages, and so for nobody else."""
        return any(page.takes(news) for page in (self._voting, self._standings, self.device))

    def fields(self) -> Sequence[Field]:
        source, welcome = self._source, self._source.feed.welcome
        plays = welcome and not welcome.spectator
        voting = [Button("Vote", self._voting.opened)] if plays else []
        standings = [Button(self._standings.title, self._standings.opened)] if source.live else []
        device = [Button(self.device.title, self.device.opened)] if source.remembers_player else []
        invitation = [Label(source.invitation, colour=theme.DIM)] if source.invitation else []
        return [
            Button("Resume", Back),
            *round_buttons(source),
            Button("Help", self._help),
            Button("Settings", self._options),
            *voting,
            *standings,
            *device,
            Button("Leave", self._leave),
            *invitation,
        ]

    def _help(self) -> Back:
        self._show_help()
        return Back()

    def _leave(self) -> Back:
        self.leaving = True
        return Back()
