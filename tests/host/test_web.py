"""Plain HTTP: the routes, their caching, and the limits on a request."""

import asyncio
import gzip
import hashlib
import random
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.host.harness import HANDSHAKE, address_of, exchange, frame, get, metric, pack, rooms
from tests.waiting import until
from tuxarena.formats.levels import PackedLevel
from tuxarena.formats.packs import Pack


async def test_http_gives_health_rooms_and_the_pack(host, join):
    server = await host(capacity=5)
    sha256 = (await (await join(server)).next("level"))["pack"]
    assert await get(server, "/healthz") == (200, b"ok\n")
    listed = (await rooms(server))["main"]
    expected = {"game": "xtux", "map": "yard.map", "mode": "SAVETHEWORLD", "players": 1}
    assert listed.items() >= {**expected, "capacity": 5, "url": f"{server.url}/main"}.items()
    assert hashlib.sha256((await get(server, f"/packs/{sha256}"))[1]).hexdigest() == sha256
    assert await get(server, f"/packs/{sha256}", "HEAD") == (200, b"")


async def test_a_large_pack_arrives_whole(host):
    server = await host()
    large = Pack(random.Random(1).randbytes(12 * 2**20))
    server.services.recent_levels.append(PackedLevel(large, "xtux", "large.map", "HOLYWAR"))
    assert await get(server, f"/packs/{large.sha256}") == (200, large.zipped)


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (b"GET /packs/../../etc/passwd HTTP/1.1\r\n\r\n", b"404"),
        (b"GET /packs/" + b"0" * 64 + b" HTTP/1.0\r\n\r\n", b"404"),
        (b"POST /rooms HTTP/1.1\r\n\r\n", b"405"),
        (b"POST /nowhere HTTP/1.1\r\n\r\n", b"405"),
        (b"GET //rooms/ HTTP/1.1\r\n\r\n", b"200"),
        (b"GET /rooms HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", b"400"),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 20_000 + b"\r\n\r\n", b"431"),
        (b"GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n", b"426"),
        (b"\xff\xfe nonsense\r\n\r\n", b"400"),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 20_000, b"431"),
        (HANDSHAKE.replace(b"13", b"12"), b"400"),
    ],
    ids=len,
)
async def test_an_odd_request_gets_its_status(host, request_bytes, status):
    server = await host(timings={"hello_seconds": 0.3})
    assert (await exchange(server, request_bytes)).split()[1] == status


async def test_metrics_count_what_happens(host, join):
    server = await host()
    ann = await join(server)
    await join(server, "eve", spectate=True)
    await ann.state()
    assert [await metric(server, name) for name in ("rooms", "players", "spectators")] == [1, 1, 1]
    for name in ("tick_seconds_count", "sent_bytes_total", "received_bytes_total"):
        assert await metric(server, name) > 0


def ask(http, path, method="GET", **headers):
    def request():
        http.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
        response = http.getresponse()
        return response, response.read()

    return asyncio.to_thread(request)


async def test_one_connection_serves_many_requests_and_then_a_websocket(host):
    server = await host()
    with closing(HTTPConnection(*address_of(server))) as http:
        await ask(http, "/healthz")
        first = http.sock
        assert [(await ask(http, path))[0].status for path in ("/rooms", "/x")] == [200, 404]
        assert http.sock is first
        first.sendall(HANDSHAKE + frame(pack("hello", protocol=1, name="ann")))
        await until(lambda: server.lobby.people)


async def test_requests_sent_in_a_row_are_answered_in_order_and_then_time_runs_out(host):
    server = await host(timings={"hello_seconds": 0.3})
    requests = b"GET /healthz HTTP/1.1\r\n\r\nGET /nowhere HTTP/1.1\r\n\r\n" * 500
    answers = await exchange(server, requests + b"GET /half")
    assert [each[:3] for each in answers.split(b"HTTP/1.1 ")[1:]] == [b"200", b"404"] * 500


async def test_a_pack_is_cached_for_good_and_a_copy_that_is_current_is_no_download(host):
    server = await host(downloads_per_minute=1)
    sha256 = server.lobby.rooms["main"].level.pack.sha256
    with closing(HTTPConnection(*address_of(server))) as http:
        first, content = await ask(http, f"/packs/{sha256}", Accept_Encoding="gzip")
        assert hashlib.sha256(content).hexdigest() == sha256
        assert "immutable" in first.headers["Cache-Control"]
        again, content = await ask(http, f"/packs/{sha256}", If_None_Match=first.headers["ETag"])
        assert (again.status, again.headers["ETag"], content) == (304, f'"{sha256}"', b"")
        assert (await ask(http, f"/packs/{sha256}", If_None_Match='"other"'))[0].status == 429


async def test_text_is_compressed_and_only_the_public_json_is_open_to_other_sites(host):
    with closing(HTTPConnection(*address_of(await host()))) as http:
        metrics, content = await ask(http, "/metrics", Accept_Encoding="gzip", Origin="null")
        assert b"tuxarena_rooms" in gzip.decompress(content)
        assert "Access-Control-Allow-Origin" not in metrics.headers
        for method in ("GET", "OPTIONS"):
            asked = {"Origin": "null", "Access_Control_Request_Method": "GET"}
            listing, _ = await ask(http, "/rooms", method, **asked)
            assert (listing.status, listing.headers["Access-Control-Allow-Origin"]) == (200, "*")


async def test_a_download_that_is_not_read_holds_little_memory_and_is_cut_off(host):
    server = await host(timings={"stall_seconds": 0.2})
    large = Pack(bytes(64 * 2**20))
    server.services.recent_levels.append(PackedLevel(large, "xtux", "large.map", "HOLYWAR"))
    unsent = []

    def gone():
        unsent.extend(stream.unsent_bytes for stream in server.streams)
        return unsent and not server.streams

    with socket.create_connection(address_of(server)) as deaf:
        deaf.sendall(f"GET /packs/{large.sha256} HTTP/1.1\r\n\r\n".encode())
        await until(gone)
    assert 0 < max(unsent) < 2**20


async def test_another_sites_page_reads_no_names_from_a_server_for_this_machine(host, join):
    server = await host()
    await join(server, "Zelda")
    with closing(HTTPConnection(*address_of(server))) as http:
        assert b"Zelda" in (await ask(http, "/rooms"))[1]
        assert b"Zelda" not in (await ask(http, "/rooms", Origin="null"))[1]
