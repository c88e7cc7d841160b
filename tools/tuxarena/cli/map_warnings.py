"""Putting what `tuxarena check` says of a host's own maps in the server's log."""

import json
from collections import defaultdict
from collections.abc import Iterable
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE
from threading import Thread
from time import sleep

from tuxarena.cli.children import Child, start_module
from tuxarena.formats.files import BUNDLED
from tuxarena.formats.levels import MapFile
from tuxarena.formats.problems import Problem
from tuxarena.host.logs import log

MOST_LOGGED = 50
MOST_MAPS = 100
RELOAD_SECONDS = 1
"""For which a reloaded map is left alone, since its players need the CPU to load it."""


class MapWarnings:
    """`check` decodes every picture, so it runs in a child process, and nobody waits for it."""

    def __init__(self, maps: Iterable[MapFile]) -> None:
        self._reloaded: SimpleQueue[MapFile] = SimpleQueue()
        self._child: Child | None = None
        self._closed = False
        Thread(target=self._run, args=(list(maps),), name="check", daemon=True).start()

    def check_again(self, map: MapFile) -> None:
        self._reloaded.put(map)

    def close(self) -> None:
        self._closed = True
        if self._child:
            self._child.kill()

    def _run(self, maps: list[MapFile]) -> None:
        while True:
            self._log_problems(maps)
            maps = [self._reloaded.get()]
            sleep(RELOAD_SECONDS)
            while not self._reloaded.empty():
                maps.append(self._reloaded.get())

    def _log_problems(self, maps: list[MapFile]) -> None:
        problems: dict[Problem, None] = {}
        for data, files in _by_data_folder(maps).items():
            if not self._closed:
                problems |= dict.fromkeys(self._check(data, files))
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


def _by_data_folder(maps: list[MapFile]) -> dict[str, list[str]]:
    files = defaultdict(list)
    own = [each for each in dict.fromkeys(maps) if each.data.roots[0] != BUNDLED]
    for each in own[:MOST_MAPS]:
        # By its path, a bundled map would lose its bundled table.
        name, file = each.found.name, each.found.file
        files[str(each.data.roots[0])].append(name if file == BUNDLED / name else str(file))
    return files
