import os

import pytest
from websockets.datastructures import Headers
from websockets.http11 import Response

from tests.link.mocks import mock_server
from tuxarena.formats.packs import MAX_PACK_BYTES, Pack
from tuxarena.link import LinkError, fetch_pack, packs
from tuxarena.link.packs import PackCache

PACK = Pack(bytes(600_000))
PATH = f"/packs/{PACK.sha256}"


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(packs, "RETRY_PAUSES_SECONDS", (0, 0))


async def test_a_pack_is_fetched_once_with_progress():
    progress = []
    async with mock_server(pages={PATH: PACK.zipped}) as mock:
        for _ in range(2):
            fetched = await fetch_pack(mock.address, PACK.sha256, lambda *p: progress.append(p))
            assert fetched == PACK
    assert mock.requests == [PATH]
    assert len(progress) > 1
    assert progress[-1] == (600_000, 600_000)


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (b"another", "hash differs"),
        (Response(200, "OK", Headers({"Content-Length": str(MAX_PACK_BYTES + 1)})), "128 MiB"),
        (Response(200, "OK", Headers({"Content-Length": "9"}), b"short"), "connection broke"),
        (None, "HTTP 404"),
    ],
)
async def test_a_wrong_pack_is_refused_and_not_kept(page, reason):
    async with mock_server(pages={PATH: page}) as mock:
        with pytest.raises(LinkError, match=reason):
            await fetch_pack(mock.address, PACK.sha256)
    assert not PackCache().folder.exists()


async def test_a_pack_of_unstated_length_is_cut_off_at_the_limit(monkeypatch):
    monkeypatch.setattr(packs, "MAX_PACK_BYTES", 1000)
    async with mock_server(pages={PATH: Response(200, "OK", Headers(), PACK.zipped)}) as mock:
        with pytest.raises(LinkError, match="over the limit"):
            await fetch_pack(mock.address, PACK.sha256)


async def test_a_busy_server_is_asked_again_and_so_is_one_that_broke_off():
    busy = Response(429, "Too Many Requests", Headers({"Content-Length": "0"}))
    broken = Response(200, "OK", Headers({"Content-Length": "9"}), b"short")
    async with mock_server(pages={PATH: [busy, broken, PACK.zipped]}) as mock:
        assert await fetch_pack(mock.address, PACK.sha256) == PACK


async def test_a_damaged_or_unusable_cache_only_costs_a_download(tmp_path):
    (damaged := tmp_path / f"{PACK.sha256}.zip").write_bytes(b"cut short")
    async with mock_server(pages={PATH: PACK.zipped}) as mock:
        for folder in (tmp_path, damaged / "under a file"):
            assert await fetch_pack(mock.address, PACK.sha256, cache=PackCache(folder)) == PACK
    assert damaged.read_bytes() == PACK.zipped


def test_a_full_cache_drops_what_was_used_longest_ago(tmp_path):
    cache = PackCache(tmp_path, limit=25)
    first, second, third = (Pack(bytes([number]) * 10) for number in range(3))
    for age, pack in enumerate((first, second)):
        cache.put(pack)
        os.utime(tmp_path / f"{pack.sha256}.zip", (age, age))
    cache.get(first.sha256)
    cache.put(third)
    assert [cache.get(pack.sha256) for pack in (first, second, third)] == [first, None, third]
