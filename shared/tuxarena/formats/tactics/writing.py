"""Saving a scenario as a `startupScript`, with the files that it needs beside it."""

import posixpath
from itertools import chain, count
from pathlib import Path

from lxml import etree

from tuxarena.errors import TuxarenaError
from tuxarena.formats.files import Found, read_bytes
from tuxarena.formats.tactics.scripts import SCRIPT_ROOT, Scenario
from tuxarena.text import quoted

DECLARATION = b'<?xml version="1.0" encoding="utf-8"?>\n'


def save_script(scenario: Scenario, path: Path) -> None:
    """Write the script, and copy its map, units and pictures. No other file is ever replaced."""
    files = {path.parent / name: content for name, content in copies(scenario).items()}
    files[path] = script_text(scenario)
    for file, content in files.items():
        if file.exists() and file.read_bytes() != content:
            raise TuxarenaError(f"{quoted(str(file))} is there already; choose another name")
    for file, content in files.items():
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)


def script_text(scenario: Scenario) -> bytes:
    script, paths = etree.Element(SCRIPT_ROOT, version="1.0"), _unit_paths(scenario)
    etree.SubElement(script, "map", src=_inside("maps", scenario.map_file))
    for side in scenario.sides:
        player = etree.SubElement(script, "player", id=str(side.id))
        player.set("type", "AI" if side.computer else "local")
        player.set("teamColour", f"0x{side.colour:06X}")
        if side.name:
            player.set("name", side.name)
        for unit in side.units:
            x, y = map(str, unit.at)
            etree.SubElement(player, "unit", src=paths[unit.kind], x=x, y=y)
    return DECLARATION + etree.tostring(script, encoding="utf-8", pretty_print=True)


def copies(scenario: Scenario) -> dict[str, bytes]:
    """What the script needs, by the path from its folder."""
    files = {_inside("maps", scenario.map_file): scenario.map_file}
    for kind, path in _unit_paths(scenario).items():
        files[path] = scenario.unit_files[kind]
        name, picture = scenario.kinds[kind].picture, scenario.pictures[kind]
        if name and picture:
            files[name] = picture
    return {name: read_bytes(found.file).require() for name, found in files.items()}


def _unit_paths(scenario: Scenario) -> dict[int, str]:
    """Where each kind that is needed goes. Of two files with one name, the second is numbered."""
    needed = {unit.kind for side in scenario.sides for unit in side.units}
    if not all(side.units for side in scenario.sides):
        needed.update(scenario.offer)
    usual = {kind: _inside("units", scenario.unit_files[kind]) for kind in sorted(needed)}
    paths: dict[int, str] = {}
    # A file that is in its place already keeps its name.
    for kind in sorted(usual, key=lambda k: not scenario.unit_files[k].name.endswith(usual[k])):
        paths[kind] = _free_path(usual[kind], {path.casefold() for path in paths.values()})
    return paths


def _free_path(path: str, taken: set[str]) -> str:
    stem, suffix = posixpath.splitext(path)
    choices = chain([path], (f"{stem}-{number}{suffix}" for number in count(2)))
    return next(choice for choice in choices if choice.casefold() not in taken)


def _inside(folder: str, found: Found) -> str:
    return f"{folder}/{posixpath.basename(found.name)}"
