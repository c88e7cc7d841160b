"""A server that is killed, and a database that is down, locked, damaged or too new."""

import asyncio
import sqlite3
from contextlib import ExitStack, closing
from threading import Event

import pytest

from tests.host.community.evening import reply, rounds, win, wins, written
from tests.host.harness import get, metric, order
from tests.host.storage.test_saves import stopped
from tests.running import serving
from tests.waiting import until
from tuxarena.errors import TuxarenaError

pytestmark = pytest.mark.slow


@pytest.fixture
def process(maps, rules):
    """Starts the real command, with the rooms a and b."""
    config = maps / "server.toml"
    room = f"maps = 'yard'\ngametype = '{rules}'\n"
    config.write_text(f'data = "."\n[rooms.a]\n{room}[rooms.b]\n{room}')
    env = {"TUXARENA_ADMIN_TOKEN": "sesame"}
    with ExitStack() as stack:
        yield lambda *flags: stack.enter_context(serving("--config", config, *flags, env=env))


async def check_remembered(server, knock, mo, bob, cy):
    """That Mo is a moderator, Bob banned and Cy muted."""
    refusal = (await knock(server, "Rob", "a", key=bob.answer["key"])).answer
    assert refusal["message"] == "you are banned from this server for 2 days: cheating"
    muted = await knock(server, "Sy", "a", key=cy.answer["key"])
    assert "you are muted" in await reply(muted, "boo")
    await (await knock(server, "Mo", "a", key=mo.answer["key"])).next("role")


async def test_an_evening_outlasts_sigkill(process, join, knock):
    server = process()
    mo, bob, cy = [await join(server, name, "a") for name in ("Mo", "Bob", "Cy")]
    for winner in (mo, bob, mo, cy, mo):
        await win(server, winner, "a")
    await order(server, "promote", "Mo")
    await reply(mo, "/ban Bob 2d cheating")
    await reply(mo, "/mute Cy")
    server.kill()

    server = process()
    assert [each["winner"] for each in await rounds(server, 5)] == ["Mo", "Cy", "Mo", "Bob", "Mo"]
    assert await wins(server) == {"Mo": 3, "Bob": 1, "Cy": 1}
    await check_remembered(server, knock, mo, bob, cy)


async def test_a_clusters_evening_outlasts_an_outage_and_sigkill(
    process,
    postgres,
    redis_server,
    join,
    knock,
):
    flags = "--directory", redis_server.url, "--database", postgres.new_database()
    one, two = process(*flags), process(*flags)
    mo, bob, cy = (
        await join(one, "Mo", "a"),
        await join(two, "Bob", "b"),
        await join(two, "Cy", "b"),
    )
    passed_on = (await knock(one, "Dee", "b")).answer
    dee = await join(two, "Dee", "b", key=passed_on["key"])
    assert dee.answer["key"] == passed_on["key"]
    await order(one, "promote", "Mo")
    await win(one, mo, "a")
    await win(two, bob, "b")
    await rounds(one, 2)

    with postgres.stopped():
        await win(one, mo, "a")
        await win(two, cy, "b")
        assert "keeps trying" in (await order(two, "mute", "Cy"))["message"]
        assert "you are muted" in await reply(cy, "boo")
        late = await join(two, "Dee", "b", key=dee.answer["key"], spectate=True)
        assert late.answer["key"] == dee.answer["key"]
        assert (await get(one, "/standings"))[0] == 503

    async def caught_up():
        return not any([await metric(node, "waiting_writes") for node in (one, two)])

    await until(caught_up)
    await rounds(one, 4)
    assert await reply(mo, "/ban Bob 2d cheating") == "Banned Bob for 2 days."
    assert await bob.ending() == "banned"
    assert (await order(one, "mutes"))["text"] == "1 mute."
    one.kill(), two.kill()

    alone = process(*flags[2:])
    assert await wins(alone) == {"Mo": 2, "Bob": 1, "Cy": 1, "Dee": 0}
    await check_remembered(alone, knock, mo, bob, cy)


