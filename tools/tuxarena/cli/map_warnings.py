"""Putting what `tuxarena check` says of a host's own maps in the server's log."""

import json
from collections import defaultdict
from collections.abc import Iterable
from subprocess import DEVNULL, PIPE
from threading import Thread

from tuxarena.cli.children import Child, start_module
from tuxarena.formats.files import BUNDLED
from tuxarena.formats.levels import MapFile
from tuxarena.formats.problems import Problem
from tuxarena.host.logs import log

MOST_LOGGED = 50
MOST_MAPS = 100


class MapWarnings:
    """`check` decodes every picture, so it runs in a child process, and nobody waits for it."""

    def __init__(self, maps: Iterable[MapFile]) -> None:
        self._waiting: dict[str, list[str]] = defaultdict(list)
        """Files by their data folder."""
        self._child: Child | None = None
        own = [each for each in dict.fromkeys(maps) if each.data.roots[0] != BUNDLED]
        for each in own[:MOST_MAPS]:
            # By its path, a bundled map would lose its bundled table.
            name, file = each.found.name, each.found.file
            named = name if file == BUNDLED / name else str(file)
            self._waiting[str(each.data.roots[0])].append(named)
        Thread(target=self._log_problems, name="check", daemon=True).start()

    def close(self) -> None:
        self._waiting.clear()
        if self._child:
            self._child.kill()

    def _log_problems(self) -> None:
        problems: dict[Problem, None] = {}
        while self._waiting:
            problems |= dict.fromkeys(self._check(*self._waiting.popitem()))
        for problem in list(problems)[:MOST_LOGGED]:
            log.warning("%s:%s: %s", problem.file, problem.line, problem.message)
        if len(problems) > MOST_LOGGED:
            log.warning("the maps have more problems, which 'tuxarena check' lists")

    def _check(self, data: str, files: list[str]) -> Iterable[Problem]:
        arguments = ("check", "--json", f"--data={data}", "--", *files)
        self._child = start_module("tuxarena.cli", *arguments, stdout=PIPE, stderr=DEVNULL)
        *whole_lines, _ = self._child.communicate()[0].split(b"\n")
        for line in whole_lines:
            yield from (Problem(**each) for each in json.loads(line)["problems"])
