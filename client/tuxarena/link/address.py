"""Where a room is."""

from dataclasses import dataclass, replace
from urllib.parse import parse_qs, quote, unquote, urlsplit

from tuxarena.errors import TuxarenaError
from tuxarena.protocol.messages import DEFAULT_PORT
from tuxarena.text import UNPRINTABLE, quoted

SECURE_BY_SCHEME = {"ws": False, "http": False, "wss": True, "https": True}
HTTPS_PORT = 443


class LinkError(TuxarenaError):
    """A server that cannot be reached, or that refused or ended a connection."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        """That of the server's `error`, if it sent one."""


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int = DEFAULT_PORT
    room: str = ""
    """Empty for whichever room the server picks."""
    secure: bool = False

    @classmethod
    def parse(cls, url: str) -> "Address":
        """From a URL or a bare HOST[:PORT][/ROOM]. The port is 8390, or 443 with TLS."""
        text = url.strip()
        try:
            parts = urlsplit(text if "://" in text else f"ws://{text}")
            secure, host, port = SECURE_BY_SCHEME[parts.scheme], parts.hostname, parts.port
            if not host or port == 0 or " " in host or UNPRINTABLE.search(text):
                raise ValueError(text)
            host.encode("idna")
        except (KeyError, ValueError) as error:
            raise LinkError(
                f"{quoted(url)} is not a server's address; write HOST, HOST:PORT or "
                "ws://HOST:PORT/ROOM, with an IPv6 host in square brackets"
            ) from error
        port = port or (HTTPS_PORT if secure else DEFAULT_PORT)
        in_page_link = parse_qs(parts.fragment).get("room", [""])[0]
        return cls(host, port, unquote(parts.path.strip("/")) or in_page_link, secure)

    @property
    def server(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def server_url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.server}"

    @property
    def url(self) -> str:
        return f"{self.server_url}/{quote(self.room)}"

    def of_room(self, room: str) -> "Address":
        return replace(self, room=room)
