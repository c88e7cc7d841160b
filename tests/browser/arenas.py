"""A map so small that a test can win on it at once."""

RANGE = """\
Range
8 4
default.table
Tests
BASE
========
=......=
=......=
========
OBJECT
--------
--------
--------
--------
ENTITY
SPAWN 96 100 64 0
SPAWN 352 100 192 0
"""
SIZE_PX = (512, 256)


def shooting_range(folder):
    """The arguments that serve it as a deathmatch."""
    path = folder / "range.map"
    path.write_text(RANGE)
    return "--map", path, "--mode", "holywar"
