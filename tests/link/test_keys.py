import json
import stat
import sys

import pytest
from msgspec.structs import replace

from tests.link.mocks import mock_server, welcome_with
from tests.waiting import until
from tuxarena.errors import TuxarenaError
from tuxarena.link import Address, Keyring, join, keyring, make_hello
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Redirect

ANN = make_hello("Ann")
HERE = Address("127.0.0.1", 1)


def issuing(*keys):
    """Welcomes each client with the next of these keys, and after them with its own."""
    unused = list(keys)

    async def talk(socket, hello):
        await socket.send(welcome_with(unused.pop(0) if unused else hello.get("key")))
        await socket.wait_closed()

    return mock_server(talk)


def redirecting(node, key=None):
    return mock_server(lambda socket, hello: socket.send(encode(Redirect(node.url, key))))


async def visit(server, **options):
    async with join(server.url, ANN, **{"keyring": Keyring(), **options}) as link:
        return link.feed.take_news()


def keys_sent(server):
    return [hello.get("key") for hello in server.hellos]


async def test_each_server_and_slot_gets_back_its_own_latest_key():
    async with issuing("first", "second", "bot's") as one, issuing("other") as other:
        for server, slot in [(one, ""), (other, ""), (one, ""), (one, "a bot")] * 2:
            await visit(server, slot=slot)
    assert keys_sent(one) == [None, "first", None, "second", "second", "bot's"]
    assert keys_sent(other) == [None, "other"]
    if sys.platform != "win32":
        assert stat.S_IMODE(Keyring().path.stat().st_mode) == 0o600


def test_a_key_is_for_a_host_and_port_whatever_the_scheme_or_room():
    Keyring().keep(Address.parse("wss://LocalHost:9000/hall"), "key")
    found = [Keyring().key_for(Address.parse(url)) for url in ("localhost:9000", "localhost")]
    assert found == ["key", None]


async def test_a_server_that_gives_no_key_leaves_no_file():
    async with issuing() as old:
        await visit(old)
    assert not Keyring().path.parent.exists()


@pytest.mark.parametrize(("ring", "expected"), [(Keyring, "key"), (lambda: None, None)])
async def test_a_key_is_sent_on_resuming_only_by_a_client_that_keeps_it(ring, expected):
    async def drop_once(socket, hello):
        await socket.send(welcome_with("key"))
        await (await socket.ping())
        await socket.wait_closed() if "resume" in hello else socket.transport.abort()

    async with mock_server(drop_once) as server, join(server.url, ANN, keyring=ring()):
        await until(lambda: len(server.hellos) == 2)
    assert keys_sent(server) == [None, expected]


async def test_a_redirects_key_and_its_successor_are_kept_for_the_first_node_alone():
    async with issuing("shared", "next") as owner:
        for given, kept in [("shared", "shared"), (None, "next")]:
            async with redirecting(owner, given) as first:
                if not given:
                    Keyring().keep(first.address, "shared")
                await visit(first)
                assert [Keyring().key_for(each.address) for each in (first, owner)] == [kept, None]
    assert keys_sent(owner) == ["shared", "shared"]


async def test_a_redirect_neither_learns_nor_replaces_the_other_nodes_key():
    async with issuing() as owner, redirecting(owner) as first:
        Keyring().keep(owner.address, "owner's")
        Keyring().keep(first.address, "first's")
        await visit(first)
        await visit(first)
    assert keys_sent(first) == keys_sent(owner) == ["first's"] * 2
    assert Keyring().key_for(owner.address) == "owner's"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"version": 1, "keys": {"a:1": "sec', "is damaged"),
        (b'{"version": 1, "keys": {"a:1": "%s"}}' % (b"sec" * 99), "is damaged"),
        (b'{"version": 2, "keys": []}', "needs a newer tuxarena"),
        (b"\xff", "not UTF-8"),
    ],
)
async def test_a_faulty_file_is_named_and_left_alone_and_play_goes_on(tmp_path, content, cause):
    ring = Keyring(tmp_path / "keys.json")
    ring.path.write_bytes(content)
    async with issuing("secret") as server:
        _, notice = await visit(server, keyring=ring)
        await visit(server, keyring=ring)
    assert cause in notice.text
    assert "sec" not in notice.text.replace(str(tmp_path), "")
    assert keys_sent(server) == [None, "secret"]
    assert ring.path.read_bytes() == content


def test_a_key_that_cannot_be_written_lasts_for_the_run(tmp_path):
    (tmp_path / "file").touch()
    ring = Keyring(tmp_path / "file" / "keys.json")
    with pytest.raises(TuxarenaError, match="cannot write"):
        ring.keep(HERE, "key")
    assert ring.key_for(HERE) == "key"


def test_the_longest_unused_key_makes_room(monkeypatch):
    monkeypatch.setattr(keyring, "MOST_KEYS", 2)
    for slot in "abac":
        Keyring().keep(HERE, f"key {slot}", slot)
    keys = {"127.0.0.1:1 a": "key a", "127.0.0.1:1 c": "key c"}
    assert json.loads(Keyring().path.read_text()) == {"version": 1, "keys": keys}


async def test_a_key_is_in_no_news_and_no_repr():
    async with issuing("secret") as server:
        (welcome,) = await visit(server)
    assert welcome.key is None
    for message in (ANN, welcome, Redirect("ws://127.0.0.1:1")):
        assert "secret" not in repr(replace(message, key="secret"))


def test_a_program_can_say_that_it_is_one():
    assert (make_hello("Ann", bot=True).bot, ANN.bot) == (True, False)
