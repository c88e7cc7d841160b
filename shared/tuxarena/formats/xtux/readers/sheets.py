"""Telling a plain picture from a sheet, so that it needs none of a sheet's keys."""

from tuxarena.formats.files import Lookup
from tuxarena.formats.xtux.kinds import Animation, EntityClass, Pose
from tuxarena.formats.xtux.readers.blocks import Setting, Settings
from tuxarena.formats.xtux.readers.images import Size, size_of

LAYOUT = {"cell_width": "img_w", "cell_height": "img_h", "columns": "images", "directions": "dir"}
"""The fields that say how a sheet is cut up, with the suffixes of their keys."""
USUAL = Animation()
LEAST_STRIP_RATIO = 5
"""A picture that is so many times as high as it is wide has a row for each usual direction."""


def with_fitted_pictures(lookup: Lookup, inherited: Settings, own: Settings) -> Settings:
    """A type's settings, in which a picture that is no sheet has the keys that draw it whole."""
    settings = inherited | own
    for pose in Pose:
        picture = own.get(f"{pose}.image")
        if not (picture and picture.value) or _layout(own, pose).keys() == LAYOUT.keys():
            continue
        size = size_of(lookup, picture.value)
        if size is None or size == _sheet_size(_layout(settings, pose)):
            continue
        layout = _single_column(size)
        if _layout(own, pose).items() <= layout.items():
            for each in (pose, *_poses_that_follow(pose, settings, own)):
                settings |= _showing(each, picture, layout)
    return settings


def _layout(settings: Settings, pose: Pose) -> dict[str, int]:
    return {field: each.value for field in LAYOUT if (each := settings.get(f"{pose}.{field}"))}


def _sheet_size(layout: dict[str, int]) -> Size:
    width, height, columns, rows = (layout.get(field, getattr(USUAL, field)) for field in LAYOUT)
    return width * columns, height * rows


def _single_column(size: Size) -> dict[str, int]:
    width, height = size
    is_strip = height >= LEAST_STRIP_RATIO * width and height % USUAL.directions == 0
    rows = USUAL.directions if is_strip else 1
    return dict(zip(LAYOUT, (width, height // rows, 1, rows), strict=True))


def _poses_that_follow(pose: Pose, settings: Settings, own: Settings) -> list[Pose]:
    """A rat that is like a mite must not turn into one as it dies. A gate does change its look."""
    class_ = settings.get("class_")
    if pose is not Pose.ALIVE or (class_ and class_.value is EntityClass.VIRTUAL):
        return []
    inherited = settings.keys() - own.keys()
    return [other for other in Pose if f"{other}.image" in inherited]


def _showing(pose: Pose, picture: Setting, layout: dict[str, int]) -> Settings:
    """The keys that time an animation stay as they are, since they also time the rules."""
    line = picture.line
    return {
        f"{pose}.image": Setting(picture.value, line, f"{pose}_pixmap {picture.value}"),
        f"{pose}.order": Setting((0,), line, f"{pose}_order 0"),
    } | {
        f"{pose}.{field}": Setting(value, line, f"{pose}_{LAYOUT[field]} {value}")
        for field, value in layout.items()
    }
