"""Checking a Tiled map as the XTux map that it becomes."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tuxarena.checks.interface import Findings
from tuxarena.checks.xtux.maps import check_map
from tuxarena.formats.files import write_files
from tuxarena.formats.levels import MapFile
from tuxarena.formats.tiled.levels import ImportedMap


def check_tiled(source: MapFile) -> Findings:
    imported = ImportedMap(source)
    with TemporaryDirectory() as folder:  # The checks read images by their paths.
        write_files(Path(folder), imported.files)
        as_text = imported.found_in(Path(folder))
        findings = check_map(as_text)
    problems = imported.located(findings.problems, as_text)
    return replace(findings, problems=imported.translation.warnings + problems)
