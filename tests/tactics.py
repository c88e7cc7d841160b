"""Tactics positions from diagrams, tactics files from a few values, and a match to play."""

import re
from collections import defaultdict

from msgspec.structs import replace

from tuxarena.formats.playlist import Playlist
from tuxarena.formats.tactics.units import UnitKind, Weapon, WeaponType
from tuxarena.games.interface import Settings
from tuxarena.lockstep.local_match import LevelCache, LocalMatch
from tuxarena.matches.calls import MatchSetup
from tuxarena.protocol.tactics import Unit
from tuxarena.rules.tactics.position import Position
from tuxarena.rules.tactics.weapons import NO_ACTION

DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
SIDES = {"A": 0, "B": 0, "C": 0, "D": 0, "X": 1, "Y": 1, "Z": 2}


def weapon(text):
    """From its type and then range, power, minSize and healthCost, as in "hit r2 p1 m2 c1"."""
    kind, *terms = text.split()
    numbers = {"r": 1, "p": 0, "m": 0, "c": 0} | {term[0]: int(term[1:]) for term in terms}
    return Weapon(kind, WeaponType(kind), *numbers.values())


def position(diagram, **changes):
    """`/` parts rows; `.` is a tile, `#` a gap, `$` 100 credits, `A1` a head and `A2` its next.

    A unit has speed 3, maxSize 4 and "hit r2 p2", unless changed as in A={"weapons": ["heal p1"]}.
    Its id is its letter's code.
    """
    grid = [row.split() for row in diagram.split("/")]
    cells = [(mark, (x, y)) for y, row in enumerate(grid, 1) for x, mark in enumerate(row, 1)]
    chains = defaultdict(list)
    for mark, cell in sorted(cells):
        if re.fullmatch(r"[A-Z]\d", mark):
            chains[mark[0]].append(cell)
    units = []
    for letter, sectors in chains.items():
        fields = {"weapons": ["hit r2 p2"], **changes.get(letter, {})}
        weapons = (*map(weapon, fields.pop("weapons")), NO_ACTION)
        unit = Unit(ord(letter), SIDES[letter], 0, tuple(sectors), 3, 4, weapons)
        units.append(replace(unit, **fields))
    return Position(
        rows=tuple("".join("0" if mark == "#" else "1" for mark in row) for row in grid),
        units=tuple(units),
        credits={cell: 100 for mark, cell in cells if mark == "$"},
        scores=(0,) * (units[-1].side + 1),
        kinds=(UnitKind("test", 3, 4),),
    )


def diagram(position):
    marks = dict.fromkeys(position.credits, "$")
    for unit in position.units:
        marks |= {cell: f"{chr(unit.id)}{n}" for n, cell in enumerate(unit.sectors, 1)}
    return " / ".join(
        " ".join(marks.get((x, y), "#."[int(mark)]) for x, mark in enumerate(row, 1))
        for y, row in enumerate(position.rows, 1)
    )


MAP = f"""{DECLARATION}<mapFile>
<meta><description>Café</description></meta>
<options><height>2</height><width>6</width><numFeatures>5</numFeatures></options>
<map>
<row>111111</row>
<row>110111</row>
</map>
<features>
<feature type="credits" value="50" x="3" y="1"/>
<feature type="startLocation" value="1" x="1" y="1"/>
<feature type="startLocation" value="1" x="1" y="2"/>
<feature type="startLocation" value="2" x="6" y="1"/>
<feature type="startLocation" value="2" x="6" y="2"/>
</features>
</mapFile>
"""
UNIT = f"""{DECLARATION}<unitFile>
<properties>
<speed>2</speed>
<maxSize>3</maxSize>
<name>Pawn</name>
</properties>
<weapons>
<weapon name="Poke" type="hit" range="1" power="2" minSize="0" healthCost="0"/>
</weapons>
<visuals><picture>units/pics/pawn.png</picture></visuals>
</unitFile>
"""
SCRIPT = f"""{DECLARATION}<startupScript version="1.0">
<map src="maps/yard.map"/>
<player id="0" type="local" teamColour="0xFFFF00" name="North">
<unit src="units/pawn.xml" x="1" y="1"/>
</player>
<player id="1" type="AI" teamColour="0xFF0000" name="South">
<unit src="units/pawn.xml" x="6" y="1"/>
</player>
</startupScript>
"""
TWO_PEOPLE = SCRIPT.replace('"AI"', '"local"')


def write_files(folder, script=SCRIPT, map=MAP, unit=UNIT):
    """Gives the script's path."""
    for name, content in {
        "script.xml": script,
        "maps/yard.map": map,
        "units/pawn.xml": unit,
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / "script.xml"


def local_match_on(map, **settings):
    return LocalMatch(
        LevelCache(Playlist([str(map)], None)), MatchSetup(settings=Settings(**settings))
    )


def step_until(local, done, ticks=5000):
    for _ in range(ticks):
        if done():
            return
        local.step()
    raise AssertionError(f"not so after {ticks} ticks")
