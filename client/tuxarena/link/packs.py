"""Fetching a level's pack once, and keeping it under its hash."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from tuxarena.formats.packs import Pack
from tuxarena.formats.snapshots import MAX_PACK_BYTES
from tuxarena.link.address import Address, LinkError
from tuxarena.link.web import Progress, TransientError, download

MAX_CACHE_BYTES = 512 * 2**20
RETRY_PAUSES_SECONDS = (0.5, 1, 2, 4, 8)


class PackCache:
    """A folder of packs. It is only ever a saving: if it fails, packs are fetched again."""

    def __init__(self, folder: Path | None = None, limit: int = MAX_CACHE_BYTES) -> None:
        self.folder = folder or user_cache_path("tuxarena") / "packs"
        self._limit = limit

    def get(self, sha256: str) -> Pack | None:
        file = self.folder / f"{sha256}.zip"
        with suppress(OSError):
            pack = Pack(file.read_bytes())
            if pack.sha256 == sha256:
                os.utime(file)
                return pack
        return None

    def put(self, pack: Pack) -> None:
        # A file that is cut short fails the check in `get`, so it need not be written atomically.
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            self._make_room(len(pack.zipped))
            (self.folder / f"{pack.sha256}.zip").write_bytes(pack.zipped)

    def _make_room(self, needed: int) -> None:
        files = {file: file.stat() for file in self.folder.glob("*.zip")}
        for file in sorted(files, key=lambda each: files[each].st_mtime_ns, reverse=True):
            needed += files[file].st_size
            if needed > self._limit:
                file.unlink(missing_ok=True)


async def fetch_pack(
    address: Address, sha256: str, progress: Progress | None = None, cache: PackCache | None = None
) -> Pack:
    """The pack of a `level` message, from the cache or else the server. Raises LinkError."""
    cache = cache or PackCache()
    if cached := await asyncio.to_thread(cache.get, sha256):
        return cached
    pack = Pack(await _download_with_retries(address, sha256, progress))
    if pack.sha256 != sha256:
        raise LinkError("the level was damaged during the download (its hash differs); try again")
    await asyncio.to_thread(cache.put, pack)
    return pack


async def _download_with_retries(address: Address, sha256: str, progress: Progress | None) -> bytes:
    """A change of level sends a whole room for its pack at once, and the server takes a few.

    Nor should a break in the network cost the seat, which outlasts it.
    """
    pauses = iter(RETRY_PAUSES_SECONDS)
    while True:
        try:
            return await download(
                address, f"/packs/{sha256}", "the level", MAX_PACK_BYTES, progress
            )
        except TransientError:
            if (pause := next(pauses, None)) is None:
                raise
            await asyncio.sleep(pause)
