"""What lies in a tournament's folder, and which of it can play."""

import ast
import hashlib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from tuxarena.bots.loading import NO_BOT, BotSpec
from tuxarena.bots.submissions import files_in, temporary_copy
from tuxarena.errors import TuxarenaError
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.workers import Job, Played, play_jobs
from tuxarena.text import printable

TRIAL_TICKS = 30
NOT_AN_ENTRY = "an entry is a .py file, or a folder or zip with bot.py or bot.toml"


@dataclass(frozen=True, slots=True)
class Entry:
    path: Path
    bot: BotSpec
    status: Literal["accepted", "skipped", "broken"] = "accepted"
    reason: str = ""
    """Why it does not play, or what its trial gave cause to fear."""
    fingerprint: str = ""
    """Changes when its files do."""
    log: str = ""
    """Of its trial, if it failed."""

    @property
    def name(self) -> str:
        return self.bot.name

    @property
    def argument(self) -> str:
        """For `--bot`."""
        path = self.path.as_posix()
        return ("" if "/" in path else "./") + path + ("/" if self.path.is_dir() else "")


def find_entries(folder: Path, leave_out: Iterable[Path] = ()) -> list[Entry]:
    """In order of name. Nothing is run, and a folder or a zip is played from a copy."""
    ours = {path.resolve() for path in leave_out}
    paths = [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith(("_", ".")) and Path(os.path.realpath(path)) not in ours
    ]
    names = {path: path.stem if _is_bot_file(path) else path.name for path in paths}
    uses = Counter(names.values())
    return [_entry(path, printable(n if uses[n] == 1 else path.name)) for path, n in names.items()]


def try_out(
    entries: Sequence[Entry],
    options: MatchOptions,
    progress: Callable[[int], None],
    at_once: int | None,
) -> list[Entry]:
    """Start each accepted entry, and have it play for a second."""
    tried = list(entries)
    places = [place for place, entry in enumerate(entries) if entry.status == "accepted"]
    trial, rival = replace(options, ticks=TRIAL_TICKS), BotSpec.parse("random")
    jobs = [Job(trial, [entries[place].bot, rival], 0) for place in places]
    with closing(play_jobs(jobs, at_once)) as finished:
        for done, (job, played) in enumerate(finished, len(entries) - len(jobs) + 1):
            tried[places[job]] = _judged(entries[places[job]], played)
            progress(done)
    return tried


def _judged(entry: Entry, trial: Played) -> Entry:
    failure = next((failure for failure in trial.report.failures if failure.bot == 0), None)
    if failure is None:
        return entry
    if failure.reason.endswith(NO_BOT) and entry.bot.folder is None:
        return replace(entry, status="skipped", reason=f"it {NO_BOT}")
    if failure.tick == 0:
        return replace(entry, status="broken", reason=f"it {failure.reason}", log=trial.logs[0])
    return replace(entry, reason=f"but in a trial it {failure.reason}", log=trial.logs[0])


def _is_bot_file(path: Path) -> bool:
    return path.suffix.lower() in (".py", ".zip") and path.is_file()


def _entry(path: Path, name: str) -> Entry:
    if not (path.is_dir() or _is_bot_file(path)):
        return Entry(path, BotSpec(name), "skipped", NOT_AN_ENTRY)
    try:
        if path.suffix.lower() == ".py" and path.is_file():
            files = _with_imported_neighbours(path)
            return Entry(path, BotSpec(name, path), fingerprint=_fingerprint(path.parent, files))
        copy = temporary_copy(path)
        bot = BotSpec.of_folder(name, copy)
        return Entry(path, bot, fingerprint=_fingerprint(copy, files_in(copy)))
    except (TuxarenaError, OSError) as error:
        reason = (
            f"it cannot be read: {error.strerror or error}" if isinstance(error, OSError) else error
        )
        return Entry(path, BotSpec(name), "broken", printable(str(reason)))


def _fingerprint(root: Path, files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            content = hashlib.file_digest(stream, "sha256").digest()
        digest.update(os.fsencode(file.relative_to(root).as_posix()) + content)
    return digest.hexdigest()


def _with_imported_neighbours(file: Path) -> list[Path]:
    """A lone file, and the modules and packages beside it that it imports, directly or not."""
    found = [file]
    for importer in found:
        for name in _imported_names(importer):
            module = file.with_name(f"{name}.py")
            files = [module] if module.is_file() else files_in(file.with_name(name))
            found += [each for each in files if each not in found]
    return found


def _imported_names(file: Path) -> list[str]:
    names: list[str] = []
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # Its trial will say so.
        for node in ast.walk(ast.parse(file.read_bytes() if file.suffix.lower() == ".py" else "")):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.append(node.module)
    return [name.partition(".")[0] for name in names]
