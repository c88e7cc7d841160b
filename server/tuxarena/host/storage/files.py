"""The server's small JSON files: their version, and writing them until it works."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec

from tuxarena.errors import TuxarenaError
from tuxarena.formats.json import json_fault
from tuxarena.host.logs import log
from tuxarena.host.threads import in_thread


class Versioned(msgspec.Struct, frozen=True, kw_only=True):
    version: int


S = TypeVar("S", bound=Versioned)


def decode_stored(text: str, file: Path, shape: type[S], version: int, what: str) -> S:
    """Raises a TuxarenaError."""
    try:
        if msgspec.json.decode(text, type=Versioned).version > version:
            raise TuxarenaError(f"{file} was written by a newer tuxarena; upgrade to use it")
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        line, reason = json_fault(error, text)
        where = f", on line {line}" if line else ""
        raise TuxarenaError(
            f"{file} is damaged, or is not {what} ({reason}{where}); repair it or move it away"
        ) from error


def encode_stored(content: Versioned) -> str:
    return msgspec.json.format(msgspec.json.encode(content)).decode() + "\n"


def require_writable(folder: Path) -> None:
    """Make a folder, so as to learn now and not in mid-game that it cannot be written to."""
    if folder.is_file():
        raise TuxarenaError(f"{folder} is a file, where a folder is needed")
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise TuxarenaError(f"cannot write to the folder {folder}")


class Flusher:
    """Calls one file's `flush` in a thread, and after a failure goes on trying."""

    def __init__(self, file: Path, flush: Callable[[], None], retry_seconds: float) -> None:
        self._file = file
        self._flush = flush
        self._retry_seconds = retry_seconds
        self._tasks: set[asyncio.Task[None]] = set()
        self._retrying = False

    def start(self) -> asyncio.Future[TuxarenaError | None]:
        """Gives the failure of the first try, if it fails. Nobody has to wait for that."""
        first_try = asyncio.get_running_loop().create_future()
        task = asyncio.create_task(self._keep_trying(first_try))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return asyncio.shield(first_try)

    async def finish(self) -> None:
        """Try a last time."""
        for task in self._tasks:
            task.cancel()
        if failure := await self._try():
            log.error("%s", failure)

    async def _keep_trying(self, first_try: asyncio.Future[TuxarenaError | None]) -> None:
        first_try.set_result(failure := await self._try())
        if failure is None or self._retrying:
            return
        log.error("%s; trying again every %g s", failure, self._retry_seconds)
        self._retrying = True
        while failure:
            await asyncio.sleep(self._retry_seconds)
            failure = await self._try()
        self._retrying = False
        log.info("%s has been written after all", self._file)

    async def _try(self) -> TuxarenaError | None:
        try:
            await in_thread(self._flush)
        except TuxarenaError as failure:
            return failure
        return None
