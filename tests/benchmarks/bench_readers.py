"""How long XTux's readers take on the largest map, and on files ten times the usual size."""

import re
import tempfile
import time
from pathlib import Path

from tuxarena.checks.xtux import check
from tuxarena.formats.files import BUNDLED
from tuxarena.formats.levels import load_level, locate
from tuxarena.formats.xtux.readers.kinds import read_kinds
from tuxarena.formats.xtux.readers.maps import read_map
from tuxarena.formats.xtux.readers.tables import read_table
from tuxarena.formats.xtux.readers.weapons import read_weapons


def map_text(width, height, entities=0):
    floor, empty = ["." * width] * height, ["-" * width] * height
    return "\n".join(
        [
            *("Plain", f"{width} {height}", "default.table", "BASE", *floor, "OBJECT", *empty),
            *("TOPLEVEL", *empty, "EVENT", *empty[1:], "e".rjust(width, "-")),
            *("EVENTMETA", "ENDLEVEL e y y y y plain.map", "ENTITY", "SPAWN 1100 1100 0 0"),
            *["HERRING 128 128 0 0"] * entities,
        ]
    )


def table_text(times):
    return "".join(f"{chr(0x100 + key)} tile.png NOCLIP\n" for key in range(80 * times))


def bundled_text(name, times):
    text = (BUNDLED / name).read_text(encoding="utf-8")
    return "".join(re.sub(r"(?m)^\[", f"[COPY{copy}_", text) for copy in range(times))


def cpu_ms(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return (time.process_time() - started) * 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "plain.map")
        file.write_text(map_text(1024, 1024))
        source = locate(str(file))
        print(f"load and pack a 1024 x 1024 map: {cpu_ms(load_level, source):.0f} ms CPU")
        print(f"check it in both modes: {cpu_ms(check, source):.0f} ms CPU")
        for name, read, text in (
            ("map", read_map, lambda times: map_text(64, 64 * times, 100 * times)),
            ("table", read_table, table_text),
            ("entities", read_kinds, lambda times: bundled_text("entities", times)),
            ("weapons", read_weapons, lambda times: bundled_text("weapons", times)),
        ):
            figures = []
            for times in (1, 10):
                file.write_text(text(times), encoding="utf-8")
                read(file).require()
                figures.append(min(cpu_ms(read, file) for _ in range(3)))
            usual, tenfold = figures
            print(
                f"read {name}: {usual:.1f} ms CPU, and {tenfold:.1f} at ten times the size "
                f"(x {tenfold / usual:.1f}; target: about x 10)"
            )
