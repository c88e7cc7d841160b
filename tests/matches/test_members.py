import msgpack

from tuxarena.protocol.messages import LAST_PLAYER_ID, Say, Watch
from tuxarena.protocol.xtux import DIALECT, Input


def outbox(match, member):
    return [msgpack.unpackb(letter.data) for letter in match.collect(member.id)]


def frame(match, member):
    return msgpack.unpackb(match.frame(member.id))


def test_a_newcomer_gets_the_level_first_and_nothing_said_before(toy_match):
    match = toy_match()
    match.receive(match.join("ann").id, Say("secret"))
    assert [letter["type"] for letter in outbox(match, match.join("bo"))] == ["level", "scores"]


def test_the_first_score_list_has_the_newcomer_in_it(toy_match):
    match = toy_match()
    _, first = outbox(match, match.join("ann"))
    assert [entry["name"] for entry in first["scores"]] == ["ann"]


def test_a_score_list_given_between_ticks_is_put_right(toy_match):
    match = toy_match()
    passer = match.join("passes")
    watcher = match.join("watches", spectator=True)
    match.leave(passer.id)
    match.step()
    assert outbox(match, watcher)[-1] == {"type": "scores", "scores": []}


def test_names_are_made_unique_within_the_limit(toy_match):
    match = toy_match()
    asked = ["Ann", "ann", " ann ", "SERVER", "x" * 24, "x" * 24]
    given = ["Ann", "ann 2", "ann 3", "SERVER 2", "x" * 24, "x" * 22 + " 2"]
    assert [match.join(name).name for name in asked] == given


def test_ids_wrap_round_past_those_in_use(toy_match):
    match = toy_match()
    first = match.join("stays")
    for _ in range(LAST_PLAYER_ID - 1):
        match.leave(match.join("passes").id)
    assert (first.id, match.join("next").id) == (1, 2)


def test_a_frame_joins_the_rows_and_is_sent_only_after_a_change(toy_match):
    match = toy_match()
    ann = match.join("ann")
    match.receive(ann.id, Input(seq=7))
    match.step()
    expected = {"type": "state", "tick": 1, "ack": 7, "eyes": ann.id, "entities": [1, 2]}
    assert frame(match, ann) == expected
    match.game.still = True
    match.step()
    assert match.frame(ann.id) is None
    match.reconnect(ann.id)
    assert frame(match, ann)["tick"] == 2


def test_a_dropped_connection_releases_every_key(toy_match):
    match = toy_match()
    ann = match.join("ann")
    match.receive(ann.id, Input(move=(1, 0), fire=True))
    match.step()
    match.disconnect(ann.id)
    match.step()
    assert match.game.held == {ann.id: DIALECT.idle}


def test_scores_go_out_best_first_and_only_when_they_change(toy_match):
    match = toy_match()
    ann, _ = match.join("ann"), match.join("bo")
    outbox(match, ann)
    match.step()
    match.step()
    (scores,) = outbox(match, ann)
    assert [entry["name"] for entry in scores["scores"]] == ["bo", "ann"]


def test_a_spectator_follows_or_roams_and_has_no_body(toy_match):
    match = toy_match()
    ann, bo, eve = match.join("ann"), match.join("bo"), match.join("eve", spectator=True)
    assert frame(match, eve)["eyes"] == ann.id
    match.receive(eve.id, Watch(player=bo.id))
    assert frame(match, eve)["eyes"] == bo.id
    match.receive(eve.id, Watch(at=(5, 6)))
    assert frame(match, eve)["at"] == [5, 6]
    match.receive(eve.id, Input(fire=True))
    match.step()
    assert list(match.game.held) == list(match.game.players) == [ann.id, bo.id]


def test_a_refusal_reaches_its_sender_alone(toy_match):
    match = toy_match()
    ann, bo = match.join("ann"), match.join("bo")
    outbox(match, ann), outbox(match, bo)
    match.receive(ann.id, DIALECT.commands[0]("next"))
    assert outbox(match, ann) == [{"type": "error", "code": "refused", "message": "not now"}]
    assert outbox(match, bo) == []


def test_a_pause_stops_time_and_says_so(toy_match):
    match = toy_match()
    ann = match.join("ann")
    match.step()
    match.frame(ann.id)
    match.pause(True)
    match.step()
    paused = frame(match, ann)
    assert (paused["tick"], paused["paused"]) == (1, True)
    match.pause(False)
    match.step()
    assert "paused" not in frame(match, ann)
