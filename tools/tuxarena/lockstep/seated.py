"""A bot's place in a match, and the kind that runs in this process."""

import io
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import BinaryIO

from tuxarena.bots.loading import BotClass
from tuxarena.bots.program import Log
from tuxarena.bots.runner import BotRunner, Step
from tuxarena.lockstep.local_match import LocalMatch, LocalSeat
from tuxarena.lockstep.questions import Question, ask_all
from tuxarena.text import printable
from tuxarena.views.feed import Feed

LONGEST_REASON = 300


class Contestant(ABC):
    """Each tick has two halves, so that no bot sees what another has just done, or waits for it."""

    seat: LocalSeat

    def __init__(self, local: LocalMatch) -> None:
        self.failure: tuple[int, str] | None = None
        """The tick and the reason."""
        self._local = local
        self._due_tick = 0

    @property
    def failed(self) -> bool:
        return self.failure is not None

    @abstractmethod
    def ask(self) -> Question | None:
        """Look at the game, unless it holds its keys. A program gives what is to be put to it."""

    @abstractmethod
    def answer(self) -> None:
        """Send what it decides."""

    def play(self) -> None:
        play_tick([self])

    def close(self) -> None:  # noqa: B027
        """End whatever it has started."""

    @property
    def _is_due(self) -> bool:
        """Every bot hears of the result, whenever it comes."""
        match = self._local.match
        return match.tick >= self._due_tick or match.result is not None

    def _carry_out(self, step: Step) -> None:
        self._due_tick = step.due_tick
        for data in step.sent:
            self.seat.send(data)
        self._local.draw(self.seat, step.drawing)
        if step.failure and not self.failure:
            self._note_failure(self._local.match.tick, step.failure)

    def _note_failure(self, tick: int, reason: str) -> None:
        self.failure = tick, printable(reason[:LONGEST_REASON])


def play_tick(contestants: Sequence[Contestant]) -> None:
    if questions := [question for each in contestants if (question := each.ask())]:
        ask_all(questions)
    for contestant in contestants:
        contestant.answer()


class LocalBot(Contestant):
    """A bot in this process. With a `log`, that gets what it prints."""

    def __init__(self, local: LocalMatch, name: str, bot: BotClass, log: Log | None = None) -> None:
        super().__init__(local)
        self.seat = local.join(name, bot.character)
        self._runner = BotRunner(bot, self.seat.welcome, local.match.setup.seed)
        self._output = log and _LogStream(log)
        self._feed: Feed | None = None

    def ask(self) -> None:
        self._feed = self.seat.updated_feed() if self._is_due else None

    def answer(self) -> None:
        feed, runner = self._feed, self._runner
        if feed is None:
            return
        if self._output:
            with redirect_stdout(self._output), redirect_stderr(self._output):
                sent = runner.turn(feed.take_news(), feed.view())
        else:
            sent = runner.turn(feed.take_news(), feed.view())
        self._carry_out(Step(sent, runner.drawing, runner.due_tick, runner.failure))

    def close(self) -> None:
        if self._output:
            self._output.finish()


class _LogStream(io.StringIO):
    """Passes on each line once it is whole."""

    def __init__(self, log: Log) -> None:
        super().__init__()
        self._log, self._unfinished = log, ""

    def write(self, text: str) -> int:
        *lines, self._unfinished = (self._unfinished + text).split("\n")
        for line in lines:
            self._log(line)
        return len(text)

    def finish(self) -> None:
        if self._unfinished:
            self.write("\n")

    def fileno(self) -> int:
        """What a bot writes as bytes, here or to `buffer`, goes straight to standard error."""
        return 2

    @property
    def buffer(self) -> BinaryIO:
        return open(self.fileno(), "wb", 0, closefd=False)
