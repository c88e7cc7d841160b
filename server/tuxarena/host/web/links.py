"""The link by which others reach the page, and its QR code."""

from functools import lru_cache
from io import BytesIO
from urllib.parse import quote

CODES_REMEMBERED = 64


def page_link(server_url: str, room: str = "", **choices: str | None) -> str:
    """The page of the server at a ws:// or wss:// address, with its form filled in.

    None leaves a field alone, and a flag is empty. All is in the fragment, which goes to no server.
    """
    fields = (
        f"{key}={quote(value, safe='')}" if value else key
        for key, value in {"room": room or None, **choices}.items()
        if value is not None
    )
    return f"http{server_url.removeprefix('ws')}/#{'&'.join(fields)}".removesuffix("#")


@lru_cache(CODES_REMEMBERED)
def qr_svg(link: str) -> bytes:
    import segno

    image = BytesIO()
    segno.make_qr(link).save(
        image, kind="svg", scale=8, light="white", xmldecl=False, omitsize=True
    )
    return image.getvalue()
