"""What a server prints once it listens: where it is, and how to join."""

from io import StringIO
from typing import TextIO

from tuxarena.host.server import Server
from tuxarena.host.web.links import page_link
from tuxarena.text import counted, printable

WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m\n"
"""A camera wants dark squares on a light ground, whatever the terminal's own colours are."""


def greeting(server: Server, output: TextIO) -> str:
    """Scripts take the ws:// address from its first line."""
    specs, level = server.lobby.specs, server.lobby.default_spec.level
    what = f"{level.map} ({level.mode})" if len(specs) == 1 else counted(len(specs), "room")
    serving = f"Serving {what} at {server.url}"
    if not server.shared:
        return _as_lines(
            f"{serving} to this machine alone; add --host 0.0.0.0 to let others in.",
            f"Join with: tuxarena play {server.url}",
            f"Or in a browser: {page_link(server.url)}",
        )
    link = page_link(server.public_url)
    others = f"Others can join with: tuxarena play {server.public_url}"
    return _as_lines(serving, others, f"Or in a browser: {link}") + qr_code(link, output)


def qr_code(link: str, output: TextIO) -> str:
    """In block characters, or else in a terminal's inverse video. With neither, it is empty."""
    import segno

    has_blocks, is_terminal = output.encoding.lower().startswith("utf"), output.isatty()
    if not has_blocks and not is_terminal:
        return ""
    drawn = StringIO()
    segno.make_qr(link).terminal(drawn, compact=has_blocks)
    if has_blocks and is_terminal:
        return "".join(map(WHITE_ON_BLACK.format, drawn.getvalue().splitlines()))
    return drawn.getvalue()


def _as_lines(*lines: str) -> str:
    return "".join(f"{printable(line)}\n" for line in lines)
