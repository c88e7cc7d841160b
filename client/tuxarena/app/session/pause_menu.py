"""The menu over a game."""

from collections.abc import Callable, Sequence

from tuxarena.app.session.round_buttons import round_buttons
from tuxarena.app.session.sources import Source
from tuxarena.errors import TuxarenaError
from tuxarena.frontends.forms import Back, Button, Field, Page, Picker, TextBox
from tuxarena.protocol.messages import Vote
from tuxarena.scene import Label, theme


class PausePage(Page):
    title = "Menu"

    def __init__(
        self, source: Source, options: Callable[[], Page], show_help: Callable[[], None]
    ) -> None:
        self.leaving = False
        self._source, self._options, self._show_help = source, options, show_help

    def fields(self) -> Sequence[Field]:
        source, welcome = self._source, self._source.feed.welcome
        plays = welcome and not welcome.spectator
        voting = [Button("Vote", lambda: VotePage(source))] if plays else []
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


class VotePage(Page):
    title = "Vote"

    def __init__(self, source: Source) -> None:
        self._source = source
        self._map = ""
        self._player = ""

    def fields(self) -> Sequence[Field]:
        feed = self._source.feed
        others = sorted(s.name for s in feed.scores if feed.welcome and s.id != feed.welcome.you)
        fields: list[Field] = [
            TextBox("Next map", self._map, lambda name: setattr(self, "_map", name)),
            Button("Vote for this map", self._vote_for_map),
            Label("A name that the room does not know gets some that it does.", colour=theme.DIM),
        ]
        if others:
            player = self._player if self._player in others else others[0]
            fields += (
                Picker("Player", others, player, lambda name: setattr(self, "_player", name)),
                Button("Vote to remove this player", lambda: self._cast(Vote(kick=player))),
            )
        return fields

    def _vote_for_map(self) -> Back:
        if not self._map.strip():
            raise TuxarenaError("type the name of a map first")
        return self._cast(Vote(map=self._map.strip()))

    def _cast(self, vote: Vote) -> Back:
        self._source.send(vote)
        return Back()
