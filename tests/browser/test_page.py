"""What is the same in every game: joining, keeping a seat, failures and users' text."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

from playwright.async_api import expect

from tests.browser.arenas import shooting_range
from tests.browser.guests import PHONE_SIDEWAYS, page_of
from tests.running import serving, tuxarena
from tuxarena.link import join
from tuxarena.link.joining import make_hello
from tuxarena.protocol.messages import Say

MARKUP = "<img src=x onerror=f()>"
ADMIN = {"TUXARENA_ADMIN_TOKEN": "sesame-sesame-sesame"}


def welcomes(guest):
    return [each for each in guest.received if each["type"] == "welcome"]


async def is_told(guest, words):
    await expect(guest.page.get_by_role("alert")).to_contain_text(words, timeout=20_000)


@asynccontextmanager
async def relay(server):
    """A way to a server, whose `cut` ends every connection with no close frame."""
    writers = []

    async def copy(reader, writer):
        writers.append(writer)
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        port = int(server.url.rpartition(":")[2])
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    def cut():
        while writers:
            writers.pop().transport.abort()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as listener:
        try:
            yield SimpleNamespace(
                url=f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}", cut=cut
            )
        finally:
            cut()


async def test_the_seat_outlasts_a_reload_and_a_break_but_not_leaving(new_guest, tmp_path):
    with serving(*shooting_range(tmp_path)) as server:
        guest = await new_guest(PHONE_SIDEWAYS)
        async with relay(server) as network:
            await guest.join(network)
            await guest.page.reload()
            await guest.sees_the_game()
            await guest.page.wait_for_load_state("networkidle")
            network.cut()
            await guest.page.get_by_text("Reconnected.").wait_for()
            await guest.sees_the_game()
            assert [(each["you"], each["name"]) for each in welcomes(guest)] == [(1, "Ada")] * 3

            await guest.press("Menu")
            await guest.press("Leave")
            await guest.page.reload()
            await guest.page.get_by_text("Nobody is here yet").wait_for()
            await expect(guest.page.get_by_label("Name")).to_have_value("Ada")
            await guest.page.close()


async def test_each_refusal_says_what_to_do(new_guest, tmp_path):
    room = (*shooting_range(tmp_path), "--password", "fish", "--capacity", 1)
    with serving(*room, env=ADMIN) as server:
        guest = await new_guest()
        await guest.page.goto(page_of(server) + "#room=nowhere")
        await is_told(guest, "no room called “nowhere”")
        await guest.page.get_by_role("radio", name="main").check()
        await guest.page.get_by_label("Name").fill("Ada")
        await guest.page.get_by_label("Password", exact=True).fill("chips")
        await guest.press("Play")
        await is_told(guest, "password. Ask the host for it")

        async with join(server.url, make_hello("Bob", password="fish")):
            await guest.page.keyboard.type("fish\n")
            await is_told(guest, "Watch it, pick another room")
        await guest.press("Play")
        await guest.sees_the_game()
        await asyncio.to_thread(tuxarena, "admin", server.url, "kick", "Ada", env=ADMIN)
        await is_told(guest, "Ask the host before you join again")

        await guest.page.goto("about:blank")
        await guest.join(server, link="#room=main&password=fish&private")
        assert "fish" not in guest.page.url
        await guest.page.wait_for_load_state("networkidle")
        server.terminate()
        await is_told(guest, "The server is shutting down")
        await guest.leave_a_stopped_server()


async def test_names_and_chat_stay_text_and_menus_work_by_keyboard(new_guest, tmp_path):
    with serving(*shooting_range(tmp_path)) as server:
        guest = await new_guest()
        page, keys = guest.page, guest.page.keyboard
        async with join(server.url, make_hello(MARKUP)) as other:
            await page.goto(page_of(server))
            await page.get_by_text(MARKUP).wait_for()
            await keys.type("<b>Ada</b>\n")
            await guest.sees_the_game()
            other.send(Say("<script>f()</script>"))
            await page.get_by_text(f"{MARKUP} <script>f()</script>").wait_for()
            await keys.type("twasd &amp;\n")
            await page.get_by_text("<b>Ada</b> wasd &amp;").wait_for()
            assert not any(any(each.get("move", ())) for each in guest.sent)
            await guest.press("Scores")
            await page.get_by_label("Scores").get_by_text(MARKUP).wait_for()

            for key in ("Escape", "Tab", "Tab", "Tab", "Enter"):
                await keys.press(key)
            await page.get_by_role("button", name=MARKUP).wait_for()
            await expect(page.locator(".choices button").first).to_be_focused()
            assert await page.locator("body img, body script").count() == 0
            await keys.press("Enter")
            vote = await guest.until(lambda: [e for e in guest.sent if e["type"] == "vote"])
            assert vote[0]["map"] == guest.latest("maps")["maps"][0]

            await guest.press("Menu")
            await guest.press("Settings")
            await keys.press("F2")
            await expect(page.get_by_label("Minimap")).not_to_be_checked()
            await expect(page.locator(".minimap")).to_be_hidden()


async def test_a_redirect_leads_to_the_other_node_and_nowhere_but_a_server(new_guest, tmp_path):
    with serving(*shooting_range(tmp_path), "--password", "fish") as server:
        guest = await new_guest()
        targets = ["javascript:f()//", f"{server.url}/main"]

        def redirect(socket):
            answer = json.dumps({"type": "redirect", "url": targets.pop(0), "key": "given"})
            socket.on_message(lambda _: socket.send(answer))

        async with relay(server) as first_node:
            await guest.page.route_web_socket(f"{first_node.url}/*", redirect)
            await guest.ask_to_join(first_node, link="#room=main&password=fish")
            await is_told(guest, "cannot be used")
            await guest.press("Play")
            await guest.sees_the_game()
            assert guest.page.url == page_of(server) + "#room=main"
            assert [each for each in guest.sent if each["type"] == "hello"][-1]["key"] == "given"


async def test_a_browser_that_is_too_old_is_told_so(new_guest, tmp_path):
    with serving(*shooting_range(tmp_path)) as server:
        guest = await new_guest()
        await guest.page.add_init_script("delete window.DecompressionStream")
        await guest.page.goto(page_of(server))
        await guest.page.get_by_text("This browser is too old").wait_for()


async def test_a_game_looks_the_same_after_another_games_room_was_picked(new_guest, tmp_path):
    (tmp_path / "server.toml").write_text('[rooms.arena]\n[rooms.board]\nmode = "TACTICS"\n')
    with serving("--config", tmp_path / "server.toml") as server:
        guest = await new_guest()
        await guest.page.goto(page_of(server) + "#room=arena")
        await guest.page.get_by_role("radio", name="Tux").wait_for()
        await guest.page.get_by_role("radio", name="board").check()
        await guest.page.get_by_label("Name", exact=True).fill("Ada")
        await guest.press("Play")
        await expect(guest.page.locator(".weapons small").first).to_have_css("position", "static")

        for name in ("Menu", "Leave"):
            await guest.press(name)
        await guest.page.get_by_role("radio", name="arena").check()
        await guest.press("Play")
        await expect(guest.page.locator(".dashboard small")).to_have_css("position", "absolute")
