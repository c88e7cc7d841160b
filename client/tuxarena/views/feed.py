"""One member's messages, turned into news and a view. A socket, a match or a recording feeds it."""

from collections.abc import Callable
from typing import Any

from tuxarena.catalog import part
from tuxarena.protocol.codec import decode_from_server, type_of
from tuxarena.protocol.messages import LevelStart, Message, Score, Scores, State, TeamScore, Welcome

MakeView = Callable[[Any], Any]
"""From a game's `state` to its view. Each `views.<game>` has a `viewer(feed)` that returns one."""


class Feed:
    """Decodes a server's messages. It keeps all the news, and of the frames only the newest."""

    def __init__(self) -> None:
        self.welcome: Welcome | None = None
        self.level: LevelStart | None = None
        self.scores: tuple[Score, ...] = ()
        self.teams: tuple[TeamScore, ...] = ()
        self.frames_received = 0
        self.listener: Callable[[str, bytes], None] | None = None
        """Is given each message that `receive` takes, as it came, after its type."""
        self._news: list[Message] = []
        self._frame: bytes | None = None
        self._state: State | None = None
        self._view: Any = None
        self._make_view: MakeView | None = None

    @property
    def game(self) -> str | None:
        return self.welcome.game if self.welcome else None

    def receive(self, data: bytes) -> Message | None:
        """Take one message, and return it unless it is a frame. Raises ProtocolError."""
        kind = type_of(data)
        if self.listener:
            self.listener(kind, data)
        if kind == "state":
            self.receive_frame(data)
            return None
        message = decode_from_server(data, self.game, kind)
        if isinstance(message, Welcome):
            self.welcome = message
        elif isinstance(message, LevelStart):
            self.level = message
            self._frame = self._state = self._view = self._make_view = None
        elif isinstance(message, Scores):
            self.scores, self.teams = message.scores, message.teams
        if message is not None:
            self._news.append(message)
        return message

    def receive_frame(self, frame: bytes | State) -> None:
        """Take a message that is known to be a `state`, whether decoded or not."""
        if isinstance(frame, bytes):
            self._frame, self._state = frame, None
        else:
            self._frame, self._state = None, frame
        self._view = None
        self.frames_received += 1

    def take_news(self) -> list[Message]:
        """All but the frames, in order, since the last call."""
        news, self._news = self._news, []
        return news

    def state(self) -> State | None:
        """The newest frame of this level, decoded only when somebody asks."""
        if self._state is None and self._frame is not None and self.level is not None:
            state = decode_from_server(self._frame, self.game, "state")
            assert isinstance(state, State)
            self._state = state
        return self._state

    def view(self) -> Any:
        """The newest frame as the game's view, or None before the level's first."""
        if self._view is None and self.welcome and (state := self.state()):
            if self._make_view is None:
                self._make_view = part("views", self.welcome.game, "viewer")(self)
            self._view = self._make_view(state)
        return self._view
