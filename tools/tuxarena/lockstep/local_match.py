"""A match with no sockets, whose players still get and send the messages of the protocol."""

from collections.abc import Callable
from typing import Any

from msgspec import convert

from tuxarena.errors import TuxarenaError
from tuxarena.formats.levels import Level, MapFile
from tuxarena.formats.playlist import Playlist, Wanted
from tuxarena.games.interface import GameTypeSpec
from tuxarena.matches.calls import MatchSetup
from tuxarena.matches.match import Match
from tuxarena.matches.recording import Recorder
from tuxarena.protocol.codec import ProtocolError, decode_from_client, dialect_of, encode
from tuxarena.protocol.drawings import Drawing
from tuxarena.protocol.messages import PROTOCOL, Error, Message, Welcome
from tuxarena.views.feed import Feed


class LevelCache:
    """A playlist whose levels are read once, however many matches play them."""

    def __init__(self, playlist: Playlist, gametype: GameTypeSpec | None = None) -> None:
        self.playlist = playlist
        self.gametype = gametype
        self.first = playlist.first()
        self._levels: dict[tuple[MapFile, str], Level[Any]] = {}

    def load(self, wanted: Wanted, current: Level[Any]) -> Level[Any]:
        key = (self.playlist.find(wanted, current), wanted.mode)
        if key not in self._levels:
            self._levels[key] = self.playlist.read(*key)
        return self._levels[key]


class LocalSeat:
    """One player's end of a local match. Use either `messages` or `updated_feed`."""

    def __init__(self, match: Match, name: str, character: str | None) -> None:
        member = match.join(name, character)
        rate = match.setup.settings.tick_rate
        self.welcome = Welcome(PROTOCOL, member.id, member.name, "", match.level.game, rate, "")
        self._match = match
        self._waiting = [encode(self.welcome)]
        self._feed = Feed()
        self._state_type = dialect_of(match.level.game).state

    def messages(self) -> list[bytes]:
        """What a socket would have brought since the last call, with only the newest frame."""
        messages = self._queued()
        if frame := self._match.frame(self.welcome.you):
            messages.append(frame)
        return messages

    def updated_feed(self) -> Feed:
        """This player's feed, brought up to date."""
        for data in self._queued():
            self._feed.receive(data)
        if (frame := self._match.frame_or_fields(self.welcome.you)) is not None:
            state = frame if isinstance(frame, bytes) else convert(frame, self._state_type)
            self._feed.receive_frame(state)
        return self._feed

    def send(self, message: Message | bytes) -> None:
        """Send a message, which is checked as a server would check it."""
        data = message if isinstance(message, bytes) else encode(message)
        try:
            self._match.receive(self.welcome.you, decode_from_client(data, self.welcome.game))
        except ProtocolError as error:
            self._waiting.append(encode(Error(error.code, str(error))))

    def _queued(self) -> list[bytes]:
        queued, self._waiting = self._waiting, []
        for message in self._match.collect(self.welcome.you):
            queued.append(message.data)
        return queued


class LocalMatch:
    """Advances only when told to, and loads each next level on the spot."""

    def __init__(
        self, cache: LevelCache, setup: MatchSetup, record: Callable[[bytes], object] | None = None
    ) -> None:
        self.match = Match(cache.first, setup)
        self.levels = [cache.first.map]
        """The maps played so far."""
        self._cache = cache
        self._recorder = None
        if record:
            self._recorder = Recorder(self.match, lambda block: record(b"".join(block.chunks())))

    def join(self, name: str, character: str | None = None) -> LocalSeat:
        return LocalSeat(self.match, name, character)

    def draw(self, seat: LocalSeat, drawing: Drawing) -> None:
        """Only a recording hears of it, so it cannot change the game."""
        if self._recorder:
            self._recorder.drew(seat.welcome.you, drawing)

    def step(self) -> None:
        match = self.match
        match.step()
        if match.wanted:
            try:
                match.load(self._cache.load(match.wanted, match.level))
            except TuxarenaError as error:
                match.fail_to_load(str(error))
        if match.levels_started > len(self.levels):
            self.levels.append(match.level.map)

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()
        self.match.close()
