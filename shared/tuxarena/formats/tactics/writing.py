"""Saving a scenario as a `startupScript`, with the files that it needs beside it."""

import posixpath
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
    script = etree.Element(SCRIPT_ROOT, version="1.0")
    etree.SubElement(script, "map", src=_inside("maps", scenario.map_file))
    for side in scenario.sides:
        player = etree.SubElement(script, "player", id=str(side.id))
        player.set("type", "AI" if side.computer else "local")
        player.set("teamColour", f"0x{side.colour:06X}")
        if side.name:
            player.set("name", side.name)
        for unit in side.units:
            src = _inside("units", scenario.unit_files[unit.kind])
            etree.SubElement(player, "unit", src=src, x=str(unit.at[0]), y=str(unit.at[1]))
    return DECLARATION + etree.tostring(script, encoding="utf-8", pretty_print=True)


def copies(scenario: Scenario) -> dict[str, bytes]:
    """What the script needs, by the path from its folder."""
    needed = {unit.kind for side in scenario.sides for unit in side.units}
    if not all(side.units for side in scenario.sides):
        needed.update(scenario.offer)
    files = {_inside("maps", scenario.map_file): scenario.map_file}
    for kind in sorted(needed):
        files[_inside("units", scenario.unit_files[kind])] = scenario.unit_files[kind]
        name, picture = scenario.kinds[kind].picture, scenario.pictures[kind]
        if name and picture:
            files[name] = picture
    return {name: read_bytes(found.file).require() for name, found in files.items()}


def _inside(folder: str, found: Found) -> str:
    return f"{folder}/{posixpath.basename(found.name)}"
