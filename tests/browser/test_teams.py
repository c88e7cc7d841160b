from playwright.async_api import expect

from tests.browser.guests import PATIENCE_SECONDS, PHONE
from tests.running import serving

expect.set_options(timeout=1000 * PATIENCE_SECONDS)

FLAGS = """\
Flags
10 4
default.table
Tests
BASE
==========
=........=
=........=
==========
OBJECT
----------
----------
----------
----------
ENTITY
RED_BASE 64 96 0 0
RED_SPAWN 200 96 64 0
BLUE_SPAWN 376 96 192 0
BLUE_BASE 512 96 0 0
"""


async def test_a_phone_changes_sides_and_captures_the_flag(new_guest, tmp_path):
    (tmp_path / "flags.map").write_text(FLAGS)
    rules = "--gametype", "ctf", "--set", "ready_up=true", "--set", "respawn_delay=0", "-k", 1
    with serving("--map", tmp_path / "flags.map", "--map", "twin_forts", *rules) as server:
        guest = await new_guest(PHONE)
        page = guest.page
        await guest.join(server)
        await expect(page.locator(".banner")).to_contain_text("when you are ready")
        await guest.press("Menu")
        await guest.press("Join team blue")
        await expect(page.locator(".status")).to_contain_text("Blue (you) 0/1")

        await guest.press("Chat")
        await guest.press("Team")
        await page.keyboard.type("go\n")
        await expect(page.get_by_role("log")).to_contain_text("TeamAda go")
        assert guest.latest("chat")["team"] == "blue"

        await guest.press("I am ready")
        await guest.touch(0, (110, 600))
        await guest.touch(0, (40, 600))
        await expect(page.locator(".status-lines")).to_have_text("Take the flag to your base!")
        await guest.touch(0, (180, 600))
        await expect(page.get_by_role("heading", name="Team blue wins")).to_be_visible()
        await guest.touch(0, None)
        row = page.get_by_role("region", name="Team blue").get_by_role("listitem")
        await expect(row.locator("bdi, span, b")).to_have_text(["Ada", "0", "0", "5"])
        await expect(page.locator(".next-map")).to_contain_text("Next map: Twin forts")
        seen = [each["seen"] for each in guest.sent if "seen" in each]
        assert seen[0] < seen[-1] <= guest.latest("state")["tick"]

        await guest.press("Flags")
        vote = await guest.until(lambda: [each for each in guest.sent if each["type"] == "vote"])
        assert vote[0]["map"] == guest.latest("result")["maps"][0]


async def test_a_guest_is_welcomed_and_votes_for_a_game_type(new_guest):
    with serving("--mode=HOLYWAR", "--vote-gametype=teams", "--welcome=<b>Hello</b>") as server:
        guest = await new_guest(PHONE)
        await guest.join(server)
        await expect(guest.page.get_by_role("log")).to_contain_text("<b>Hello</b>")
        await guest.press("Menu")
        await guest.press("Vote")
        await guest.press("teams")
        await expect(guest.page.locator(".status")).to_contain_text("Red (you)")


async def test_the_minimap_fades_over_a_player_and_no_flag_is_carried_after_the_result(
    new_guest, tmp_path
):
    rows = "\n".join(["." * 30] * 20), "\n".join(["-" * 30] * 20)
    marks = (
        "RED_BASE 64 900 0 0\nRED_SPAWN 1800 64 0 0\nBLUE_BASE 1800 64 0 0\nBLUE_SPAWN 64 64 0 0"
    )
    text = "Corner\n30 20\ndefault.table\nTests\nBASE\n{}\nOBJECT\n{}\nENTITY\n{}\n"
    (tmp_path / "corner.map").write_text(text.format(*rows, marks))
    with serving("--map", tmp_path / "corner.map", "--gametype", "ctf", "-t", 6) as server:
        guest = await new_guest()
        await guest.join(server)
        lines = guest.page.locator(".status-lines")
        await expect(lines).to_have_text("Take the flag to your base!")
        for panel in (".minimap", ".kills"):
            await expect(guest.page.locator(panel)).to_have_css("opacity", "0.15")
        await expect(guest.page.locator(".scoreboard")).to_be_visible()
        await expect(lines).to_be_empty(timeout=5000)
