"""One server with many small rooms."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.compare import wires
from tests.benchmarks.compare.trial import measure
from tests.running import TUXARENA

ROOMS, PLAYERS = 200, 4
CONFIG = f"""
[rooms.arena]
mode = "HOLYWAR"
capacity = {PLAYERS}
copies = {ROOMS - 1}
"""


def main():
    with TemporaryDirectory() as folder:
        config = Path(folder) / "server.toml"
        config.write_text(CONFIG)
        command = [*TUXARENA, "serve", "--port", "0", "--config", config]
        run = measure(command, wires.Tuxarena(), ROOMS * PLAYERS, seconds=5, warm_up_seconds=2)
    print(
        f"{ROOMS} rooms of {PLAYERS} moving players: {run.cpu:.0%} of a core, "
        f"{run.memory_mb:.0f} MB, {run.frames_received:.1%} of the frames due "
        f"(the load took {run.generator_cpu:.0%} of another core)"
    )
