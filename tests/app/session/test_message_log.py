import pytest

from tuxarena.app.session.message_log import MessageLog
from tuxarena.protocol.messages import Chat, Error, Kill, Notice, Welcome
from tuxarena.scene import theme


def after(*news):
    log = MessageLog()
    for each in news:
        log.on_message(each)
    return log


def texts(log, **options):
    return [remark.text for remark in log.remarks(**options)]


def test_remarks_pass_but_old_chat_returns_while_typing():
    log = after(Notice("Go"), Notice("Go"), Chat("Ann", "hi"), Kill(None, "Bob", None))
    log.age(1)
    assert texts(log) == ["Go", "hi", "Bob died"]
    log.age(60)
    assert texts(log) == []
    assert texts(log, with_old_chat=True) == ["hi"]


def test_a_flood_keeps_only_the_newest():
    assert texts(after(*(Notice(str(number)) for number in range(1000)))) == ["997", "998", "999"]


def test_ones_own_kills_and_deaths_stand_out():
    kills = (Kill("A", "B", None, "", *ids) for ids in ((7, 1), (1, 7), (7, 7), (None, 2)))
    log = after(Welcome(1, 7, "Ann", "", "xtux", 30, ""), *kills)
    colours = [remark.colour for remark in log.remarks()]
    assert colours == [theme.GOLD, theme.RED, theme.RED, theme.INK]


def test_a_game_may_have_its_chat_on_the_right():
    log = MessageLog("right")
    for news in (Chat("Ann", "hi"), Notice("Bob joined.", "server"), Notice("Go")):
        log.on_message(news)
    assert [remark.place for remark in log.remarks()] == ["top", "right", "right"]


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("it is not your turn", "It is not your turn"),
        ("maps/yard.map:3: error: too wide", "maps/yard.map:3: error: too wide"),
        ("example.org does not answer", "example.org does not answer"),
    ],
)
def test_a_message_gets_a_capital_unless_it_starts_with_a_path_or_an_address(message, shown):
    assert texts(after(Error("", message))) == [shown]
