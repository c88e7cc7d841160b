"""Reading each file of a level once, so that the level and its pack hold the same bytes."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.resources.abc import Traversable

from tuxarena.errors import TuxarenaError

MAX_FILE_BYTES = 16 * 2**20
MAX_PACK_BYTES = 128 * 2**20
MAX_PACK_FILES = 4096

_contents: ContextVar[dict[str, bytes]] = ContextVar("contents")


class TooLargeError(TuxarenaError):
    def __init__(self) -> None:
        super().__init__(
            f"the level's files are over the limit of {MAX_PACK_FILES:,} files "
            f"and {MAX_PACK_BYTES >> 20} MiB for one pack; use fewer or smaller ones"
        )


@contextmanager
def snapshot() -> Iterator[None]:
    """Inside this, and in this thread, a file keeps the content that it had when first read."""
    token = _contents.set({})
    try:
        yield
    finally:
        _contents.reset(token)


def content_of(file: Traversable) -> bytes:
    """A file, up to one byte past the limit. Raises OSError, or TooLargeError in a snapshot."""
    contents, key = _contents.get({}), str(file)
    if key not in contents:
        if sum(map(len, contents.values())) > MAX_PACK_BYTES:
            raise TooLargeError
        with file.open("rb") as stream:
            contents[key] = stream.read(MAX_FILE_BYTES + 1)
    return contents[key]


def forget(file: Traversable) -> None:
    """Take a file that turned out to be no part of the level out of the snapshot."""
    _contents.get({}).pop(str(file), None)