async def test_games_go_on_while_the_database_is_locked(club, join, tmp_path, caplog):
    server = await club()
    await written(server)
    with closing(sqlite3.connect(tmp_path / "club.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        await win(server, await join(server))
        await until(lambda: "database is locked" in caplog.text)
        assert await metric(server, "database_failing") == 1
        assert await metric(server, "waiting_writes") >= 2
    await rounds(server, 1)
    assert await metric(server, "database_failing") == 0


async def test_a_damaged_database_is_reported_once_and_kept(club, join, tmp_path, caplog):
    file = tmp_path / "club.sqlite"
    file.write_bytes(garbage := b"SQLite format 3\0" + b"oops" * 2000)
    server = await club(timings={"shutdown_seconds": 0.3})
    ann = await join(server, key="k" * 43)
    assert ann.answer["key"] == "k" * 43
    await win(server, ann)
    assert await reply(ann, "/standings") == "the server cannot reach its records just now"
    assert (await get(server, "/healthz"))[0] == 200
    with pytest.raises(TuxarenaError, match=r"club\.sqlite could not be written"):
        await stopped(server)
    server.services.community.store._waiting.clear()
    assert caplog.text.count("cannot use the database") == 1
    assert file.read_bytes() == garbage


async def test_a_newer_database_stops_the_start(club, tmp_path):
    await stopped(await club())
    with closing(sqlite3.connect(tmp_path / "club.sqlite")) as other, other:
        other.execute("UPDATE alembic_version SET version_num = 'later'")
    with pytest.raises(TuxarenaError, match="newer tuxarena; upgrade"):
        await club()


async def test_a_database_that_hangs_holds_up_no_join_for_long(club, join, monkeypatch):
    server = await club(timings={"join_read_seconds": 0.5})
    loop, answered = asyncio.get_running_loop(), asyncio.Event()
    database = server.services.community.store._database
    read, reads = database.read, []

    def hang(query):
        reads.append(query)
        asyncio.run_coroutine_threadsafe(answered.wait(), loop).result()
        return read(query)

    monkeypatch.setattr(database, "read", hang)
    await asyncio.gather(*(join(server, name) for name in "abcde"))
    assert len(reads) == 1
    answered.set()
    await until(lambda: not server.services.community.store.failure)


async def test_the_queue_is_bounded_and_keeps_space_for_rounds(club, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("tuxarena.host.community.store.MAX_WAITING_ROUTINE_WRITES", 2)
    monkeypatch.setattr("tuxarena.host.community.store.MAX_WAITING_WRITES", 4)
    server = await club()
    await written(server)
    queue = server.services.community.store
    writes = [queue.write(lambda _: 1 / 0, routine) for routine in (True,) * 3 + (False,) * 3]
    assert [write.cancelled() for write in writes] == [False, False, True, False, False, True]
    await written(server)
    assert caplog.text.count("refused a change") == 4
    assert await queue.write_now(lambda _: "the next") == "the next"


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM about",
        "INSERT INTO sanctions VALUES (1, 'ban', 'Bob', '[oops', '', '', '', NULL)",
        "INSERT INTO sanctions VALUES (1, 'warning', 'Bob', '[]', '', '', '', NULL)",
    ],
)
async def test_a_damaged_row_stops_no_game(club, join, tmp_path, caplog, damage):
    server = await club()
    await written(server)
    with closing(sqlite3.connect(tmp_path / "club.sqlite")) as other, other:
        other.execute(damage)
        other.execute("UPDATE about SET changes = changes + 1")
    await until(lambda: "a row is missing or damaged" in caplog.text)
    await (await join(server)).state()
    assert (await get(server, "/healthz"))[0] == 200


async def test_a_damaged_table_of_standings_is_reported_once(club, tmp_path, caplog):
    server = await club()
    with closing(sqlite3.connect(tmp_path / "club.sqlite")) as other, other:
        other.execute("DROP TABLE totals")
    assert [(await get(server, "/standings"))[0] for _ in range(2)] == [503, 503]
    assert caplog.text.count("no such table: totals") == 1


async def test_a_read_whose_asker_is_gone_does_not_fail_the_next(club):
    store, started, may_end = (await club()).services.community.store, Event(), Event()
    abandoned = asyncio.create_task(store.read(lambda _: (started.set(), may_end.wait())))
    await until(started.is_set)
    abandoned.cancel()
    asyncio.get_running_loop().call_later(0.02, may_end.set)
    assert await store.read(lambda _: "answered") == "answered"


async def test_the_queries_that_wait_are_bounded(club, monkeypatch):
    monkeypatch.setattr("tuxarena.host.community.store.MAX_WAITING_QUERIES", 2)
    store = (await club()).services.community.store
    reads = (store.read(lambda _: "answered") for _ in range(3))
    *answers, refusal = await asyncio.gather(*reads, return_exceptions=True)
    assert (answers, "too many" in str(refusal)) == (["answered"] * 2, True)
    assert await store.read(lambda _: "later") == "later"
