"""The page and a server's memory: keys, a device's code, standings and the moderator's menu."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.guests import PHONE, page_of
from tests.host.community.evening import RULES, rounds, win
from tests.host.harness import Client, order
from tests.running import serving, tuxarena
from tests.waiting import until
from tuxarena.link import Keyring, join, make_hello

MARKUP = "<img src=x onerror=f()>"
TOKEN = "sesame-sesame-sesame"
STORED_KEY = "JSON.parse(localStorage['tuxarena.identity'] ?? '{}').key"


def sent(guest, kind):
    return [each for each in guest.sent if each["type"] == kind]


async def choose(guest, entry):
    await guest.press("Menu")
    await guest.press(entry)


async def test_a_key_in_a_link_is_taken_only_if_the_player_came_from_another_node(new_guest):
    with serving() as server:
        page, answers = (await new_guest()).page, [False, True]
        other_host = page_of(server).replace("127.0.0.1", "localhost")
        page.on("dialog", lambda asked: asked.accept() if answers.pop(0) else asked.dismiss())
        for key, referrer, kept in [
            ("from-a-chat", None, None),
            ("declined", other_host, None),
            ("agreed", other_host, "agreed"),
            ("too-late", page_of(server), "agreed"),
        ]:
            await page.goto("about:blank")
            await page.goto(f"{page_of(server)}#room=main&key={key}", referer=referrer)
            await page.get_by_role("link", name="Recent rounds").wait_for()
            assert page.url == f"{page_of(server)}#room=main"
            assert await page.evaluate(STORED_KEY) == kept
        await page.close()


async def test_a_player_has_standings_and_takes_them_to_another_device(new_guest, tmp_path):
    (rules := tmp_path / "sudden.py").write_text(RULES)
    with serving("--gametype", rules) as server:
        guest = await new_guest()
        page = guest.page
        await guest.join(server, MARKUP)
        key = guest.latest("welcome")["key"]
        await page.reload()
        await guest.sees_the_game()
        assert [hello.get("key") for hello in sent(guest, "hello")] == [None, key]

        await page.keyboard.type("t/win\n")
        await guest.until(lambda: guest.latest("result"))
        await choose(guest, "Standings")
        await guest.press("All time")
        cells = page.locator(".ladder .gold td")
        await expect(cells).to_contain_text(["1", f"{MARKUP}you", "1", "1"])
        await guest.press("Close")

        await page.keyboard.type("t/code\n")
        code = await page.locator("dialog .code").inner_text()
        assert re.fullmatch(r"\d{3}-\d{3}-\d{3}", code)
        await guest.press("Close")
        await choose(guest, "Leave")
        await page.evaluate("localStorage.clear()")
        await page.goto("about:blank")
        await guest.join(server, MARKUP)
        assert guest.latest("welcome")["name"] != MARKUP
        await page.keyboard.type(f"t/code {code}\n")
        await page.get_by_text(f"Joined again as {MARKUP}.").wait_for()
        assert "resume" not in sent(guest, "hello")[-1]
        assert await page.locator("body img").count() == 0
        await page.close()


async def test_a_moderator_acts_from_a_phone_and_is_asked_before_a_ban(new_guest, monkeypatch):
    monkeypatch.setenv("TUXARENA_ADMIN_TOKEN", TOKEN)
    with serving("--gametype", "teams") as server:
        guest = await new_guest(PHONE)
        page, answers = guest.page, guest.page.locator(".answers")
        pest_button = page.get_by_role("button", name=MARKUP)
        await guest.join(server)
        await page.reload()
        await guest.sees_the_game()
        async with join(server.url, make_hello(MARKUP), keyring=Keyring()) as pest:
            done = await asyncio.to_thread(tuxarena, "admin", server.url, "promote", "Ada")
            assert done.returncode == 0, done.stderr
            await guest.until(lambda: guest.latest("role"))
            await choose(guest, "Moderate")
            await pest_button.tap()
            await guest.press("Mute")
            await expect(pest_button).to_contain_text("muted")
            await expect(pest_button).to_be_focused()
            await expect(answers).to_contain_text(MARKUP)

            await page.locator(".command input").first.fill("plenty")
            await page.keyboard.press("Enter")
            await expect(answers.locator(".red")).to_be_visible()

            await pest_button.tap()
            await page.get_by_label("How long").select_option("1 day")
            await page.get_by_label("Reason").fill("for spam")
            await guest.press("Ban…")
            await expect(page.get_by_role("alert")).to_have_text(f"Ban {MARKUP} for 1 day?")
            await expect(page.get_by_role("button", name="Cancel")).to_be_focused()
            assert not pest.ended
            await page.keyboard.press("Tab")
            await page.keyboard.press("Enter")
            assert "for spam" in str(await until(lambda: pest.ended))
            await expect(pest_button).to_have_count(0)
        mute, _, ban = (each["text"] for each in sent(guest, "chat"))
        assert (mute, ban) == ("/mute id:2 10m", "/ban id:2 1d for spam")
        await page.close()


async def test_a_round_on_the_servers_page_opens_its_moment_in_the_replay(new_guest, tmp_path):
    (rules := tmp_path / "sudden.py").write_text(RULES)
    flags = "--gametype", rules, "--record", tmp_path, "--publish-recordings"
    with serving(*flags, env={"TUXARENA_ADMIN_TOKEN": "sesame"}) as server:
        ann = await Client.open(server.url)
        await ann.send("hello", protocol=1, name="ann")
        for last_tick in (90, 180):
            await ann.state(lambda state, tick=last_tick: state["tick"] > tick)
            await win(server, ann)
        latest, _ = await rounds(server, 2)
        await order(server, "close", "main")
        guest = await new_guest()
        await guest.page.goto(f"{page_of(server)}rounds")
        await guest.page.get_by_role("link", name="Watch").first.click()
        timeline = guest.page.get_by_role("slider", name="Timeline")
        await expect(timeline).to_have_attribute("aria-valuenow", re.compile("[1-9]"))
        first_step = int(latest["replay"].rpartition("=")[2])
        assert int(await timeline.get_attribute("aria-valuenow")) >= first_step > 90
        await guest.sees_the_game()
        await guest.page.close()
