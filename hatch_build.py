"""Compiles the hottest modules into the wheel, on Linux with a C compiler.

TUXARENA_PURE_PYTHON=1 leaves the wheel plain. HATCH_BUILD_HOOKS_ENABLE=true compiles on any system,
and makes it an error if that fails.
"""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUILD_TOOLS = ("mypy>=2.5,<2.6", "setuptools")
TYPED_LIBRARIES = ("msgspec", "websockets")
"""Those that compiled code calls. Reading the others makes the type check four times as long."""
MYPY_CONFIG = """
[mypy]
explicit_package_bases = True
ignore_missing_imports = True
disable_error_code = used-before-def
cache_dir = /dev/null
follow_imports = skip
[mypy-tuxarena.*,msgspec.*,websockets.*]
follow_imports = silent
[mypy-numpy.*,pygame.*]
follow_imports_for_stubs = True
"""
SOURCES = ("shared", "server", "client", "tools")
HOT_MODULES = (
    "bots/xtux/combat_moves.py",
    "bots/xtux/goals.py",
    "bots/xtux/items.py",
    "bots/xtux/stalls.py",
    "bots/xtux/weapons.py",
    "games/xtux/*.py",
    "host/net/framing.py",
    "host/net/stream.py",
    "host/net/websocket.py",
    "host/rooms/inbox.py",
    "host/rooms/pacing.py",
    "host/rooms/runner.py",
    "host/rooms/seats.py",
    "host/rooms/stepping.py",
    "lockstep/local_match.py",
    "matches/frames.py",
    "matches/inputs.py",
    "matches/match.py",
    "matches/progression.py",
    "matches/roster.py",
    "protocol/codec.py",
    "rules/xtux/geometry.py",
    "rules/xtux/movement.py",
    "rules/xtux/sight.py",
    "rules/xtux/terrain.py",
    "training/xtux/observation.py",
    "views/feed.py",
    "views/xtux/aiming.py",
    "views/xtux/explorer.py",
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
    def dependencies(self) -> list[str]:
        return [*BUILD_TOOLS, *TYPED_LIBRARIES] if should_compile() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        # In a checkout, an extension would hide every later edit of its source.
        if version == "editable" or not should_compile():
            return
        try:
            built = compile_hot_modules(Path(self.root), Path(self._scratch.name))
        except SystemExit as failure:  # Both mypyc and setuptools give up this way.
            if must_compile():
                raise
            self.app.display_warning(f"Compiling failed, so the wheel is plain Python: {failure}")
            return
        files = (file for file in built.rglob("*") if file.is_file())
        build_data["force_include"] |= {str(f): str(f.relative_to(built)) for f in files}
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def must_compile() -> bool:
    return os.environ.get("HATCH_BUILD_HOOKS_ENABLE") in ("1", "true")


def should_compile() -> bool:
    if os.environ.get("TUXARENA_PURE_PYTHON", "") not in ("", "0"):
        return False
    return must_compile() or (sys.platform == "linux" and _has_compiler())


def _has_compiler() -> bool:
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    return (
        bool(shutil.which(command[0])) and Path(sysconfig.get_path("include"), "Python.h").exists()
    )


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

    modules, package = hot_modules(root), Path("tuxarena")
    for source in SOURCES:
        unwanted = shutil.ignore_patterns("data", "__pycache__")
        shutil.copytree(
            root / source / package, scratch / package, ignore=unwanted, dirs_exist_ok=True
        )
    with chdir(scratch):
        for file in (Path(module) for module in modules if "/host/" not in module):
            file.write_text(made_picklable(file.read_text("utf-8")), "utf-8")
        Path("mypy.ini").write_text(MYPY_CONFIG)
        extensions: list[Any] = mypycify(
            modules, group_name="tuxarena.hot", opt_level="2", debug_level="0", multi_file=True
        )
        for extension in extensions:
            extension.include_dirs.append("build/tuxarena")  # mypyc forgets its group's headers.
            # A fused multiply and add rounds differently, which would change the checksums.
            if sys.platform != "win32":
                extension.extra_compile_args.append("-ffp-contract=off")
        _build_on_every_core(extensions, "built")
    return scratch / "built"


def _build_on_every_core(extensions: list[Any], folder: str) -> None:
    """setuptools builds several extensions at once, but each one's files only one by one."""
    from setuptools import setup
    from setuptools.command.build_ext import build_ext

    class Build(build_ext):
        def build_extensions(self) -> None:
            compiler: Any = self.compiler
            one_by_one = compiler.compile

            def at_once(sources: list[str], **options: Any) -> list[str]:
                largest_first = sorted(sources, key=os.path.getsize, reverse=True)
                jobs = [pool.submit(one_by_one, [source], **options) for source in largest_first]
                return [file for job in jobs for file in job.result()]

            compiler.compile = at_once
            super().build_extensions()

    arguments = [
        "--quiet",
        "build_ext",
        f"--build-lib={folder}",
        f"--parallel={os.cpu_count() or 1}",
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        setup(
            ext_modules=extensions,
            packages=[],
            cmdclass={"build_ext": Build},
            script_args=arguments,
        )
