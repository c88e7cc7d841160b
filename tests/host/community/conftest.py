import pytest

from tests.host.community.evening import RULES


@pytest.fixture
def rules(maps):
    (maps / "sudden.py").write_text(RULES)
    return str(maps / "sudden.py")


@pytest.fixture
def club(host, rules, tmp_path):
    """Starts a server with a database, in whose rooms /win ends the round."""

    async def start(rooms=None, timings=None, **choices):
        usual = {"token": "sesame", "database": str(tmp_path / "club.sqlite")}
        declared = {n: {"gametype": rules, **room} for n, room in (rooms or {"main": {}}).items()}
        return await host(
            declared, {"authority_seconds": 0.05, **(timings or {})}, **usual | choices
        )

    return start


@pytest.fixture
def regular(join):
    """Joins a second time with the key from the first, as our own clients come to."""

    async def come_back(server, name, **fields):
        first = await join(server, name, **fields)
        await first.leave()
        return await join(server, name, key=first.answer["key"], **fields)

    return come_back
