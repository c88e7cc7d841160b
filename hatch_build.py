"""Compiles the hottest modules into the wheel, when HATCH_BUILD_HOOKS_ENABLE is true."""

import re
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOURCES = ("shared", "server", "client", "tools")
HOT_MODULES = (
    "bots/xtux/combat_moves.py",
    "bots/xtux/weapons.py",
    "games/xtux/*.py",
    "host/net/framing.py",
    "host/net/stream.py",
    "host/net/websocket.py",
    "host/rooms/inbox.py",
    "host/rooms/seats.py",
    "lockstep/local_match.py",
    "matches/frames.py",
    "matches/inputs.py",
    "matches/match.py",
    "matches/roster.py",
    "protocol/codec.py",
    "rules/xtux/geometry.py",
    "rules/xtux/movement.py",
    "rules/xtux/sight.py",
    "rules/xtux/terrain.py",
    "training/xtux/observation.py",
    "views/xtux/aiming.py",
    "views/xtux/paths.py",
    "views/xtux/rows.py",
    "views/xtux/walk_grid.py",
)
LEFT_ALONE = ("__init__.py", "game.py")
"""A compiled class cannot inherit attributes from `Game`, which all the games share."""
BEFORE_A_BASE_CLASS = re.compile(r"\n\n\n(?=(?:@.*\n)*class \w+:)")
IMPORT_FOR_MYPYC = """
import typing
if typing.TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
"""


class Compiler(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        # In a checkout, an extension would hide every later edit of its source.
        if version != "editable":
            built = compile_hot_modules(Path(self.root), Path(self._scratch.name))
            files = (file for file in built.rglob("*") if file.is_file())
            build_data["force_include"] |= {str(f): str(f.relative_to(built)) for f in files}
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def hot_modules(root: Path, patterns: tuple[str, ...] = HOT_MODULES) -> list[str]:
    """Their paths in the wheel. A stale pattern is an error, since the build would only be slow."""
    modules: list[str] = []
    for pattern in patterns:
        files = (file for source in SOURCES for file in root.glob(f"{source}/tuxarena/{pattern}"))
        found = [file.relative_to(root).parts[1:] for file in files if file.name not in LEFT_ALONE]
        if not found:
            raise FileNotFoundError(f"{pattern} matches no module to compile; correct HOT_MODULES")
        modules += map("/".join, found)
    return sorted(modules)


def made_picklable(source: str) -> str:
    """Snapshots pickle a whole match, and mypyc allows that only for classes that ask for it.

    Asking here spares the plain build a dependency. Each line keeps its number, for tracebacks.
    """
    marked = BEFORE_A_BASE_CLASS.sub("\n\n@mypyc_attr(serializable=True)\n", source)
    return marked + IMPORT_FOR_MYPYC


def compile_hot_modules(root: Path, scratch: Path) -> Path:
    """Gives the folder that holds the extensions."""
    from mypyc.build import mypycify
    from setuptools import setup

    modules, package = hot_modules(root), Path("tuxarena")
    for source in SOURCES:
        unwanted = shutil.ignore_patterns("data", "__pycache__")
        shutil.copytree(
            root / source / package, scratch / package, ignore=unwanted, dirs_exist_ok=True
        )
    with chdir(scratch):
        for file in (Path(module) for module in modules if "/host/" not in module):
            file.write_text(made_picklable(file.read_text("utf-8")), "utf-8")
        options = ["--explicit-package-bases", "--ignore-missing-imports"]
        options.append("--disable-error-code=used-before-def")
        extensions: list[Any] = mypycify(
            [*options, *modules], group_name="tuxarena.hot", debug_level="0"
        )
        for extension in extensions:
            # A fused multiply and add rounds differently, which would change the checksums.
            if sys.platform != "win32":
                extension.extra_compile_args.append("-ffp-contract=off")
        setup(ext_modules=extensions, packages=[], script_args=["build_ext", "--build-lib=built"])
    return scratch / "built"
