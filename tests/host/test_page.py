"""The browser client's page, digests and links, with a stand-in for the client itself."""

import asyncio
import gzip
import json
import re
from http.client import HTTPConnection
from threading import Event

import pytest

from tests.host.harness import address_of, get, order, rooms
from tests.waiting import PATIENCE_SECONDS, until
from tuxarena.errors import TuxarenaError
from tuxarena.host.web.links import qr_svg

HTML = {"Accept": "text/html,*/*"}
FILES = {
    "index.html": '{{preloads}}<script src="static/{{version}}/main.js"></script>{{version}}',
    "main.js": 'import {\n  a,\n} from "./lib/a.js";\nimport "./b.js";\nimport("./later.js");\n',
    "lib/a.js": '/** @import {T} from "./types.js" */\nexport * from "../c.js";\n',
    "b.js": 'import * as a from "./lib/a.js";\nexport const b = "./later.js";\n',
    "c.js": "",
    "later.js": "",
    "style.css": "",
    "notes.txt": "",
}


class StandIn:
    def __init__(self, folder):
        self.folder, self.built, self.broken, self.may_finish = folder, [], False, Event()
        self.may_finish.set()
        for name, text in FILES.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)

    def version(self):
        return "v1"

    def build(self, product, level, seconds):
        self.built.append((product, level.entry))
        self.may_finish.wait(PATIENCE_SECONDS)
        if self.broken:
            raise TuxarenaError("out of ink")
        return f"{product} of {level.entry}".encode() * 100


@pytest.fixture
def browser(tmp_path):
    return StandIn(tmp_path / "static")


async def fetch(server, path, **headers):
    def ask():
        connection = HTTPConnection(*address_of(server), timeout=PATIENCE_SECONDS)
        connection.request("GET", path, headers=headers)
        answer = connection.getresponse()
        answer.body = answer.read()
        connection.close()
        return answer

    return await asyncio.to_thread(ask)


async def level_path(server, room="main"):
    return "v1/{game}/{pack}/{mode}/{entry}".format_map((await rooms(server))[room])


async def test_a_browser_gets_the_page_and_any_other_client_a_line_of_text(host, browser):
    server = await host(browser=browser)
    plain = await fetch(server, "/")
    assert plain.body.startswith(b"This is a tuxarena server")
    assert not browser.built
    page = await fetch(server, "/", **HTML)
    preloads = re.findall(r'rel="modulepreload" href="static/v1/(.*?)"', page.body.decode())
    assert preloads == ["lib/a.js", "b.js", "c.js"]
    assert page.body.endswith(b'<script src="static/v1/main.js"></script>v1')
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'; ")
    assert page.headers["Cache-Control"] == "no-cache"
    assert all("Accept" in each.headers["Vary"].split(", ") for each in (page, plain))
    await until(lambda: browser.built == [("digest", "maps/yard.map")])


