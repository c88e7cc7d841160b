"""A tournament as a folder of pages and replays, for any static web host."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from tuxarena.errors import TuxarenaError
from tuxarena.games.interface import Settings
from tuxarena.host.web.browser import BrowserClient
from tuxarena.host.web.page import INDEX as VIEWER
from tuxarena.host.web.page import read_site
from tuxarena.lockstep.reports import MatchReport, Stats, listed
from tuxarena.lockstep.series import POINTS, Outcome, ScheduledMatch, outcomes, score_of
from tuxarena.replay.files import INDEX, ReplayFiles
from tuxarena.text import as_clock, as_sentence, counted, quoted
from tuxarena.tournament.entries import Entry
from tuxarena.tournament.round_robin import Game, Tournament
from tuxarena.tournament.store import write_whole

TEMPLATES = Path(__file__).with_name("templates")
MARKER = ".tuxarena-report"
"""Tells a folder whose files may be replaced."""
SEGMENT_SECONDS = 30
DIGEST_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    stats: Stats | None
    failure: str
    log: str


@dataclass(frozen=True, slots=True)
class Side:
    """One entry's part in a game."""

    entry: int
    name: str
    outcome: Outcome
    score: int
    seats: list[Seat]

    @property
    def failure(self) -> str:
        return next((seat.failure for seat in self.seats if seat.failure), "")


@dataclass(frozen=True, slots=True)
class Duel:
    """A game, as the pages show it."""

    number: int
    key: str
    seed: int
    report: MatchReport
    command: str
    sides: list[Side]


def claim_folder(folder: Path) -> None:
    """Raises a TuxarenaError if a report would replace somebody's files."""
    folder.mkdir(parents=True, exist_ok=True)
    if not is_report(folder) and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise TuxarenaError(f"{quoted(str(folder))} holds other files; name a new folder")
    (folder / MARKER).touch()


def is_report(folder: Path) -> bool:
    return folder.is_dir() and (folder / MARKER).exists()


def write_pages(
    folder: Path, tournament: Tournament, title: str, command_for: Callable[[ScheduledMatch], str]
) -> None:
    entries = tournament.entries
    duels = [
        _duel(number, game, entries, command_for(game.scheduled))
        for number, game in enumerate(tournament.games(), 1)
    ]
    played: dict[tuple[int, int], list[tuple[Duel, Side, Side]]] = {}
    for duel in duels:
        for own, rival in (duel.sides, duel.sides[::-1]):
            played.setdefault((own.entry, rival.entry), []).append((duel, own, rival))
    places = {entry.name: place for place, entry in enumerate(entries)}
    table = [(places[standing.name], standing) for standing in tournament.standings()]

    def taken(place: int, rival: int) -> float:
        return sum(POINTS[own.outcome] for _, own, _ in played.get((place, rival), ()))

    jinja = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(counted=counted, listed=listed, clock=_clock, sentence=as_sentence)
    jinja.globals.update(title=title, entries=entries, table=table, played=played, taken=taken)

    def write(path: str, template: str, **values: object) -> None:
        page = jinja.get_template(template).render(root="../" * path.count("/"), **values)
        write_whole(folder / path, page.encode(errors="backslashreplace"))

    for old in ("entries", "games"):
        shutil.rmtree(folder / old, ignore_errors=True)
    for duel in duels:
        write(f"games/{duel.number}.html", "game.html", duel=duel)
    for place, standing in table:
        write(f"entries/{place}.html", "entry.html", place=place, standing=standing)
    shutil.copyfile(TEMPLATES / "report.css", folder / "report.css")
    write("index.html", "index.html", duels=duels)


def write_replays(
    folder: Path, tournament: Tournament, browser: BrowserClient, progress: Callable[[int], None]
) -> None:
    """The viewer, each level's art once, and the games. What is there from before is reused."""
    site, games = read_site(browser), tournament.games()
    for name, file in site.files.items():
        path = "replay.html" if name == VIEWER else f"static/{site.version}/{name}"
        write_whole(folder / path, file.content)
    write_whole(folder / "icon.svg", site.files["icon.svg"].content)
    for part in ("static", "digests"):
        _keep_only(folder / part, [site.version])
    _keep_only(folder / "replays", [game.key for game in games])
    for done, game in enumerate(games, 1):
        recording = tournament.store.recording(game.key, game.kept)
        files = ReplayFiles(recording, SEGMENT_SECONDS, gzipped=True)
        for level in files.levels():
            digest = folder / "digests" / site.version / level.path
            if not digest.exists():
                write_whole(digest, browser.build("digest", level, DIGEST_SECONDS))
        replay = folder / "replays" / game.key
        if not (replay / INDEX).exists():
            for path in reversed(list(files)):  # The index goes last, and so vouches for the rest.
                write_whole(replay / path, files[path])
        progress(done)


def _keep_only(folder: Path, names: Sequence[str]) -> None:
    for stale in {path.name for path in folder.glob("*/")} - set(names):
        shutil.rmtree(folder / stale)


def _duel(number: int, game: Game, entries: Sequence[Entry], command: str) -> Duel:
    seed, seats, _ = game.scheduled
    report = game.kept.report
    failures = {each.bot: f"{each.reason} (at {_clock(each.tick)})" for each in report.failures}

    def seat_at(place: int) -> Seat:
        score, stats = report.score_of(place), report.stats[place] if report.stats else None
        name = score.name if score else entries[seats[place]].name
        return Seat(name, stats, failures.get(place, ""), game.kept.logs[place])

    sides = [
        Side(
            bot,
            entries[bot].name,
            outcome,
            score_of(bot, seats, report),
            [seat_at(place) for place, each in enumerate(seats) if each == bot],
        )
        for bot, outcome in outcomes(seats, report).items()
    ]
    return Duel(number, game.key, seed, report, command, sides)


def _clock(ticks: int) -> str:
    return as_clock(ticks // Settings().tick_rate)
