"""A tournament's games: those that are kept from before, and those that are still to be played."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

from tuxarena.games.interface import ruleset_of
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.lockstep.series import ScheduledMatch, Standing, standings
from tuxarena.lockstep.workers import play_jobs
from tuxarena.tournament.entries import Entry
from tuxarena.tournament.store import GameStore, KeptGame

KEY_DIGITS = 20
LONGEST_FILE_NAME = 60


@dataclass(frozen=True, slots=True)
class Game:
    key: str
    """Changes with anything that could change how it goes."""
    scheduled: ScheduledMatch
    kept: KeptGame


class Tournament:
    """The seats of `schedule` are places in `entries`."""

    def __init__(
        self,
        options: MatchOptions,
        entries: Sequence[Entry],
        schedule: Sequence[ScheduledMatch],
        store: GameStore,
    ) -> None:
        self.options, self.entries, self.store = options, entries, store
        self._schedule = {self._key(scheduled): scheduled for scheduled in schedule}
        self._kept = {key: kept for key in self._schedule if (kept := store.find(key))}

    @property
    def unplayed(self) -> int:
        return len(self._schedule) - len(self._kept)

    def games(self) -> list[Game]:
        """Those that have been played, in the schedule's order."""
        kept = self._kept
        return [Game(key, each, kept[key]) for key, each in self._schedule.items() if key in kept]

    def play(self, progress: Callable[[int], None], at_once: int | None) -> None:
        """The games that are left. Each is kept as it ends."""
        bots = [entry.bot for entry in self.entries]
        keys = [key for key in self._schedule if key not in self._kept]
        jobs = [
            replace(self._schedule[key].job(self.options, bots), record=self.store.draft(key))
            for key in keys
        ]
        with closing(play_jobs(jobs, at_once)) as finished:
            for done, (place, played) in enumerate(finished, 1):
                self._kept[keys[place]] = self.store.keep(keys[place], played)
                progress(done)

    def standings(self) -> list[Standing]:
        """With the broken entries, which have no games."""
        games, bots = self.games(), [entry.bot for entry in self.entries]
        table = standings(bots, [g.scheduled for g in games], [g.kept.report for g in games])
        skipped = {entry.name for entry in self.entries if entry.status == "skipped"}
        return [standing for standing in table if standing.name not in skipped]

    def write_logs(self, folder: Path) -> None:
        """A file for each entry that has printed anything."""
        folder.mkdir(exist_ok=True)
        for old in folder.glob("*.log"):
            old.unlink()
        for place, entry in enumerate(self.entries):
            if log := "".join(self._log_of(place)):
                name = re.sub(r"[^\w .-]", "_", entry.name)[:LONGEST_FILE_NAME]
                with (folder / f"{name}.log").open("a", encoding="utf-8") as file:
                    file.write(log)

    def _log_of(self, place: int) -> Iterator[str]:
        if trial := self.entries[place].log:
            yield f"== Its trial\n{trial}"
        for number, game in enumerate(self.games(), 1):
            seats = game.scheduled.seats
            for bot, log in zip(seats, game.kept.logs, strict=True):
                if bot == place and log:
                    names = " against ".join(self.entries[each].name for each in seats[:2])
                    yield f"== Game {number}: {names}, seed {game.scheduled.seed}\n{log}"

    def _key(self, scheduled: ScheduledMatch) -> str:
        seated = [self.entries[bot] for bot in scheduled.seats]
        players = [(entry.name, entry.fingerprint) for entry in seated]
        facts = _conditions(scheduled.options(self.options)), scheduled.seed, players
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:KEY_DIGITS]


@cache
def _conditions(options: MatchOptions) -> tuple[object, ...]:
    """The files count by their contents, so that the folder can move."""
    levels = options.level_cache()
    level = levels.first
    rules = version("tuxarena"), ruleset_of(level.game).version, levels.gametype
    limits = options.ticks, options.frag_limit, options.time_limit, options.limits
    return *rules, level.pack.sha256, level.map, level.mode, *limits


def has_two_teams(options: MatchOptions) -> bool:
    """Whether those who join are put on two teams by turns."""
    levels = options.level_cache()
    with closing(LocalMatch(levels, options.setup(0, levels))) as local:
        players = [local.join("bot").welcome.you for _ in range(4)]
        teams = {score.id: score.team for score in local.match.scores()}
    first, second, *rest = map(teams.get, players)
    return first != second and rest == [first, second]
