"""The child process that turns a pack, on standard input, into a digest or a preview.

Its argument is the game. Before the pack comes a line of JSON: product, entry, mode and size.
"""

import json
import os
import sys
from contextlib import redirect_stdout
from importlib import import_module

from tuxarena.cli.children import when_parent_ends
from tuxarena.errors import TuxarenaError
from tuxarena.formats.packs import Pack


def build(product: str, pack: Pack, game: str, entry: str, mode: str) -> bytes:
    if product == "digest":
        from tuxarena.browser.digest import build_digest

        return build_digest(pack, game, entry, mode)
    from tuxarena.browser.preview import build_preview

    return build_preview(pack, game, entry, mode)


def main() -> None:
    (game,) = sys.argv[1:]
    os.environ.update(
        PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy"
    )
    with redirect_stdout(sys.stderr):  # It may have been started ahead, and have time for this.
        import_module("tuxarena.browser.digest")
        for package in ("browser", "frontends"):
            import_module(f"tuxarena.{package}.{game}")
    if not (order := sys.stdin.buffer.readline()):
        return
    product, entry, mode, size = json.loads(order)
    pack = Pack(sys.stdin.buffer.read(size))
    when_parent_ends(lambda: os._exit(1))  # SDL would take a SIGTERM for a window's closing.
    try:
        with redirect_stdout(sys.stderr):
            built = build(product, pack, game, entry, mode)
    except TuxarenaError as error:
        sys.exit(str(error))
    sys.stdout.buffer.write(built)
    sys.stdout.flush()
    os._exit(0)  # A page is waiting, and Python is slow to tidy up.


if __name__ == "__main__":
    main()
