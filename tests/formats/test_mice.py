import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.mice.arena import ground, thing, xml
from tuxarena.formats.levels import default_map, game_of, locate
from tuxarena.formats.mice.model import Area, GroundType, JointKind, Night, Stroke
from tuxarena.formats.mice.reader import read_map


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "map.xml").write_bytes(text.encode(encoding))
        return read_map(tmp_path / "map.xml")

    return read


@pytest.fixture
def one_ground(read):
    return lambda *given, **more: read(xml(ground(*given, **more))).require().grounds[0]


def messages(reading, severity):
    return [each.message for each in reading.problems if each.severity == severity]


def test_a_map_is_known_by_its_root_even_when_broken(tmp_path):
    (tmp_path / "broken.map").write_text("<C><P")
    assert game_of(tmp_path / "broken.map") == "mice"
    assert locate(default_map("mice")).game == "mice"


def test_a_root_in_the_wrong_letter_case_is_named(read, tmp_path):
    assert messages(read("<c><Z/></c>"), "error") == ["the root element must be <C>, not 'c'"]
    assert game_of(tmp_path / "map.xml") == "mice"


def test_all_eight_properties_of_a_ground(one_ground):
    read = one_ground(1, 2, 30, 40, 6, "1,55,.3,0.7,12.5,1,3,4")
    assert (read.type, read.x, read.y, read.width, read.height) == (GroundType.GRASS, 1, 2, 30, 40)
    assert (read.dynamic, read.mass, read.friction, read.restitution) == (True, 55, 0.3, 0.7)
    assert (read.angle, read.fixed_rotation) == (12.5, True)
    assert (read.linear_damping, read.angular_damping) == (3, 4)


@pytest.mark.parametrize(
    ("kind", "properties", "expected"),
    [
        (0, ",,,,,,,", {"friction": 0, "restitution": 0}),
        (0, "0,0,0.5,0.1", {"friction": 0.5, "angle": 0, "linear_damping": 0}),
        (4, None, {"friction": 20, "restitution": 0.2}),
        (2, None, {"friction": 0, "restitution": 1.2}),
        (0, "0,0,rough,bouncy", {"friction": 0.3, "restitution": 0.2}),
        (2, "0,0,rough,bouncy", {"friction": 0, "restitution": 1.2}),
        (0, "0,0,-1,-1", {"friction": 0, "restitution": 0}),
        (0, "0,0,NaN,0", {"friction": 0.3}),
        (0, "1,9e50,0,0,0,0,Infinity,0", {"mass": 1e9, "linear_damping": 1e9}),
        (0, "1,-1,0,0", {"dynamic": False}),
        (0, "2,0,0,0", {"dynamic": False}),
        (9, "1,0,0,0", {"dynamic": False, "stops_mice": False}),
        (0, " 1 , 5 , 0.5 ,0", {"dynamic": True, "mass": 5, "friction": 0.5}),
        (99, None, {"type": GroundType.WOOD}),
    ],
)
def test_irregular_properties(one_ground, kind, properties, expected):
    read = one_ground(0, 0, 10, 10, kind, properties)
    assert {key: getattr(read, key) for key in expected} == expected


@pytest.mark.parametrize(
    ("kind", "collision_class", "stops"),
    [
        *((0, c, (True, True)) for c in ("", 0, 1)),
        (0, 2, (False, True)),
        (0, 3, (True, False)),
        *((0, c, (False, False)) for c in (4, 7)),
        (8, "", (False, True)),
        (8, 1, (True, True)),
        (8, 3, (True, False)),
    ],
)
def test_collision_classes(one_ground, kind, collision_class, stops):
    read = one_ground(0, 0, 10, 10, kind, c=collision_class)
    assert (read.stops_mice, read.stops_objects) == stops


def test_fractions_are_cut_off_and_then_sizes_are_clamped(one_ground):
    read = one_ground(10.9, -10.9, 0, 5000.5)
    assert (read.x, read.y, read.width, read.height) == (10, -10, 10, 4000)


def test_a_circle_needs_no_height_and_a_ground_no_type(read):
    circle, plain = (
        read(xml('<S T="13" X="0" Y="0" L="20" o="f0"/><S X="0" Y="0" L="10" H="10"/>'))
        .require()
        .grounds
    )
    assert (circle.width, circle.height, circle.colour) == (40, 40, 0xF0)
    assert plain.type is GroundType.WOOD


def test_a_flag_is_on_whenever_it_is_written(read):
    settings = read(xml(settings='C="0" A="" N="" aie="0" dodue="" P="" bh=""')).require().settings
    assert settings.collisions
    assert settings.soulmates
    assert settings.hard_impacts_kill
    assert settings.night == Night(150, blinds_mice=True, blinds_shaman=True)
    assert not read(xml()).require().settings.collisions


