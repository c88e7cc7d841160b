"""Many matches at once, each in one of a few processes that last for the whole run."""

import os
import pickle
import random
import sys
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tuxarena.bots.loading import BotSpec
from tuxarena.bots.program import (
    Answer,
    Parent,
    Program,
    ProgramError,
    labelled_log,
    python_command,
)
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.game import MatchOptions, play_in_worker
from tuxarena.lockstep.reports import MatchReport
from tuxarena.text import counted, printable

KEPT_CHARACTERS = 16_000
"""Of the start of a bot's log in one game, and as many of its end."""
LONGEST_OUTCOME = 2**28


@dataclass(frozen=True, slots=True)
class Job:
    options: MatchOptions
    bots: Sequence[BotSpec]
    seed: int
    record: Path | None = None
    label: str | None = None
    """With this, what the bots print goes to standard error under it, and is not kept."""


class Played(NamedTuple):
    report: MatchReport
    logs: tuple[str, ...]
    """What each bot printed."""


class KeptLog:
    """The first lines and the last, however many there are."""

    def __init__(self) -> None:
        self._first: list[str] = []
        self._last: deque[str] = deque()
        self._first_size = self._last_size = self._dropped = 0

    def __call__(self, line: str) -> None:
        line = printable(line.expandtabs()) + "\n"
        if self._first_size < KEPT_CHARACTERS:
            self._first.append(line)
            self._first_size += len(line)
            return
        self._last.append(line)
        self._last_size += len(line)
        while self._last_size > KEPT_CHARACTERS:
            self._last_size -= len(self._last.popleft())
            self._dropped += 1

    def __str__(self) -> str:
        gap = f"[{counted(self._dropped, 'line')} left out]\n" if self._dropped else ""
        return "".join((*self._first, gap, *self._last))


def play_jobs(jobs: Sequence[Job], at_once: int | None = None) -> Generator[tuple[int, Played]]:
    """Each job's place and outcome, as it ends. Closing the generator ends every process."""
    waiting = deque(enumerate(jobs))
    running: dict[Future[Answer], tuple[int, Program]] = {}

    def hand_out(worker: Program) -> None:
        if waiting:
            place, job = waiting.popleft()
            running[worker.ask(b64encode(pickle.dumps(job)) + b"\n")] = place, worker

    with ExitStack() as stack:
        for _ in range(min(at_once or _cores(), len(jobs))):
            command = python_command("tuxarena.lockstep.worker")
            worker = Program(command, _pass_on, longest_answer=LONGEST_OUTCOME)
            stack.push(lambda failed, *_, w=worker: w.close(0) if failed else w.close())
            hand_out(worker)
        while running:
            for answer in wait(running, return_when=FIRST_COMPLETED).done:
                place, worker = running.pop(answer)
                played = _outcome(answer)
                hand_out(worker)
                yield place, played


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _pass_on(line: str) -> None:
    print(printable(line), file=sys.stderr)


def _outcome(answer: Future[Answer]) -> Played:
    try:
        outcome: Played | str = pickle.loads(b64decode(answer.result().line))
    except ProgramError as error:
        raise TuxarenaError(
            "a game's process ended abruptly; if a bot did that, --step-limit gives each its own"
        ) from error
    if isinstance(outcome, str):
        raise TuxarenaError(outcome)
    return outcome


def _play(job: Job) -> Played:
    kept = [KeptLog() for _ in job.bots]
    shown = [labelled_log(f"{job.label}, {bot.name}") for bot in job.bots]
    logs = shown if job.label else kept
    random.seed(job.seed)  # A bot in this process may draw from it.
    report = play_in_worker(job.options, job.bots, job.seed, job.record, logs)
    return Played(report, tuple(map(str, kept)))


def serve() -> None:
    """A worker's own process."""
    parent = Parent()
    for question in parent.questions():
        outcome: Played | str
        try:
            outcome = _play(pickle.loads(b64decode(question)))
        except (TuxarenaError, OSError) as error:
            outcome = str(error)
        parent.answer(b64encode(pickle.dumps(outcome)))
