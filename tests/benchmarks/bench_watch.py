"""How soon a save in Tiled shows in Chromium under `serve --watch`, and where the time goes."""

import asyncio
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright

from tests.benchmarks.bench_readers import cpu_ms
from tests.browser.guests import DESKTOP, PATIENCE_SECONDS, page_of
from tests.running import serving, tuxarena_here
from tuxarena.browser.digest import build_digest
from tuxarena.formats import read_level

ISLAND = Path("/usr/share/doc/tiled/examples/rpg/island.tmx")
SAVES = 5
EDITING_SECONDS = 4
ADDED = '<objectgroup><object id="9999" type="HERRING" x="{}" y="100"/></objectgroup></map>'

# The page keeps its own time, since each call from outside takes a while.
AWAIT_RELOAD = """() => {
  const frame = () => new Promise(requestAnimationFrame);
  const session = document.querySelector(".session");
  const loading = (wanted) => new Promise((resolve) => {
    const look = () => session.classList.contains("is-loading") === wanted && resolve(Date.now());
    new MutationObserver(look).observe(session, { attributes: true });
  });
  window.reloaded = (async () => {
    const told = await loading(true);
    await loading(false);
    await frame();
    return [told / 1000, Date.now() / 1000];
  })();
}"""


async def time_saves(page, map):
    """For each save, the seconds until the page is told, and until it shows the new map."""
    text, times = map.read_text(encoding="utf-8"), []
    for number in range(SAVES):
        await asyncio.sleep(EDITING_SECONDS)
        await page.evaluate(AWAIT_RELOAD)
        saved = time.time()
        map.write_text(text.replace("</map>", ADDED.format(100 + number)), encoding="utf-8")
        async with asyncio.timeout(PATIENCE_SECONDS):
            times.append([moment - saved for moment in await page.evaluate("reloaded")])
    return times


async def measure(program, map):
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program) as chromium,
    ):
        with serving("--map", map, "--watch", stderr=subprocess.DEVNULL) as server:
            page = await chromium.new_page(**DESKTOP)
            await page.goto(page_of(server))
            await page.get_by_label("Name", exact=True).fill("Ada")
            await page.get_by_role("button", name="Play", exact=True).click()
            await page.locator(".session:not(.is-loading)").wait_for()
            told, shown = zip(*await time_saves(page, map), strict=True)
    print(
        f"watch, {map.name}: a save shows after {median(shown):.2f} s, and {max(shown):.2f} s at "
        f"worst of {SAVES} (target: under 1 s); the page is told after {median(told):.2f} s"
    )


def measure_cpu(map):
    level = read_level(map).packed
    reading = min(cpu_ms(read_level, map) for _ in range(3))
    arguments = level.pack, level.game, level.entry, level.mode
    digest = min(cpu_ms(build_digest, *arguments) for _ in range(3))
    print(f"watch, {map.name}: {reading:.0f} ms CPU to read it, and {digest:.0f} for its digest")


def main():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    with TemporaryDirectory() as folder:
        tuxarena_here("new", Path(folder, "mine"), "--tiled")
        maps = [Path(folder, "mine/maps/my_level.tmx")]
        if ISLAND.exists():
            maps.append(shutil.copytree(ISLAND.parent, Path(folder, "rpg")) / ISLAND.name)
        else:
            print("Tiled's examples are not installed, so its island was not measured.")
        for map in maps:
            measure_cpu(map)
            if program:
                asyncio.run(measure(program, map))
    if not program:
        print("There is no chromium on PATH, so no save was timed.")
