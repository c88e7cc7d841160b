"""A tournament's report, as any static web host would serve it."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.async_api import expect

from tests.browser.guests import PATIENCE_SECONDS, PHONE
from tests.games.xtux.stage import write_map
from tests.running import tuxarena_here

expect.set_options(timeout=1000 * PATIENCE_SECONDS)

NAME = "<img src=x onerror=alert(1)>"
ARTIST = """
from tuxarena.bots import Bot

class Artist(Bot):
    def act(self, view):
        print("<script>alert(1)</script>")
        self.draw_circle(view.me, 60, "#ff00fe")
"""
QUITTER = ARTIST.replace("self.draw_circle", "assert view.tick < 50, '<b>tired'  # ")
SHOWS_THE_CIRCLE = """(wanted) => {
  const canvas = document.querySelector("canvas.stage");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Uint32Array(data.buffer).includes(0xfffe00ff) === wanted;
}"""


@contextmanager
def static_host(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


async def test_a_phone_goes_from_the_standings_to_a_replay_with_drawings(new_guest, tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / f"class/{NAME}.py").write_text(ARTIST)
    (tmp_path / "class/quitter.py").write_text(QUITTER)
    map = write_map(tmp_path, entities=["SPAWN 300 300 0 0"])
    options = ("--map", map, "-t", 5, "--step-limit", 60, "--report", "week 1")
    assert tuxarena_here("tournament", "class", *options, cwd=tmp_path).returncode == 0
    assert len(list(tmp_path.glob("week 1/digests/**/*.map"))) == 1

    guest = await new_guest(PHONE)
    page = guest.page
    with static_host(tmp_path) as host:
        await page.goto(f"{host}/week%201/")
        await expect(page.locator(".standings tbody th")).to_have_text([NAME, "quitter"])
        await expect(page.locator(".chart circle")).to_have_count(2)
        assert await page.evaluate("document.documentElement.scrollWidth") == 390
        await page.locator(".cross").get_by_role("link", name="2", exact=True).tap()
        await page.get_by_text("Game 1").tap()
        await expect(page.locator(".failure")).to_contain_text("AssertionError: <b>tired")
        await expect(page.locator("pre").nth(1)).to_contain_text("<script>alert(1)</script>")

        await page.get_by_text("Watch the replay").tap()
        await guest.sees_the_game()
        await page.wait_for_function(SHOWS_THE_CIRCLE, arg=True)
        await page.keyboard.press("KeyV")
        await page.wait_for_function(SHOWS_THE_CIRCLE, arg=False)
        await expect(page.get_by_text("The end.")).to_be_visible()
        await page.close()
