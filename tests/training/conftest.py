import pytest

DUEL = """Duel
8 3
default.table
BASE
........
........
........
OBJECT



EVENT

       x

EVENTMETA
$ENDLEVEL x first_light.map
ENTITY
SPAWN 64 64 64 0
%SPAWN 320 64 192 0
"""
FIELD = """Field
12 5
default.table
BASE
............
............
...~...#....
.......#....
............
OBJECT





ENTITY
SPAWN 64 0 64 0
SPAWN 640 0 192 0
HERRING 14 270 0 0
RIVETS 334 14 0 0
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.map").write_text(DUEL)
    return tmp_path / "duel.map"


@pytest.fixture
def field(tmp_path):
    (tmp_path / "field.map").write_text(FIELD)
    return tmp_path / "field.map"