@pytest.mark.parametrize(
    ("written", "pull"),
    [("", (0, 10)), ('G="-3,4.5"', (-3, 4.5)), ('G="5,"', (5, 0)), ('G=",7"', (0, 7))],
)
def test_wind_and_gravity(read, written, pull):
    settings = read(xml(settings=written)).require().settings
    assert (settings.wind, settings.gravity) == pull


@pytest.mark.parametrize(
    ("settings", "items", "starts"),
    [
        ('DS="m;1,2"', '<DS X="5" Y="6"/><DS X="7" Y="8"/>', [Area(7, 8)]),
        ('DS="m;1,2,3,4"', '<T X="50" Y="60"/>', [Area(1, 2), Area(3, 4)]),
        ('DS="y;300"', "", [Area(20, 300, 760, 0)]),
        ('DS="x;260"', "", [Area(260, 20, 0, 360)]),
        ('DS="r;1,2,3,4"', "", [Area(1, 2, 3, 4)]),
        ('DS="nonsense"', '<T X="50" Y="60"/><T X="0" Y="0"/>', [Area(50, 45)]),
        ("", "", [Area(400, 200)]),
    ],
)
def test_where_mice_start(read, settings, items, starts):
    assert list(read(xml(items=items, settings=settings, start=None)).require().starts) == starts


def test_objects_lose_their_skins(read):
    objects = read(xml(objects=thing(1705, 1, 2, "90,1") + thing(20001, 0, 0))).require().objects
    assert [(o.code, o.angle, o.ghost) for o in objects] == [(17, 90, True), (1, 0, False)]


def test_joints(read):
    joints = '<VC/><JP M2="1" AXIS="0,1" LIM2="Infinity" MV="Infinity,-2" c="ff0000,3,0.5,1"/>'
    reading = read(xml(2 * ground(0, 0, 10, 10), joints=joints + '<JR M1="9"/>'))
    slider, dangling = reading.require().joints
    assert (slider.kind, slider.grounds, slider.axis) == (JointKind.SLIDER, (0, 1), (0, 1))
    assert (slider.limits, slider.motor) == ((None, 1e9), (1e9, -2))
    assert slider.stroke == Stroke(0xFF0000, 3, 0.5, in_front=True)
    assert dangling.grounds is None
    assert "<JR> joint 1 is skipped: there is no ground 9" in messages(reading, "warning")[0]


def test_sections_are_found_by_name_and_may_be_absent(read):
    map = read('<C> <Z> <D><F X="1" Y="2"/></D> </Z> <P F="2"/> </C>').require()
    assert (map.grounds, len(map.cheeses), map.settings.backdrop) == ((), 1, 2)


def test_every_missing_or_bad_attribute_is_reported_with_its_element(read):
    reading = read(xml('<S X="1,5" y="0" L="10" H="10"/>', objects='\n<O C="1" X="5"/>'))
    assert [(each.line, each.message) for each in reading.errors] == [
        (1, "<S> ground 0 has X='1,5'; write a number such as 120"),
        (1, "<S> ground 0 has no attribute Y; write y as a capital"),
        (2, "<O> object 0 has no attribute Y; add it"),
    ]


@pytest.mark.parametrize("fault", ["F=1", 'F="1" F="2"'])
def test_malformed_xml_gives_line_and_column(read, fault):
    (error,) = read(f"<C>\n<P {fault}/></C>").errors
    assert error.line == 2
    assert "column" in error.message


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (xml(ground(0, 0, 10, 10, p="0,0,0,3,0,2,0,0,0,7")), "write fractions with a point"),
        (xml(ground(0, 0, 10, 10, p="0,0,-1,0")), "negative friction"),
        (xml(ground(0, 0, 3500, 10)), "L=3500, outside 10 to 3000"),
        (xml(settings='G="0;10"'), "'0;10' in G, which is not a number"),
        (xml(items='<f X="1" Y="1"/>'), "the element 'f' is ignored"),
    ],
)
def test_what_may_be_a_slip_draws_a_warning(read, text, warning):
    (only,) = messages(read(text), "warning")
    assert warning in only


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_encodings_of_windows_editors(read, encoding):
    assert read(xml() + "\r\n", encoding).require() == read(xml()).require()


def test_the_limit_on_grounds(read):
    assert len(read(xml(5000 * ground(0, 0, 10, 10))).require().grounds) == 5000
    assert "over the limit of 5,000" in read(xml(5001 * ground(0, 0, 10, 10))).errors[0].message


@given(st.text("0123456789,;.-+eEmxyrInfinity ", max_size=20))
def test_no_value_makes_the_reader_raise(read, value):
    def everywhere(keys):
        return " ".join(f'{key}="{value}"' for key in keys.split())

    text = xml(
        f"<S {everywhere('T X Y L H P c v o grav')}/>",
        f"<P {everywhere('T X Y P')}/>",
        f"<O {everywhere('C X Y P Mv Mp')}/>",
        f"<JP {everywhere('M1 M2 P1 AXIS MV LIM1 A c')}/>",
        everywhere("G L H F N DS mgoc shaman_tools"),
    )
    assert len(read(text).value.grounds) == 1
