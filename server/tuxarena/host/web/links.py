"""The link by which others reach the page, and its QR code."""

from functools import lru_cache
from io import BytesIO
from urllib.parse import quote

CODES_REMEMBERED = 64


def page_link(server_url: str, room: str = "") -> str:
    """The page of the server at a ws:// or wss:// address, with a room chosen if one is named."""
    return f"http{server_url.removeprefix('ws')}/{f'#room={quote(room)}' if room else ''}"


@lru_cache(CODES_REMEMBERED)
def qr_svg(link: str) -> bytes:
    import segno

    image = BytesIO()
    segno.make_qr(link).save(
        image, kind="svg", scale=8, light="white", xmldecl=False, omitsize=True
    )
    return image.getvalue()
