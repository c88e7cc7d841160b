"""Writing Tiled files, for `convert` and `new --tiled`."""

import json
import re
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tuxarena.formats.files import write_files
from tuxarena.formats.levels import Level, folder_of, load_level, locate

if TYPE_CHECKING:
    from PIL.Image import Image

COMMENT = re.compile(r"^# .*\n", re.MULTILINE)
"""Those of the starter explain the text format, so they would only mislead in Tiled."""
COMMANDS = {"Play": "play --map %mapfile", "Check": "check %mapfile"}
"""For Tiled's File > Commands menu."""


class ProjectFiles(NamedTuple):
    map: Path
    project: Path


def write_tiled(level: Level[Any], out: Path) -> None:
    from tuxarena.formats.tiled.exporting.document import export
    from tuxarena.scene.images import colour_named

    write_files(out.parent, export(level, out, _decode, colour_named))


def project_files(text_map: Path) -> ProjectFiles:
    """What `start_project` will write, beside the pictures of the palettes."""
    project = folder_of(text_map) / f"{text_map.stem}.tiled-project"
    return ProjectFiles(text_map.with_suffix(".tmx"), project)


def start_project(text_map: Path) -> Path:
    """Replace a map that has just been written with a Tiled map, which is returned."""
    map, project = project_files(text_map)
    text = COMMENT.sub("", text_map.read_text(encoding="utf-8"))
    text_map.write_text(text.replace(text_map.name, map.name), encoding="utf-8")
    write_tiled(load_level(locate(str(text_map))), map)
    text_map.unlink()
    common = {"command": "tuxarena", "enabled": True, "saveBeforeExecute": True, "showOutput": True}
    commands = [{"name": name, "arguments": line, **common} for name, line in COMMANDS.items()]
    project.write_text(json.dumps({"folders": ["."], "commands": commands}, indent=4) + "\n")
    return map


def _decode(file: Traversable) -> "Image | None":
    import pygame
    from PIL import Image

    from tuxarena.scene.images import read_image

    if (surface := read_image(file).value) is None:
        return None
    return Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
