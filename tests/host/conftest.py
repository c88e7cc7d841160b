import shutil
from contextlib import AsyncExitStack
from dataclasses import replace

import pytest
import uvloop

from tests.host.directory import RedisServer
from tests.host.harness import BRISK, Client, write_map
from tests.host.postgres import find_programs, running_postgres
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.server import Server


def pytest_asyncio_loop_factories(config, item):
    return {"uvloop": uvloop.new_event_loop}


@pytest.fixture
def maps(tmp_path):
    """A data folder with two empty yards, and one whose exit lies just east of its spawn point."""
    write_map(tmp_path, "yard")
    write_map(tmp_path, "garden")
    write_map(tmp_path, "gateway", exit_to="garden.map")
    return tmp_path


@pytest.fixture
async def redis_server(tmp_path):
    program = shutil.which("valkey-server") or shutil.which("redis-server")
    if not program:
        pytest.skip("neither valkey-server nor redis-server is installed")
    server = RedisServer(program, tmp_path)
    await server.start()
    yield server
    server.kill()


@pytest.fixture(scope="session")
def postgres():
    if (programs := find_programs()) is None:
        pytest.skip("PostgreSQL is not installed")
    with running_postgres(programs) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def any_database(request, tmp_path):
    """The URL of an empty database, of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/players.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def cleanup():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def host(maps, cleanup):
    """Starts a server in this process. Keywords are for the config, or else for its one room."""

    async def start(
        rooms=None, timings=None, token=None, launcher=None, exits=False, browser=None, **choices
    ):
        top = {key: choices.pop(key) for key in Config.__struct_fields__ if key in choices}
        declared = {
            name: RoomConfig(**{"maps": ("yard",), **room})
            for name, room in (rooms or {"main": choices}).items()
        }
        server = Server(
            Config(port=0, data=str(maps), rooms=declared, **top),
            admin_token=token,
            bots=launcher,
            browser=browser,
            exit_when_empty=exits,
            timings=replace(BRISK, **(timings or {})),
        )
        return await cleanup.enter_async_context(server)

    return start


@pytest.fixture
def connect(cleanup):
    """Opens a WebSocket, and says nothing."""

    async def open_socket(server, room="", **options):
        client = await Client.open(f"{server.url}/{room}", **options)
        cleanup.push_async_callback(client.drop)
        return client

    return open_socket


@pytest.fixture
def knock(connect):
    """Says hello. The client's `answer` is the first message back."""

    async def say_hello(server, name="ann", room="", options=None, **fields):
        client = await connect(server, room, **(options or {}))
        await client.send("hello", **{"protocol": 1, "name": name, **fields})
        client.answer = await client.next("welcome", "error", "redirect")
        return client

    return say_hello


@pytest.fixture
def join(knock):
    """Says hello, and is welcomed."""

    async def take_seat(*arguments, **fields):
        client = await knock(*arguments, **fields)
        assert client.answer["type"] == "welcome", client.answer
        return client

    return take_seat
