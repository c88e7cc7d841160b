import io
from math import inf
from threading import Event

from tuxarena.terminal import frame_writer
from tuxarena.terminal.frame_writer import MOST_UNANSWERED, FrameWriter


def test_no_frame_is_wanted_while_a_write_is_stuck():
    unstuck = Event()

    class Stuck(io.BytesIO):
        def flush(self):
            unstuck.wait()

    way = FrameWriter(Stuck(), 0, inf, asks=False)
    way.send(b"frame")
    assert not way.ready
    unstuck.set()
    way.drain()
    assert way.ready


def test_no_frame_is_wanted_while_too_many_are_unanswered(monkeypatch):
    monkeypatch.setattr(frame_writer, "monotonic", lambda: 0)
    way = FrameWriter(io.BytesIO(), 0, inf, asks=True)
    for _ in range(MOST_UNANSWERED):
        assert way.ready
        way.send(b"frame")
        way.drain()
    assert not way.ready
    way.answered()
    assert way.ready


def test_a_large_frame_puts_off_the_next(monkeypatch):
    monkeypatch.setattr(frame_writer, "monotonic", lambda: 0)
    way = FrameWriter(io.BytesIO(), 0.1, 1000, asks=False)
    way.send(bytes(500))
    way.drain()
    for now, ready in ((0.49, False), (0.5, True)):
        monkeypatch.setattr(frame_writer, "monotonic", lambda now=now: now)
        assert way.ready == ready
