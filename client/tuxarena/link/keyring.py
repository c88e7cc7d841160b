"""The keys by which servers know this player, in a file that nobody else may read."""

from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct
from platformdirs import user_state_path

from tuxarena.errors import TuxarenaError
from tuxarena.link.address import Address
from tuxarena.protocol.messages import Word
from tuxarena.storage import StoredFile

VERSION = 1
MOST_KEYS = 1000


class _Header(Struct):
    version: int


class _Contents(_Header):
    keys: dict[str, Word]
    """By `HOST:PORT` or `HOST:PORT SLOT`, the longest unused first."""


class Keyring:
    """A key for each server and slot. A slot is for another player of the same user, such as a bot.

    If the file cannot be used, it is left alone and keys last as long as this object. Both methods
    may wait for the disk.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_state_path("tuxarena") / "keys.json"
        self._file = StoredFile(self.path, private=True)
        self._in_memory: dict[str, str] = {}

    def key_for(self, server: Address, slot: str = "") -> str | None:
        try:
            keys = self._parsed(self._file.read())
        except TuxarenaError:
            keys = self._in_memory
        return keys.get(_entry(server, slot))

    def keep(self, server: Address, key: str, slot: str = "") -> None:
        """Takes effect even if it cannot be saved, which raises a TuxarenaError."""
        entry = _entry(server, slot)
        self._in_memory[entry] = key
        self._file.stage(partial(self._edit, entry, key))
        self._file.flush()

    def _edit(self, entry: str, key: str, text: str | None) -> str:
        others = [each for each in self._parsed(text).items() if each[0] != entry]
        contents = _Contents(VERSION, dict([*others, (entry, key)][-MOST_KEYS:]))
        return msgspec.json.format(msgspec.json.encode(contents)).decode() + "\n"

    def _parsed(self, text: str | None) -> dict[str, str]:
        if not text:
            return {}
        try:
            if (version := msgspec.json.decode(text, type=_Header).version) > VERSION:
                raise TuxarenaError(
                    f"{self.path} has version {version}, and needs a newer tuxarena"
                )
            return msgspec.json.decode(text, type=_Contents).keys
        except (msgspec.DecodeError, RecursionError) as error:
            raise TuxarenaError(f"{self.path} is damaged ({error}); repair or remove it") from error


def _entry(server: Address, slot: str) -> str:
    return f"{server.server} {slot}" if slot else server.server
