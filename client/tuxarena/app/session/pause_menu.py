"""The menu over a game."""

from collections.abc import Callable, Sequence

from tuxarena.app.session.round_buttons import round_buttons
from tuxarena.app.session.sources import Source
from tuxarena.app.session.vote_page import VotePage
from tuxarena.frontends.forms import Back, Button, Field, Page
from tuxarena.scene import Label, theme


class PausePage(Page):
    title = "Menu"

    def __init__(
        self, source: Source, options: Callable[[], Page], show_help: Callable[[], None]
    ) -> None:
        self.leaving = False
        self.voting = VotePage(source)
        self._source, self._options, self._show_help = source, options, show_help

    def fields(self) -> Sequence[Field]:
        source, welcome = self._source, self._source.feed.welcome
        plays = welcome and not welcome.spectator
        voting = [Button("Vote", self.voting.opened)] if plays else []
        invitation = [Label(source.invitation, colour=theme.DIM)] if source.invitation else []
        return [
            Button("Carry on", Back),
            *round_buttons(source),
            Button("Help", self._help),
            Button("Settings", self._options),
            *voting,
            Button("Leave", self._leave),
            *invitation,
        ]

    def _help(self) -> Back:
        self._show_help()
        return Back()

    def _leave(self) -> Back:
        self.leaving = True
        return Back()
