"""The optional dependencies."""

import shlex
import sys
from importlib.util import find_spec

from tuxarena.errors import TuxarenaError


def require_extra(extra: str, module: str, feature: str) -> None:
    """Say how to install an optional dependency, if it is missing."""
    if find_spec(module) is None:
        raise TuxarenaError(
            f"{feature} needs the extra '{extra}'. In the tuxarena source folder, run: "
            f'{shlex.quote(sys.executable)} -m pip install ".[{extra}]"'
        )
