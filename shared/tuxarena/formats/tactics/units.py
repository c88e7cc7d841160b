"""A `unitFile`: one kind of unit and its weapons."""

from dataclasses import dataclass
from enum import StrEnum
from importlib.resources.abc import Traversable

from tuxarena.formats.files import OutsideDataError, inner_name
from tuxarena.formats.problems import Reading, Report
from tuxarena.formats.tactics.nodes import META, Node, Value, read_root

UNIT_ROOT = "unitFile"
MAX_WEAPONS = 5
CLASSIC_MAXIMA = {"speed": 8, "maxSize": 30, "range": 8, "power": 10}
WEAPON_ATTRIBUTES = ("name", "type", "range", "power", "minSize", "healthCost", "description")


class WeaponType(StrEnum):
    NO_ACTION = "noAction"
    HIT = "hit"
    SELF_DESTRUCT = "selfDestruct"
    SLOW = "slow"
    BOOST = "boost"
    ADD_RANGE = "addRange"
    DECREASE_RANGE = "decreaseRange"
    ADD_SIZE = "addSize"
    DECREASE_SIZE = "decreaseSize"
    HEAL = "heal"
    MAP_ON = "mapOn"
    MAP_OFF = "mapOff"


POWERLESS = (WeaponType.NO_ACTION, WeaponType.MAP_ON, WeaponType.MAP_OFF)


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    type: WeaponType
    range: int = 1
    power: int = 0
    min_size: int = 0
    """The size that its user needs."""
    health_cost: int = 0
    """The sectors that its user loses."""
    description: str = ""


@dataclass(frozen=True, slots=True)
class UnitKind:
    name: str
    speed: int
    max_size: int
    weapons: tuple[Weapon, ...] = ()
    """Its own, without the "no action" that every unit has."""
    description: str = ""
    picture: str | None = None
    """A path from the script's folder. The file need not exist."""


def read_unit(file: Traversable) -> Reading[UnitKind]:
    """Read a `unitFile`."""
    report = Report(file)
    root = read_root(file, UNIT_ROOT, report)
    if root is None:
        return report.reading(None)
    root.expect("meta", "properties", "weapons", "visuals")
    root.child("meta").expect(*META)
    properties = root.child("properties").expect("speed", "maxSize", "name", "description")
    speed = _balanced(properties.field("speed"), least=0)
    max_size = _balanced(properties.field("maxSize"), least=1)
    name = properties.field("name")
    name.required()
    description = properties.field("description").words()
    weapons = _weapons(root.child("weapons").expect("weapon").all("weapon"))
    picture = _picture(root.child("visuals").expect("picture").field("picture"))
    if speed is None or max_size is None:
        return report.reading(None)
    return report.reading(UnitKind(name.words(), speed, max_size, weapons, description, picture))


def _balanced(value: Value, least: int, default: int | None = None) -> int | None:
    number, classic = value.number(least, default), CLASSIC_MAXIMA[value.name]
    if number is not None and number > classic:
        value.report.warning(
            value.line,
            f"{value.name} {number} is above the classic maximum of {classic}; "
            "lower it for a fair game",
        )
    return number


def _weapons(nodes: list[Node]) -> tuple[Weapon, ...]:
    if len(nodes) > MAX_WEAPONS:
        nodes[MAX_WEAPONS].error(
            f"a unit has at most {MAX_WEAPONS} weapons, and this one has {len(nodes)}; remove some"
        )
    return tuple(filter(None, map(_weapon, nodes[: MAX_WEAPONS + 1])))


def _weapon(node: Node) -> Weapon | None:
    node.expect(attributes=WEAPON_ATTRIBUTES)
    kind = node.attribute("type").choice("weapon type", map(str, WeaponType))
    reach = _balanced(node.attribute("range"), 1, 1 if kind == WeaponType.NO_ACTION else None)
    power = _balanced(node.attribute("power"), 0, 0 if kind in POWERLESS else None)
    min_size = node.attribute("minSize").number(0, default=0)
    cost = node.attribute("healthCost").number(0, default=0)
    if kind is None or reach is None or power is None or min_size is None or cost is None:
        return None
    name, description = node.attribute("name").words(), node.attribute("description").words()
    return Weapon(name or kind, WeaponType(kind), reach, power, min_size, cost, description)


def _picture(path: Value) -> str | None:
    try:
        return inner_name(path.text) if path.text else None
    except OutsideDataError as error:
        path.report.error(path.line, str(error))
        return None
