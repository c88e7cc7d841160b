"""Checking the files that maps share, each by itself."""

from tuxarena.checks.images import broken_images, measure
from tuxarena.checks.interface import Findings
from tuxarena.checks.xtux.kinds import omissions
from tuxarena.checks.xtux.pictures import odd_tiles, small_sheets
from tuxarena.formats.files import Lookup
from tuxarena.formats.levels import MapFile
from tuxarena.formats.problems import Report
from tuxarena.formats.xtux.kinds import characters
from tuxarena.formats.xtux.readers import images
from tuxarena.formats.xtux.readers.arenas import find_file
from tuxarena.formats.xtux.readers.bundled import KINDS_FILE, WEAPONS_FILE
from tuxarena.formats.xtux.readers.kinds import read_kinds
from tuxarena.formats.xtux.readers.tables import read_table
from tuxarena.formats.xtux.readers.weapons import read_weapons
from tuxarena.text import counted, quoted

NO_CHARACTER = "no playable character is left; give at least one entity type the class GOODIE"


def check_table(source: MapFile) -> Findings:
    file = source.found.file
    report = Report(file)
    table = report.include(read_table(file))
    if table is None:
        return Findings(tuple(report.problems))
    if not table.base:
        report.error(1, "the table has no BASE tile; add a line such as '. floor.png NOCLIP'")
    entries = [*table.base.items(), *table.objects.items()]
    for key, tile in entries:
        if tile.replaces:
            report.warning(
                tile.line, f"this replaces the key {quoted(key)} of line {tile.replaces}"
            )
    mentions = images.in_tiles(tile for _, tile in entries)
    found = report.include(images.find_images(Lookup(source.data), file, mentions)) or {}
    summary = f"{counted(len(table.base), 'base tile')}, {counted(len(table.objects), 'object')}"
    pictures = (*broken_images(found.values()), *odd_tiles(table, found))
    return Findings((*report.problems, *pictures), summary)


def check_kinds(source: MapFile) -> Findings:
    file, lookup = source.found.file, Lookup(source.data)
    report = Report(file)
    weapons_file = find_file(lookup, WEAPONS_FILE, 1, report)
    weapons = read_weapons(weapons_file).value if weapons_file else None
    kinds = report.include(read_kinds(file, weapons, lookup))
    if kinds is None:
        return Findings(tuple(report.problems))
    playable = characters(kinds)
    if not playable:
        report.error(1, NO_CHARACTER)
    report.problems += omissions(kinds.values(), weapons or {}, file)
    found = report.include(images.find_images(lookup, file, images.in_kinds(kinds))) or {}
    pictures = (*broken_images(found.values()), *small_sheets(kinds.values(), found, file))
    summary = f"{counted(len(kinds), 'entity type')}, {len(playable)} playable"
    return Findings((*report.problems, *pictures), summary)


def check_weapons(source: MapFile) -> Findings:
    file, lookup = source.found.file, Lookup(source.data)
    report = Report(file)
    kinds_file = find_file(lookup, KINDS_FILE, 1, report)
    kinds = read_kinds(kinds_file).value if kinds_file else None
    weapons = report.include(read_weapons(file, kinds))
    if weapons is None:
        return Findings(tuple(report.problems))
    found = report.include(images.find_images(lookup, file, images.in_weapons(weapons))) or {}
    problems = (*report.problems, *broken_images(found.values()))
    return Findings(problems, counted(len(weapons), "weapon"))


def check_image(source: MapFile) -> Findings:
    size = measure(str(source.found.file))
    return Findings(size.problems, "{} x {} px".format(*size.value) if size.value else "")
