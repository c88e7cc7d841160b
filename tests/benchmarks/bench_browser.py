"""How soon and how smoothly a guest plays in Chromium over a slow link, and thirty at once."""

import asyncio
import shutil
import subprocess
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from urllib.parse import urlsplit

from playwright.async_api import async_playwright

from tests.benchmarks import crowd
from tests.benchmarks.bench_a_serve import play
from tests.benchmarks.shaping import LOOPBACK, slow_link
from tests.browser.guests import DESKTOP
from tests.running import serving
from tuxarena.host.access.quotas import CONNECTIONS_PER_ADDRESS, DOWNLOADS_PER_MINUTE

BITS_A_SECOND = 10_000_000
ROUND_TRIP_SECONDS = 0.1
REPEATS = 3
TYPING_SECONDS = 3
PRESSES = 8
PLAYERS = 16
FIGHT_SECONDS = 5
GUESTS = 30
PATIENCE_SECONDS = 40

# The page keeps its own time, since each call from outside takes a while.
VISIT = """async (typingMs) => {
  const frame = () => new Promise(requestAnimationFrame);
  const shown = async (selector) => {
    while (!document.querySelector(selector)) await frame();
    return performance.now() / 1000;
  };
  const form = await shown("form.join");
  await new Promise((resolve) => setTimeout(resolve, typingMs));
  document.querySelector("form.join input").value = "Ada";
  const pressed = performance.now() / 1000;
  document.querySelector("form.join").requestSubmit();
  return [form, (await shown(".session:not(.is-loading)")) - pressed];
}"""

# The camera is centred on the player, so it tells where they are drawn in each frame.
WATCH_CAMERA = """async () => {
  const { Stage } = await import(`./static/${document.documentElement.dataset.version}/stage.js`);
  const begin = Stage.prototype.begin;
  window.centres = [];
  Stage.prototype.begin = function (camera, ...rest) {
    centres.push(camera.centre.x);
    begin.call(this, camera, ...rest);
  };
  addEventListener("keydown", () => centres.splice(0, centres.length - 2));
}"""


def courtyard(*flags):
    return serving("--map", "courtyard", "--mode", "HOLYWAR", *flags, stderr=subprocess.DEVNULL)


def link_to(server):
    return slow_link(urlsplit(server.url).port, BITS_A_SECOND, ROUND_TRIP_SECONDS)


@asynccontextmanager
async def newcomer(chromium):
    """A browser with nothing cached, a server with nothing built, and the link between them."""
    with courtyard() as server:
        async with link_to(server) as port, await chromium.new_context(**DESKTOP) as browser:
            yield browser, f"http://{LOOPBACK}:{port}/", server


async def visit(page, url, typing_seconds=0):
    """Seconds from opening the link to the form, and from Play to the game's first picture."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        await page.goto(url, wait_until="commit")
        return await page.evaluate(VISIT, 1000 * typing_seconds)


async def whole_visit(browser, url, typing_seconds):
    """As `visit`, but it stays until the last picture is in. Also gives what was asked for."""
    paths = []
    async with await browser.new_page() as page:
        page.on("request", lambda request: paths.append(request.url))
        async with page.expect_request_finished(lambda request: "/digests/" in request.url):
            times = await visit(page, url, typing_seconds)
    return times, ["/" + path.removeprefix(url) for path in paths if path.startswith(url)]


async def measure_visits(chromium):
    """Gives the paths that a first visit asks for."""
    hasty, typing, second = [], [], []
    for _ in range(REPEATS):
        async with newcomer(chromium) as (browser, url, _):
            hasty.append(await visit(await browser.new_page(), url))
        async with newcomer(chromium) as (browser, url, _):
            times, paths = await whole_visit(browser, url, TYPING_SECONDS)
            typing.append(times)
            second.append(await visit(await browser.new_page(), url))
    for what, visits, target in (
        ("first visit, Play at once", hasty, 3),
        (f"first visit, Play after {TYPING_SECONDS} s", typing, 3),
        ("second visit, Play at once", second, 1),
    ):
        to_form, to_game = (median(each) for each in zip(*visits, strict=True))
        print(
            f"browser, {what}: {to_form:.2f} s from the link to the form, "
            f"{to_game:.2f} s from Play to playing (target: under {target} s)"
        )
    return paths


async def measure_response(page):
    delays = []
    for press in range(PRESSES):
        await asyncio.sleep(0.6)
        await page.keyboard.press("KeyD" if press % 2 else "KeyA", delay=200)
        earlier, rest, *later = await page.evaluate("centres")
        if earlier == rest:
            delays.append(next((n for n, x in enumerate(later, 1) if x != rest), None))
    print(
        f"browser, own movement shows on the next frame after {delays.count(1)} of "
        f"{len(delays)} presses from rest (target: all)"
    )


async def measure_script(page, server):
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def so_far():
        metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
        script = next(each["value"] for each in metrics if each["name"] == "ScriptDuration")
        return script, await page.evaluate("centres.length"), monotonic()

    async with asyncio.TaskGroup() as group:
        others = [group.create_task(play(server.url, n, Counter())) for n in range(PLAYERS - 1)]
        await page.keyboard.down("Space")
        await asyncio.sleep(2)
        before = await so_far()
        await asyncio.sleep(FIGHT_SECONDS)
        script, frames, seconds = (b - a for a, b in zip(before, await so_far(), strict=True))
        assert not any(other.done() for other in others), "a player was sent away"
        for other in others:
            other.cancel()
    print(
        f"browser, script with {PLAYERS} players fighting: {1000 * script / frames:.2f} ms a frame "
        f"(target: under 4 ms), at {frames / seconds:.0f} frames a second"
    )


async def measure_crowd(paths):
    """Loopback is spared the caps only while they are unset, so they are set to their defaults."""
    with TemporaryDirectory() as folder:
        config = Path(folder) / "server.toml"
        config.write_text(
            f"connections_per_address = {CONNECTIONS_PER_ADDRESS}\n"
            f"downloads_per_minute = {DOWNLOADS_PER_MINUTE}\n"
        )
        with courtyard("--config", config) as server:
            async with AsyncExitStack() as stack, asyncio.timeout(PATIENCE_SECONDS):
                ports = [await stack.enter_async_context(link_to(server)) for _ in range(GUESTS)]
                began = monotonic()
                loads = asyncio.gather(*(crowd.load_page(port, paths, stack) for port in ports))
                await asyncio.sleep(1)  # They join while the files are still coming.
                joins = (crowd.join(port, f"guest {port}", stack) for port in ports)
                joined = await asyncio.gather(*joins, return_exceptions=True)
                asked, came = GUESTS * len(paths), sum(await loads)
                seconds = monotonic() - began
    print(
        f"browser, {GUESTS} guests from one address: {joined.count(True)} joined, and "
        f"{asked - came} of {asked} requests failed (target: none), in {seconds:.1f} s"
    )


async def measure(program):
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program) as chromium,
    ):
        paths = await measure_visits(chromium)
        async with newcomer(chromium) as (browser, url, server):
            page = await browser.new_page()
            await visit(page, url)
            await page.evaluate(WATCH_CAMERA)
            await measure_response(page)
            await measure_script(page, server)
    await measure_crowd(paths)


def main():
    if program := shutil.which("chromium") or shutil.which("chromium-browser"):
        asyncio.run(measure(program))
    else:
        print("There is no chromium on PATH, so the browser client was not measured.")
