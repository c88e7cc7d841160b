"""The menu's page for voting."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

from tuxarena.app.session.sources import Source
from tuxarena.errors import TuxarenaError
from tuxarena.frontends.forms import Back, Button, Field, Page, Picker, TextBox
from tuxarena.protocol.messages import Error, ListMaps, MapList, Message, Vote
from tuxarena.scene import Label, theme

UNKNOWN_TO_THE_SERVER = "no message type 'maps'"
"""How release 0.1 refuses to list its maps."""


class VotePage(Page):
    """Offers the room's maps and game types. Until it has a list, a map's name can be typed."""

    title = "Vote"

    def __init__(self, source: Source) -> None:
        self._source = source
        self._maps: Sequence[str] | None = None
        self._gametypes: Sequence[str] = ()
        self._typed = ""
        self._player = ""

    def opened(self) -> "VotePage":
        self._source.send(ListMaps())
        return self

    def takes(self, news: Message) -> bool:
        """Whether this is the answer to its question, and so for nobody else."""
        if isinstance(news, MapList):
            self._maps, self._gametypes = news.maps, news.gametypes
            return True
        return isinstance(news, Error) and news.message.startswith(UNKNOWN_TO_THE_SERVER)

    def fields(self) -> Sequence[Field]:
        if self._maps == ():
            return [Label("There is no voting in this room.", colour=theme.DIM)]
        maps = self._listed(self._maps) if self._maps else self._by_name()
        return [*maps, *self._offered_types(), *self._kick()]

    def _listed(self, maps: Sequence[str]) -> list[Field]:
        playing = getattr(self._source.feed.level, "map", None)
        ballots = (self._ballot(PurePath(map).stem, Vote(map=map), map == playing) for map in maps)
        return [Label("For the next map", colour=theme.DIM), *ballots]

    def _offered_types(self) -> list[Field]:
        names, playing = self._gametypes, getattr(self._source.feed.level, "gametype", None)
        ballots = (self._ballot(name, Vote(gametype=name), name == playing) for name in names)
        return [Label(""), Label("For a game type", colour=theme.DIM), *ballots] if names else []

    def _ballot(self, text: str, vote: Vote, is_playing: bool) -> Button:
        return Button(text, partial(self._cast, vote), "playing" if is_playing else "")

    def _by_name(self) -> list[Field]:
        return [
            TextBox("Next map", self._typed, lambda name: setattr(self, "_typed", name)),
            Button("Vote for this map", self._vote_as_typed),
            Label("If the room has no such map, it suggests others.", colour=theme.DIM),
        ]

    def _kick(self) -> list[Field]:
        feed = self._source.feed
        others = sorted(s.name for s in feed.scores if feed.welcome and s.id != feed.welcome.you)
        if not others:
            return []
        player = self._player if self._player in others else others[0]
        return [
            Label(""),
            Picker("Player", others, player, lambda name: setattr(self, "_player", name)),
            Button("Vote to remove this player", lambda: self._cast(Vote(kick=player))),
        ]

    def _vote_as_typed(self) -> Back:
        if not self._typed.strip():
            raise TuxarenaError("type the name of a map first")
        return self._cast(Vote(map=self._typed.strip()))

    def _cast(self, vote: Vote) -> Back:
        self._source.send(vote)
        return Back()
