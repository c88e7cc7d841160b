"""What an XTux author should know of a map, a table, or an `entities` or `weapons` file."""

from dataclasses import replace

from tuxarena.checks.interface import Findings
from tuxarena.checks.xtux.companions import check_image, check_kinds, check_table, check_weapons
from tuxarena.checks.xtux.maps import check_map
from tuxarena.checks.xtux.tiled import check_tiled
from tuxarena.formats.levels import MapFile
from tuxarena.formats.misnamed import ADDED_BY_EDITORS
from tuxarena.formats.problems import Problem
from tuxarena.formats.xtux import is_tiled
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE, WEAPONS_FILE
from tuxarena.formats.xtux.readers.tables import REPLACING_COMMENT

BY_LAST_WORD = {
    "table": check_table,
    KINDS_FILE: check_kinds,
    WEAPONS_FILE: check_weapons,
    "png": check_image,
    "xpm": check_image,
}


def check(source: MapFile) -> Findings:
    """The file's name tells what it is, and any other name is a map's."""
    last_word = source.name.lower().removesuffix(ADDED_BY_EDITORS).rpartition(".")[2]
    findings = BY_LAST_WORD.get(last_word, _check_any_map)(source)
    return replace(findings, problems=tuple(map(_with_severity, findings.problems)))


def _check_any_map(source: MapFile) -> Findings:
    return check_tiled(source) if is_tiled(source.found.file) else check_map(source)


def _with_severity(problem: Problem) -> Problem:
    """A table whose comment replaces a tile has to go on loading, but is ruined in XTux itself."""
    return replace(problem, severity="error") if problem.message == REPLACING_COMMENT else problem
