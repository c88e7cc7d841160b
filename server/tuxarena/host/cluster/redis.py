"""A directory that nodes share, in Valkey or Redis."""

import asyncio
import secrets
import ssl
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any

import msgspec
from redis import AuthenticationError, InvalidResponse, RedisError, ResponseError
from redis.asyncio import Redis

from tuxarena.errors import TuxarenaError
from tuxarena.host.cluster.directory import Directory, DirectoryDownError
from tuxarena.host.limits import Timings
from tuxarena.host.logs import log
from tuxarena.protocol.rooms import RoomListing
from tuxarena.text import printable, quoted

ROOM_KEY = "tuxarena:room:"
NODE_KEY = "tuxarena:node:"
RENEWALS_TO_SETTLE = 1.5
RENEWALS_TO_SHOW_LIFE = 2.5

# Both scripts take a key and an entry for each room. An entry is ours if it has our URL.
HOLD = """
local owners = {}
for i, key in ipairs(KEYS) do
    local held = redis.call('GET', key)
    if not held or cjson.decode(held).url == cjson.decode(ARGV[i]).url then
        redis.call('SET', key, ARGV[i], 'PX', ARGV[#ARGV])
        held = ARGV[i]
    end
    owners[i] = held
end
return owners
"""
RELEASE = """
for i, key in ipairs(KEYS) do
    local held = redis.call('GET', key)
    if held and cjson.decode(held).url == cjson.decode(ARGV[i]).url then
        redis.call('DEL', key)
    end
end
"""


class SharedDirectory(Directory):
    shared = True

    def __init__(self, url: str, node_url: str, timings: Timings) -> None:
        try:
            self._redis = Redis.from_url(url)
        except (ValueError, TypeError):
            # Its text may quote the password.
            raise TuxarenaError("the directory's address is not a valid redis:// URL") from None
        self._silence = (
            "no answer; check whether it uses TLS" if url.startswith("rediss:") else "no answer"
        )
        self._node_url = node_url
        self._node_key = NODE_KEY + node_url
        self._instance_id = secrets.token_bytes(8)
        self._timings = timings
        self._lifetime_ms = round(timings.entry_seconds * 1000)
        self._down = False
        self._known_here = False
        self._settled_at = 0.0
        self._listing: list[RoomListing] = []
        self._listed_at = 0.0
        self._one_at_a_time = asyncio.Lock()

    async def register(self) -> None:
        if fault := await self._lasting_fault():
            await self._redis.aclose()
            raise TuxarenaError(f"cannot use the directory: {printable(fault)}")
        with suppress(DirectoryDownError):
            async with self._asking():
                if await self._check_in() is None:
                    return
            # Another's id was there. A node that crashed here does not renew it; a live one does.
            await asyncio.sleep(RENEWALS_TO_SHOW_LIFE * self._timings.renewal_seconds)
            async with self._asking():
                if await self._redis.get(self._node_key) in (None, self._instance_id):
                    return
            await self._redis.aclose()
            raise TuxarenaError(self._duplicate_url)

    async def claim(self, entry: RoomListing) -> RoomListing:
        async with self._asking():
            await self._check_in()
        await asyncio.sleep(self._settled_at - monotonic())
        async with self._asking():
            return (await self._hold([entry]))[0]

    async def renew(self, entries: Sequence[RoomListing]) -> Collection[str]:
        async with self._asking(even_if_down=True):
            await self._check_in()
            owners = await self._hold(entries)
        return {ours.name for ours, owner in zip(entries, owners, strict=True) if ours != owner}

    async def release(self, entries: Sequence[RoomListing]) -> None:
        with suppress(DirectoryDownError):
            async with self._asking():
                await self._run(RELEASE, entries)

    async def find(self, name: str) -> RoomListing | None:
        async with self._asking():
            return next(iter(_decoded([await self._redis.get(ROOM_KEY + name)])), None)

    async def entries(self) -> Sequence[RoomListing]:
        asked_at = monotonic()
        with suppress(DirectoryDownError):
            async with self._asking():
                # All who were waiting share one answer, so that a crowd cannot delay renewals.
                if self._listed_at <= asked_at:
                    began = monotonic()
                    self._listing, self._listed_at = await self._list(), began
                return self._listing
        return ()

    async def close(self) -> None:
        with suppress(DirectoryDownError):
            async with self._asking():
                await self._redis.delete(self._node_key)
        await self._redis.aclose()

    @property
    def _duplicate_url(self) -> str:
        return f"another node also calls itself {self._node_url}; give each its own --public-url"

    async def _lasting_fault(self) -> str | None:
        """What is wrong that no waiting will mend. A directory that is only down has no fault."""
        try:
            async with asyncio.timeout(self._timings.directory_timeout_seconds):
                await self._redis.set(self._node_key + ":trial", b"", px=1)
                await self._hold([])
                await self._list()
        except AuthenticationError:
            return "it refuses the user name or the password in its URL, or wants one"
        except (TypeError, ValueError, AttributeError, LookupError) as error:
            return f"its URL has an option that is not valid ({error}); for TLS, use rediss://"
        except (ResponseError, InvalidResponse) as error:
            return f"it answered {quoted(str(error))}"
        except (RedisError, OSError) as error:
            if isinstance(cause := error.__context__, ssl.SSLError):
                return f"TLS failed ({cause.reason}); rediss:// uses TLS, and redis:// does not"
        return None

    async def _check_in(self) -> object:
        """Leave this node's id, and give the one that was there."""
        instance_id = await self._redis.set(
            self._node_key, self._instance_id, px=self._lifetime_ms, get=True
        )
        if instance_id not in (None, self._instance_id) and self._known_here:
            log.error("%s", self._duplicate_url)
        if instance_id is None and self._known_here:
            # The others' entries are gone too. Let them register before taking a name of theirs.
            self._settled_at = monotonic() + RENEWALS_TO_SETTLE * self._timings.renewal_seconds
        self._known_here = True
        return instance_id

    async def _list(self) -> list[RoomListing]:
        keys = {key async for key in self._redis.scan_iter(ROOM_KEY + "*", count=1000)}
        return _decoded(await self._redis.mget(sorted(keys))) if keys else []

    async def _hold(self, entries: Sequence[RoomListing]) -> list[RoomListing]:
        return [
            msgspec.json.decode(held, type=RoomListing) for held in await self._run(HOLD, entries)
        ]

    async def _run(self, script: str, entries: Sequence[RoomListing]) -> Any:
        keys = [ROOM_KEY + entry.name for entry in entries]
        values = map(msgspec.json.encode, entries)
        return await self._redis.eval(script, len(keys), *keys, *values, self._lifetime_ms)

    @asynccontextmanager
    async def _asking(self, even_if_down: bool = False) -> AsyncIterator[None]:
        """Bound the wait. Once the directory is down only renewals try it, so no player waits."""
        if self._down and not even_if_down:
            raise DirectoryDownError
        # In order, so that the release of a name cannot overtake a newer claim to it.
        async with self._one_at_a_time:
            if self._down and not even_if_down:
                raise DirectoryDownError
            try:
                async with asyncio.timeout(self._timings.directory_timeout_seconds):
                    yield
            except (RedisError, OSError, msgspec.DecodeError) as error:
                if not self._down:
                    log.warning(
                        "the directory is down, and games go on: %s", str(error) or self._silence
                    )
                self._down = True
                raise DirectoryDownError from error
            if self._down:
                log.info("the directory is back")
            self._down = False


def _decoded(values: Iterable[bytes | str | None]) -> list[RoomListing]:
    return [msgspec.json.decode(value, type=RoomListing) for value in values if value is not None]
