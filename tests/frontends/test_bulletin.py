from tuxarena.frontends.bulletin import Bulletin
from tuxarena.protocol.messages import Chat, Kill, Notice


def texts(bulletin, now, **options):
    return [remark.text for remark in bulletin.remarks(now, **options)]


def test_remarks_pass_but_old_chat_returns_while_typing():
    bulletin = Bulletin()
    for news in (Notice("Go"), Notice("Go"), Chat("Ann", "hi"), Kill(None, "Bob", None)):
        bulletin.hear(news, 0)
    assert texts(bulletin, 1) == ["Go", "hi", "Bob died"]
    assert texts(bulletin, 60) == []
    assert texts(bulletin, 60, with_old_chat=True) == ["hi"]


def test_a_flood_keeps_only_the_newest():
    bulletin = Bulletin()
    for number in range(1000):
        bulletin.hear(Notice(str(number)), 0)
    assert texts(bulletin, 0) == ["997", "998", "999"]
