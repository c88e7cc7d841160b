"""From the paths that an author names to a result on each file, whatever its game."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tuxarena.catalog import GAMES, part
from tuxarena.checks.interface import Check, Findings
from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import is_gametype_file, visible_files
from tuxarena.formats.levels import format_of, locate
from tuxarena.formats.misnamed import ADDED_BY_EDITORS
from tuxarena.formats.problems import DataError, Problem, Severity
from tuxarena.text import quoted


@dataclass(frozen=True, slots=True)
class CheckResult:
    path: str
    game: str | None
    """None if the file is not there, or was not read."""
    findings: Findings

    def count(self, severity: Severity) -> int:
        return sum(problem.severity == severity for problem in self.findings.problems)

    def passes(self, strict: bool) -> bool:
        return not (self.findings.problems if strict else self.count("error"))


def check_paths(paths: Iterable[str], data: Path | None) -> Iterator[CheckResult]:
    """One for each file that is named, and for each of the games' files below a folder."""
    for path in paths:
        if not Path(path).is_dir():
            yield _check_file(path, data)
        elif files := _files_below(Path(path)):
            yield from (_check_found(file, data) for file in files)
        else:
            yield _refusal(path, "the folder holds no maps, tables, entities or weapons")


def check_with_gametype(
    paths: Iterable[str], data: Path | None, gametype: str | None, settings: Mapping[str, str]
) -> Iterator[CheckResult]:
    """As `check_paths`, but a `.py` file is a game type, and `gametype` is tried on each map."""
    if gametype:
        yield (own := _check_gametype(gametype, settings, data))
        gametype = gametype if own.passes(strict=False) else None
    for path in paths:
        if is_gametype_file(path):
            yield _check_gametype(path, settings, data)
            continue
        for result in check_paths([path], data):
            is_map = result.game == "xtux" and "modes" in result.findings.facts
            if gametype and is_map and result.passes(strict=False):
                more = _check_gametype(gametype, settings, data, result.path).findings
                result = replace(result, findings=result.findings + more)
            yield result


def _check_gametype(
    named: str, settings: Mapping[str, str], data: Path | None, map: str | None = None
) -> CheckResult:
    from tuxarena.checks.gametypes import check_gametype

    try:
        findings = check_gametype(named, settings, data, map)
    except DataError as error:
        # In play, a type's file goes by its name alone.
        whole = {Path(named).name: named}
        findings = Findings(
            tuple(replace(p, file=whole.get(p.file, p.file)) for p in error.problems)
        )
    except (TuxarenaError, OSError) as error:
        findings = _refusal(map or named, str(error)).findings
    return CheckResult(named, "xtux", findings)


def _files_below(folder: Path) -> list[Path]:
    patterns: list[str] = []
    for form in map(format_of, GAMES):
        patterns += (*form.companions, *(f"*{suffix}" for suffix in form.suffixes))
    files = visible_files(folder, "**/*")
    names = {file: Path(file.name.lower().removesuffix(ADDED_BY_EDITORS)) for file in files}
    return [file for file, name in names.items() if any(map(name.match, patterns))]


def _check_found(file: Path, data: Path | None) -> CheckResult:
    """One of the files below a folder, which may be a game's in all but its ending."""
    if file.suffix.lower() != ADDED_BY_EDITORS:
        return _check_file(str(file), data)
    remedy = f"if the game is to use this file, rename it to {quoted(file.stem)}"
    return CheckResult(str(file), None, Findings((Problem("warning", str(file), 1, remedy),)))


def _check_file(path: str, data: Path | None) -> CheckResult:
    try:
        source = locate(path, data)
    except (TuxarenaError, OSError) as error:
        return _refusal(path, str(error))
    try:
        check: Check = part("checks", source.game, "check")
        findings = check(source)
    except DataError as error:
        findings = Findings(error.problems)
    except (TuxarenaError, OSError) as error:
        findings = _refusal(path, str(error)).findings
    own = str(source.found.file)
    problems = sorted(
        dict.fromkeys(findings.problems), key=lambda p: (p.file != own, p.file, p.line)
    )
    return CheckResult(path, source.game, replace(findings, problems=tuple(problems)))


def _refusal(path: str, reason: str) -> CheckResult:
    return CheckResult(path, None, Findings((Problem("error", path, 1, reason),)))
