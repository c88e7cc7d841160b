"""Running the commands that hold thousands of sockets."""

import asyncio
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

OPEN_FILES = 10_240

Result = TypeVar("Result")


def run_with_many_sockets(main: Coroutine[Any, Any, Result]) -> Result:
    """As `asyncio.run`, on the fastest loop that the system has."""
    if sys.platform == "win32":
        return asyncio.run(main)
    import resource

    import uvloop

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < OPEN_FILES:
        wanted = OPEN_FILES if ceiling == resource.RLIM_INFINITY else min(OPEN_FILES, ceiling)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    return uvloop.run(main)
