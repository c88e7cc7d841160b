"""What a parent and its child process do to behave alike on every system."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

UTF8_STREAMS = {"PYTHONIOENCODING": "utf-8"}
"""For a child's environment. On Windows, Python would use the local code page on a pipe."""

OWN_GROUP: dict[str, Any]
"""Options of `Popen` that keep Ctrl-C for the parent, which decides what becomes of the child."""
if sys.platform == "win32":
    OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    OWN_GROUP = {"start_new_session": True}


def take_standard_input() -> int:
    """Move it to a new descriptor, which no library or child process will touch."""
    taken = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return taken
