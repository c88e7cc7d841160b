"""Whatever clients do, in whatever order, the seats and the match stay in step."""

from ipaddress import ip_address
from types import SimpleNamespace

import msgpack
from hypothesis import given
from hypothesis import strategies as st

from tuxarena.host.community.identities import Identity
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.host.limits import Timings
from tuxarena.host.rooms.room import Room
from tuxarena.host.rooms.services import Services
from tuxarena.host.rooms.specs import make_specs
from tuxarena.protocol.codec import ProtocolError, decode_hello
from tuxarena.protocol.messages import Hello

CAPACITY = 3
GRACE_CHECKS = 2
HOME = ip_address("127.0.0.1")

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=4,
)
FIELDS = ["move", "heading", "fire", "seq", "name", "text", "player", "at", "kick", "protocol"]
TYPES = ["hello", "input", "weapon", "chat", "watch", "vote", "give_up", "state"]
MESSAGES = st.binary(max_size=40) | st.builds(
    lambda type, fields: msgpack.packb({"type": type, **fields}),
    st.sampled_from(TYPES),
    st.dictionaries(st.sampled_from(FIELDS), VALUES | st.just(1), max_size=3),
)
DEEDS = ["join", "join", "watch", "drop", "resume", "leave", "kick", "wait", "send", "restart"]
STEPS = st.tuples(st.sampled_from(DEEDS), st.integers(0, 5))


class Line:
    """Stands in for a connection."""

    stream = SimpleNamespace(congested=False)
    json = False

    def __init__(self):
        self.listener = None
        self.messages = []

    def send(self, messages):
        assert self.listener, "written to after it ended"
        self.messages += map(msgpack.unpackb, messages)

    send_transcoded = send

    def transcoded(self, messages):
        return messages

    def refuse(self, code, message):
        assert code in ("bad_message", "refused")

    def dismiss(self, code, message):
        assert self.listener is None

    def end(self, reason):
        listener, self.listener = self.listener, None
        listener.ended(reason)


class Model:
    """Does each deed to a room, and keeps its own account of who should be there."""

    def __init__(self, room):
        self.room = room
        self.lines = {}
        self.held = {}
        self.spectators = set()

    def join(self, _token, _data, spectate=False):
        has_space = spectate or len(self.lines.keys() - self.spectators) < CAPACITY
        assert self.room.seating.has_space(spectate) == has_space
        if has_space:
            line = Line()
            self.room.admit(line, Hello(1, "ann", spectate=spectate), HOME, Identity("ann"))
            self.lines[token := line.messages[0]["resume"]] = line
            self.spectators |= {token} if spectate else set()

    def watch(self, token, data):
        self.join(token, data, spectate=True)

    def drop(self, token, _):
        if token not in self.held:
            self.lines[token].end("dropped")
            self.held[token] = 0

    def resume(self, token, _):
        old, self.lines[token] = self.lines[token], Line()
        self.room.resume(
            self.room.seating.with_token(token), self.lines[token], Hello(1, "ann"), HOME
        )
        self.held.pop(token, None)
        assert self.lines[token].messages[0] == old.messages[0]
        assert old.listener is None

    def leave(self, token, _):
        if token not in self.held:
            self.lines.pop(token).end("left")

    def kick(self, token, _):
        self.room.seating.remove(self.room.seating.with_token(token), "kicked", "")
        del self.lines[token]
        self.held.pop(token, None)

    def wait(self, _token, _data):
        self.room.check_timeouts(1)
        for token in list(self.held):
            self.held[token] += 1
            if self.held[token] > GRACE_CHECKS + 1:
                del self.held[token], self.lines[token]

    def send(self, token, data):
        if token not in self.held:
            self.lines[token].listener.received(data)

    def restart(self, _token, _data):
        self.room._match.load(self.room.level)

    def check(self):
        room = self.room
        assert not room.closed
        assert {seat.token for seat in room.seating} == self.lines.keys()
        assert {seat.token for seat in room.seating if not seat.connection} == self.held.keys()
        ids = {token: line.messages[0]["you"] for token, line in self.lines.items()}
        assert sorted(ids.values()) == sorted(room._match.roster.members)
        playing = {ids[token] for token in ids.keys() - self.spectators}
        assert {score.id for score in room._match.scores()} == playing
        for token in self.lines.keys() - self.held.keys():
            assert self.lines[token].messages[-1]["tick"] == room._match.tick


def test_seats_follow_any_order_of_events(maps):
    choices = RoomConfig(maps=("yard",), capacity=CAPACITY, votes=False, seed=1)
    config = Config(data=str(maps), rooms={"main": choices})
    services = Services(config, Timings(grace_seconds=GRACE_CHECKS, check_seconds=1))
    spec = make_specs(config, services.timings)["main"]

    @given(st.lists(STEPS, min_size=25), st.data())
    def check(steps, drawn):
        model = Model(Room("main", spec, spec.new_match(30), services, lambda room: None))
        for deed, whose in steps:
            data = drawn.draw(MESSAGES) if deed == "send" else None
            tokens = list(model.lines)
            if tokens:
                getattr(model, deed)(tokens[whose % len(tokens)], data)
            else:
                model.join(None, data)
            model.room.tick()
            model.check()
        for token in list(model.lines):
            model.drop(token, None)
        for _ in range(GRACE_CHECKS + 2):
            model.wait(None, None)
        assert not model.room.awake
        assert not model.room._match.roster.members

    check()


@given(MESSAGES)
def test_a_first_message_is_a_hello_or_a_protocol_error(data):
    try:
        outcome = decode_hello(data).protocol
    except ProtocolError as error:
        outcome = error.code
    assert outcome in (1, "bad_message", "bad_protocol")
