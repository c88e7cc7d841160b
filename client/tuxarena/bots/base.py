"""What the bots of every game have in common.

Each `bots.<game>` has `Bot`, a subclass that sets `game`, and `BUILT_IN`, its bot classes by name:
`random` first, and the best last. `DEFAULT` names the one that plays where none is named.
"""

from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from tuxarena.bots.drawing import spot_of
from tuxarena.protocol.drawings import DEFAULT_COLOUR
from tuxarena.protocol.messages import Kill, LevelStart, Message, Result, Say

ViewT = TypeVar("ViewT")
Decision = Message | Iterable[Message] | None


class BaseBot(Generic[ViewT]):
    """A player that is a program. It is built with no arguments, once for each match."""

    game: ClassVar[str]
    character: ClassVar[str | None] = None
    ticks_per_act: ClassVar[int] = 1
    """With more, the keys are held in between, and a match need not work out those views."""

    @cached_property
    def rng(self) -> Random:
        """Take every random choice from here, and a seeded match repeats exactly."""
        return Random()

    @cached_property
    def _unsent(self) -> list[Message]:
        return []

    @cached_property
    def _shapes_to_draw(self) -> list[dict[str, object]]:
        return []

    def act(self, view: ViewT) -> Decision:
        """Decide what to do about the newest view. Keys that it does not press are released."""
        raise NotImplementedError(f"{type(self).__name__} needs a method act(self, view)")

    def say(self, text: str) -> None:
        """Send a line of chat."""
        self._unsent.append(Say(text))

    def draw_line(self, start: Any, end: Any, colour: str = DEFAULT_COLOUR) -> None:
        """Between two places, in replays. Like every shape, it stays until the next `act`."""
        ends = {"start": spot_of(start), "end": spot_of(end)}
        self._shapes_to_draw.append({"type": "line", **ends, "colour": colour})

    def draw_circle(self, at: Any, radius: float, colour: str = DEFAULT_COLOUR) -> None:
        size = {"at": spot_of(at), "radius": float(radius)}
        self._shapes_to_draw.append({"type": "circle", **size, "colour": colour})

    def draw_text(self, at: Any, text: object, colour: str = DEFAULT_COLOUR) -> None:
        self._shapes_to_draw.append(
            {"type": "text", "at": spot_of(at), "text": text, "colour": colour}
        )

    def on_level(self, level: LevelStart) -> None:
        """A level has begun, or the bot has joined one."""

    def on_notice(self, text: str) -> None:
        """The map, the objective or the server said something."""

    def on_chat(self, name: str, text: str) -> None:
        """Somebody, perhaps this bot, said something."""

    def on_kill(self, kill: Kill) -> None:
        """A player, perhaps this bot, killed or was killed."""

    def on_death(self, kill: Kill) -> None:
        """This bot was killed."""

    def on_result(self, result: Result) -> None:
        """The game is decided."""

    def on_refusal(self, reason: str) -> None:
        """The server refused one of this bot's messages."""
