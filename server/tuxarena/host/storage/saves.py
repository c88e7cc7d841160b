"""The file in which a room keeps its campaign."""

import asyncio
from pathlib import Path
from threading import Lock
from typing import Any

from tuxarena.errors import TuxarenaError
from tuxarena.host.storage.files import (
    Flusher,
    Versioned,
    decode_stored,
    encode_stored,
    require_writable,
)
from tuxarena.matches.campaign import Checkpoint
from tuxarena.storage import InUseError, StoredFile

SAVE_VERSION = 1


class Save(Versioned, frozen=True):
    """Where a campaign has got to, and what each player brought there, by name."""

    game: str
    map: str
    mode: str
    players: dict[str, dict[str, Any]]


class SaveFile:
    """Belongs to one server at a time: for as long as it runs, or in a cluster has the room."""

    def __init__(self, path: Path, in_cluster: bool, retry_seconds: float) -> None:
        """Raises a TuxarenaError."""
        require_writable(path.parent)
        self.file = StoredFile(path, keep_previous=True)
        self._in_cluster = in_cluster
        self._in_use = False
        self._changing_hands = Lock()
        self._flusher = Flusher(path, self._flush, retry_seconds)
        if not in_cluster:
            self.take()

    def take(self) -> None:
        """Keep other servers from it. Waits for the disk, and raises a TuxarenaError."""
        with self._changing_hands:
            try:
                self.file.claim()
            except InUseError as error:
                raise TuxarenaError(
                    f"another server is using the save {self.file.path}; "
                    "stop that one, or give this one a file of its own"
                ) from error
            self._in_use = True

    def read(self) -> Save | None:
        """Waits for the disk, and raises a TuxarenaError."""
        path, text = self.file.path, self.file.read()
        if text is None:
            return None
        if not text.strip():
            previous = self.file.previous
            restore = f"copy {previous} over it, or " if previous.exists() else ""
            raise TuxarenaError(f"the save {path} is empty; {restore}delete it to start again")
        return decode_stored(text, path, Save, SAVE_VERSION, "a saved campaign")

    def write(self, game: str, checkpoint: Checkpoint) -> asyncio.Future[TuxarenaError | None]:
        """Gives the failure of the first try, if it fails."""
        save = Save(game, *checkpoint, version=SAVE_VERSION)
        self.file.stage(lambda _: encode_stored(save))
        return self._flusher.start()

    def give_up(self) -> None:
        """The room has closed. Once all is written, another node may take the file."""
        if self._in_cluster:
            self._in_use = False
            self._flusher.start()

    async def close(self) -> None:
        self._in_use = False
        await self._flusher.finish()

    def _flush(self) -> None:
        with self._changing_hands:
            self.file.flush()
            if not self._in_use:
                self.file.release()
