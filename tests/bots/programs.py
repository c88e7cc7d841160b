"""Small `exec:` bots, written in Python so that they need nothing installed."""

import shlex
import sys
from uuid import uuid4

LOOP = """
import json, os, subprocess, sys, time
seen, latest, acts = [], {{}}, 0
{setup}
for message in map(json.loads, sys.stdin):
    seen.append(message["type"])
    latest[message["type"]] = message
    if message["type"] == "act":
        acts += 1
        print(json.dumps({answer}), flush=True)
"""


def program(folder, answer="[]", setup=""):
    """A `--bot` that runs `setup`, and then answers each `act` with an expression."""
    file = folder / f"{uuid4().hex[:8]}.py"
    file.write_text(LOOP.format(answer=answer, setup=setup))
    return f"exec:{shlex.join([sys.executable, '-IS', str(file)])}"
