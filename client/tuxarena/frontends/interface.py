"""What the client needs of a game.

Chat, notices, kills, scores, results, help, the pause menu and a spectator's controls are the same
in every game, and are not a frontend's concern.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pygame import Surface

from tuxarena.catalog import part
from tuxarena.formats.levels import Level
from tuxarena.frontends.forms import Button
from tuxarena.protocol.messages import Message
from tuxarena.scene import Point, Scene, Screen
from tuxarena.scene.things import Thing
from tuxarena.views.feed import Feed

Bindings = Mapping[str, Sequence[str]]
"""The keys of each action."""


@dataclass(frozen=True, slots=True)
class Latch:
    """What a press does to the held actions, in a terminal that cannot tell when a key is let go.

    Such a terminal repeats a key that is kept down, so `toggles` suits only keys that are tapped.
    """

    holds: tuple[str, ...] = ()
    releases: tuple[str, ...] = ()
    """Let go before `holds` are taken up."""
    toggles: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Scheme:
    """One way to play: the keys of each action.

    A key is a character in lower case, or one of `scene.key_names.KEY_NAMES`. A scheme's key wins
    over a common one, such as `enter` or `t` for chat and `tab` for scores.
    """

    name: str
    summary: str
    """A sentence for the help."""
    keys: Mapping[str, tuple[str, ...]]
    latches: Mapping[str, Latch] = field(default_factory=dict)
    """By action. A scheme that has any is for terminals that report no key release. There, an
    action without a latch is held for one tick."""
    essentials: tuple[str, ...] = ()
    """The actions whose lines of help a player is shown on joining."""


@dataclass(frozen=True, slots=True)
class Controls:
    """What the player is doing now. It is all idle while they type, or look at a menu."""

    scheme: str = ""
    held: frozenset[str] = frozenset()
    """Actions. However short a tap was, one tick sees it."""
    pointer: Point | None = None
    """In the world, as it was last drawn. None until the mouse moves, or once a stick does."""
    left_stick: Point = (0, 0)
    """Each part is from -1 to 1, and exactly 0 at rest."""
    right_stick: Point = (0, 0)
    keys: Bindings = field(default_factory=dict)
    """Those of each action, as the player has bound them. They are given even while idle."""


class Presenter(ABC):
    """Turns one level's frames into scenes, and the player's controls into messages.

    Each level has a new one, and so does each jump in a replay.
    Every `now` is in seconds on one clock, which a replay may slow, hurry or stop. For a spectator
    and in a replay, `press` and `tick` are never called and the controls are idle; the session
    moves the camera of a spectator who roams.
    """

    def on_message(self, news: Message, now: float) -> None:  # noqa: B027
        """Take any message of this level but a frame, even one that came while it loaded."""

    def observe(self, now: float) -> None:  # noqa: B027
        """The feed has a new frame. It has one before any of the calls below is made."""

    def press(self, action: str, controls: Controls, now: float) -> Sequence[Message]:
        """A key went down or a Choice was clicked. Gives the messages to send at once."""
        return ()

    def tick(self, controls: Controls, now: float) -> Sequence[Message]:
        """Called at the server's tick rate. Gives the messages to send."""
        return ()

    @abstractmethod
    def paint(self, screen: Screen, controls: Controls, now: float) -> Scene: ...


@dataclass(frozen=True, slots=True)
class Frontend:
    """How one game looks and is played. Each `frontends.<game>` has one, called FRONTEND."""

    actions: Mapping[str, str]
    """A few words of help for each action, in the order to list them. Actions in a row that have
    the same words share a line, as the four of "Move" do."""
    schemes: Sequence[Scheme]
    """The first that suits the display is the default."""
    presenter: Callable[[Feed, Level[Any]], Presenter]
    overview: Callable[[Level[Any]], Scene]
    """The whole map as it starts, with a camera whose span is the picture's size at scale 1."""
    menu: Callable[[], Sequence[Button]] = tuple
    """Its entries in the start menu."""
    characters: Callable[[Level[Any]], Mapping[str, Surface | None]] = lambda _: {}
    """Whom one can play in a level, each with a portrait."""
    overlays: Mapping[str, Callable[[Level[Any]], Sequence[Thing]]] = field(default_factory=dict)
    """What `render` can draw over the overview, by name."""
    chat_side: Literal["left", "right"] = "left"
    """Where chat and the server's notices go: the bottom left, or the top right."""


def frontend_of(game: str) -> Frontend:
    frontend: Frontend = part("frontends", game, "FRONTEND")
    return frontend
