"""Which web pages may open a WebSocket."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.host.harness import Client, Launcher
from tuxarena.host.access.origins import Origins
from tuxarena.host.config.model import Config

OTHER_SITE = "https://other.example"


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("http://localhost:8390", "localhost:8390", True),
        ("http://127.0.0.1:9000", "127.0.0.1:9000", True),
        ("http://[::1]:8390", "[::1]:8390", True),
        ("http://localhost:3000", "localhost:8390", False),
        ("http://rebound.example:8390", "rebound.example:8390", False),
        ("http://localhost.example:8390", "localhost.example:8390", False),
        ("http://127.0.0.1.example", "127.0.0.1.example", False),
        ("null", "localhost:8390", False),
        ("", "", False),
    ],
)
def test_a_private_server_knows_its_own_page(origin, host, allowed):
    assert Origins(Config(), shared=False).admits(origin, host) == allowed
    assert Origins(Config(), shared=True).admits(origin, host)


async def test_another_site_reaches_no_endpoint_of_a_private_server(host, join, caplog):
    server = await host(token="sesame", launcher=Launcher())
    for url in (server.url, f"{server.url}/_admin", f"{server.services.bots_url}/main"):
        with pytest.raises(InvalidStatus, match="403"):
            await Client.open(url, origin=OTHER_SITE)
    assert caplog.text.count(f"refused a page of '{OTHER_SITE}'") == 1
    await join(server, options={"origin": server.url.replace("ws", "http")})


@pytest.mark.parametrize(
    "choice",
    [
        {"allowed_origins": ("https://Other.example/",)},
        {"allowed_origins": ("*",)},
        {"trusted_proxies": ("127.0.0.1",)},
        {"public_url": "wss://play.example"},
    ],
)
async def test_the_config_can_let_another_site_in(host, join, choice):
    await join(await host(**choice), options={"origin": OTHER_SITE})
