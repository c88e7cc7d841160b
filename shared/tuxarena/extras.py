"""The optional dependencies."""

import platform
import sys
import sysconfig
from importlib.util import find_spec

from tuxarena.errors import TuxarenaError
from tuxarena.shell import command_line


def require_extra(extra: str, module: str, feature: str) -> None:
    """Say how to install an optional dependency, if it is missing."""
    if find_spec(module) is not None:
        return
    needs = f"{feature} needs the extra '{extra}'"
    if module == "pyb2d3" and (lack := _lack_of_physics_engine()):
        raise TuxarenaError(f"{needs}, whose physics engine has no build for {lack}")
    raise TuxarenaError(
        f"{needs}. In the tuxarena source folder, run: "
        f'{command_line(sys.executable)} -m pip install ".[{extra}]"'
    )


def _lack_of_physics_engine() -> str | None:
    if sysconfig.get_platform() == "win-arm64":
        return "Python on Arm; install the x64 Python, which Windows on Arm can also run"
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        return "Intel Macs; you can still join a game that somebody else hosts"
    return None