async def test_files_are_compressed_cached_and_named_by_their_version(host, browser):
    server = await host(browser=browser)
    script = await fetch(server, "/static/v1/lib/a.js", **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(script.body).decode() == FILES["lib/a.js"]
    assert script.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert "immutable" in script.headers["Cache-Control"]
    again = await fetch(server, "/static/v1/b.js", **{"If-None-Match": script.headers["ETag"]})
    assert again.status == 304
    for path in ("v0/b.js", "v1/notes.txt", "v1/../maps/yard.map", "v1/lib"):
        assert (await get(server, f"/static/{path}"))[0] == 404


async def test_long_cookies_break_neither_the_page_nor_the_upgrade(host, browser, join):
    server, cookies = await host(browser=browser), {"Cookie": "a=" + "b" * 9000}
    assert (await fetch(server, "/", **HTML, **cookies)).status == 200
    await join(server, options={"additional_headers": cookies})


async def test_a_digest_is_built_once_however_many_ask(host, browser):
    server = await host(browser=browser)
    path = f"/digests/{await level_path(server)}"
    browser.may_finish.clear()
    asking = asyncio.gather(*(get(server, path) for _ in range(5)))
    await until(lambda: browser.built and len(server.streams) == 5)
    browser.may_finish.set()
    assert await asking == [(200, b"digest of maps/yard.map" * 100)] * 5
    answer = await fetch(server, path, **{"Accept-Encoding": "gzip"})
    assert answer.body.startswith(b"digest")
    assert (await fetch(server, path, **{"If-None-Match": answer.headers["ETag"]})).status == 304
    assert len(browser.built) == 1


async def test_only_levels_that_rooms_have_had_or_will_open_on_are_built(host, browser, join):
    server = await host(
        {"main": {}, "next": {"maps": ("gateway",)}}, browser=browser, token="sesame"
    )
    ann, first = await join(server), await level_path(server)
    for old, new in (
        ("v1", "v0"),
        ("xtux", "mice"),
        ("SAVETHEWORLD", "HOLYWAR"),
        ("yard", "garden"),
    ):
        assert (await get(server, f"/digests/{first.replace(old, new)}"))[0] == 404
    assert not browser.built
    paths = [first, await level_path(server, "next")]
    for map in ("garden", "yard"):
        await order(server, "map", map, room="main")
        await ann.next("level", where=lambda level, map=map: level["map"] == f"{map}.map")
        paths.append(await level_path(server))
    for path in paths:
        assert (await fetch(server, f"/previews/{path}")).headers["Content-Type"] == "image/png"


async def test_a_failed_build_is_logged_and_tried_again_only_after_a_while(
    host, browser, caplog, monkeypatch
):
    server, browser.broken = await host(browser=browser), True
    path = f"/digests/{await level_path(server)}"
    assert [(await get(server, path))[0] for _ in range(3)] == [500] * 3
    assert caplog.text.count("digest of maps/yard.map for browsers: out of ink") == 1
    browser.broken = False
    monkeypatch.setattr("tuxarena.host.web.builds.monotonic", lambda: float("inf"))
    assert (await get(server, path))[0] == 200


async def test_builds_are_kept_within_a_bound_and_count_as_downloads(host, browser, monkeypatch):
    monkeypatch.setattr("tuxarena.host.web.builds.MAX_KEPT_BYTES", 3000)
    server = await host(browser=browser, downloads_per_minute=3)
    path = await level_path(server)
    statuses = [(await get(server, f"/{kind}/{path}"))[0] for kind in ("digests", "previews") * 2]
    assert statuses == [200, 200, 200, 429]
    assert [product for product, _ in browser.built] == ["digest", "preview", "digest"]


async def test_a_listing_names_who_is_in_unless_the_room_has_a_password(host, join):
    server = await host({"open": {}, "locked": {"password": "secret"}})
    level = await (await join(server, room="open")).next("level")
    await join(server, "bob", room="open", spectate=True)
    await join(server, room="locked", password="secret")
    listed = await rooms(server)
    assert [listed["open"][key] for key in ("pack", "entry")] == [level["pack"], level["entry"]]
    assert listed["open"]["members"] == [
        {"name": "ann", "bot": False, "spectator": False},
        {"name": "bob", "bot": False, "spectator": True},
    ]
    hidden = {"players": 1, "pack": None, "entry": None, "members": []}
    assert listed["locked"].items() >= hidden.items()


@pytest.mark.parametrize(
    ("choices", "on_lan", "headers", "link"),
    [
        ({}, False, {"Host": "localhost:9"}, "http://localhost:9"),
        ({}, True, {"Host": "localhost:9"}, "http://192.0.2.5:8390"),
        ({}, True, {"Host": "den.example:9"}, "http://den.example:9"),
        ({}, True, {"Host": "<b>"}, "http://192.0.2.5:8390"),
        ({}, False, {"Host": "den.example", "X-Forwarded-Proto": "https"}, "https://den.example"),
        ({"public_url": "wss://play.example/"}, False, {}, "https://play.example"),
    ],
)
async def test_the_link_is_one_that_other_machines_can_use(host, choices, on_lan, headers, link):
    server = await host(**choices)
    if on_lan:
        server.lobby.url = "ws://192.0.2.5:8390"
    assert json.loads((await fetch(server, "/link", **headers)).body) == {"url": f"{link}/"}
    code = await fetch(server, "/qr.svg?room=main", **headers)
    assert code.body == qr_svg(f"{link}/#room=main")
    assert (await fetch(server, "/link?room=nowhere", **headers)).status == 404


async def test_thirty_guests_behind_one_address_load_join_and_follow_the_levels(
    host, browser, join, cleanup, monkeypatch
):
    monkeypatch.setattr("ipaddress.IPv4Address.is_loopback", False)
    server = await host(browser=browser, token="sesame", timings={"hello_seconds": 99})

    async def load(stream, path):
        reader, writer = stream
        writer.write(f"GET {path} HTTP/1.1\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))

    async def arrive(name, paths):
        streams = [await asyncio.open_connection(*address_of(server)) for _ in paths]
        for _, writer in streams:
            cleanup.callback(writer.close)
        await asyncio.gather(*map(load, streams, paths))
        return streams[0], await join(server, name, options={"text": True})

    path = await level_path(server)
    paths = "/rooms", "/link", "/qr.svg", "/static/v1/b.js", f"/previews/{path}", f"/digests/{path}"
    guests = await asyncio.gather(*(arrive(f"guest {number}", paths) for number in range(30)))
    assert len(server.streams) >= 30 * 7
    for name in ("garden", "yard") * 2:
        await order(server, "map", name)
        path = await level_path(server)
        await asyncio.gather(*(load(stream, f"/digests/{path}") for stream, _ in guests))
    assert all(client.connected for _, client in guests)
