import os
import re
import signal
import subprocess
import urllib.request
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.error import HTTPError

import pytest
from playwright.async_api import expect

from tests.browser.guests import PATIENCE_SECONDS, PHONE
from tests.replay.recordings import with_intermission
from tests.running import TUXARENA, tuxarena_here
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.matches.calls import MatchSetup
from tuxarena.protocol.xtux import Looks

RELEASE = Path(__file__).parent.parent / "compatibility" / "release-0.1"
expect.set_options(timeout=1000 * PATIENCE_SECONDS)


@contextmanager
def replaying(file):
    """Run `replay --browser`, with a browser that does nothing. Gives the process, with `url`."""
    with subprocess.Popen(
        [*TUXARENA, "replay", file, "--browser"],
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "BROWSER": "true"},
    ) as process:
        try:
            process.url = process.stdout.readline().split()[-1]
            yield process
        finally:
            process.kill()


@pytest.fixture(scope="module")
def cut_off(tmp_path_factory):
    """A minute of two players, of which the last second is lost. The level changes after 30 s."""
    blocks, file = [], tmp_path_factory.mktemp("replay") / "evening.tuxrec"
    levels = MatchOptions(mode="HOLYWAR").level_cache()
    with closing(LocalMatch(levels, MatchSetup(), blocks.append)) as local:
        local.join("ann")
        local.join("<b>bo")
        for step in range(1800):
            if step == 899:
                local.match.request("first_light")
            if step == 910:
                local.match.announce("Welcome to the second level.")
            local.step()
    file.write_bytes(b"".join(blocks)[:-30])
    return file


@pytest.mark.parametrize(("game", "winner"), [("xtux", "Zoë"), ("tactics", "Zoë"), ("mice", "bo")])
async def test_a_recording_of_the_first_release_plays_to_its_result(new_guest, game, winner):
    guest = await new_guest()
    with replaying(RELEASE / f"{game}.tuxrec") as command:
        await guest.page.goto(command.url)
        await guest.sees_the_game()
        for _ in range(4):
            await guest.page.keyboard.press("ArrowUp")
        await expect(guest.page.get_by_label("Speed")).to_have_text("16×")  # noqa: RUF001
        await expect(guest.page.get_by_text(f"{winner} wins", exact=True).last).to_be_visible()
        await expect(guest.page.get_by_text("The end.")).to_be_visible()
        await guest.page.close()


async def test_a_phone_seeks_through_a_recording_that_was_cut_off(new_guest, cut_off):
    guest, fetched = await new_guest(PHONE), []
    page, timeline = guest.page, guest.page.get_by_role("slider", name="Timeline")
    page.on("request", lambda request: fetched.append(request.url))
    with replaying(cut_off) as command:
        await page.goto(command.url)
        await guest.sees_the_game()
        await guest.press("Pause")
        assert not any(url.endswith("segments/7.json") for url in fetched)
        assert await timeline.locator(".mark").count() == 1

        await guest.press("Next player")
        await expect(page.locator(".caption")).to_have_text("<b>bo")
        await guest.press("Next round")
        await expect(page.locator(".round")).to_have_text("2/2 First light")
        await expect(timeline).to_have_attribute("aria-valuetext", "0:30 / 0:59")
        box = await timeline.bounding_box()
        await timeline.tap(position={"x": 0.495 * box["width"], "y": 20})
        await expect(timeline).to_have_attribute("aria-valuetext", "0:29 / 0:59")
        await expect(page.locator(".round")).to_have_text(re.compile("^1/2"))

        await guest.press("Play")
        await expect(page.get_by_text("Welcome to the second level.")).to_be_visible()
        await page.keyboard.press("PageDown")
        await expect(page.get_by_text("The recording is cut off after 59 s.")).to_be_visible()
        await page.close()


async def test_an_xtux_frame_shows_all_that_anybody_saw(new_guest):
    def sight(player, places, looks=0, **lists):
        place = {"x": 900 * player, "y": 50, "heading": 64, "vx": 1, "vy": 2}
        me = {"id": player, "kind": 0, "alive": True, "health": 20, "weapon": "AXE", "looks": looks}
        return [player, {"me": me | place, **lists}, places]

    level = {"kinds": [{"health": 80}], "weapons": [{"name": "BOW"}, {"name": "AXE"}]}
    sights = [
        sight(1, [0], effects=[[8, 3]], switched_on=[4]),
        sight(2, [1], effects=[[7, 3], [8, 3]]),
        sight(3, [1, 2], looks=int(Looks.INVISIBLE), switched_on=[4, 5]),
    ]
    frame = {"tick": 9, "rows": [[4096, 1], [4097, 1], [1, 0]], "sights": sights}
    guest = await new_guest()
    with replaying(RELEASE / "xtux.tuxrec") as command:
        await guest.page.goto(command.url)
        state = await guest.page.evaluate(
            """async ([level, frame]) => {
              const { version } = document.documentElement.dataset;
              const { stateOf } = await import(`./static/${version}/replay/states.js`);
              return stateOf("xtux", level, frame, frame.sights[0]);
            }""",
            [level, frame],
        )
        await guest.page.close()
    assert state["entities"] == [[2, 0, 1800, 50, 64, 0, 1, 2, 0, 1, 25, 0], [4096, 1], [4097, 1]]
    assert (state["effects"], state["switched_on"]) == ([[7, 3], [8, 3]], [4, 5])


def test_it_answers_only_to_this_machines_name_and_ends_on_ctrl_c(cut_off):
    def status_of(path, **headers):
        request = urllib.request.Request(command.url + path, headers=headers)
        try:
            with opener.open(request) as answer:
                return answer.status
        except HTTPError as error:
            error.close()
            return error.code

    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with replaying(cut_off) as command:
        assert status_of("replays/recording/index.json") == 200
        assert status_of("replays/recording/index.json", Host="example.org") == 400
        assert status_of("replays/recording/segments/15.json") == 404
        command.send_signal(signal.SIGINT)
        assert command.wait(10) == 0


@pytest.mark.parametrize("flag", ["--terminal", "--verify"])
def test_it_goes_with_no_other_way_of_playing(cut_off, flag):
    refused = tuxarena_here("replay", cut_off, "--browser", flag)
    assert refused.returncode == 2
    assert "leave out --terminal and --verify" in refused.stderr


async def test_a_jump_shows_the_result_for_as_long_as_it_stood(new_guest, tmp_path):
    (file := tmp_path / "short.tuxrec").write_bytes(with_intermission())
    guest = await new_guest()
    page, timeline = guest.page, guest.page.get_by_role("slider", name="Timeline")
    with replaying(file) as command:
        await page.goto(command.url)
        await guest.sees_the_game()
        await page.keyboard.press("Space")
        for key, step, shown in [
            ("Home", 0, False),
            ("ArrowRight", 150, True),
            ("End", 314, False),
        ]:
            await page.keyboard.press(key)
            await expect(timeline).to_have_attribute("aria-valuenow", str(step))
            await expect(page.locator(".scoreboard")).to_be_visible(visible=shown)
        await page.close()
