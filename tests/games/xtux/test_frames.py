import math
from random import Random

import msgpack
import pytest

from tests.games.xtux.stage import RIGHT
from tuxarena.protocol.codec import ProtocolError, decode_from_client, decode_from_server
from tuxarena.protocol.messages import LAST_PLAYER_ID, Watch
from tuxarena.protocol.xtux import IDLE, EffectType, Input
from tuxarena.rules.xtux.geometry import view_around
from tuxarena.rules.xtux.movement import Body, move
from tuxarena.rules.xtux.terrain import Terrain

PLAIN = ("." * 70,) * 50


def received(**fields):
    return decode_from_client(msgpack.packb({"type": "input", **fields}), "xtux")


@pytest.mark.parametrize(
    "fields",
    [
        *({"heading": each} for each in (math.nan, math.inf, -math.inf, "up", True)),
        *({"move": each} for each in ([1.01, 0], [0, math.nan], [1], [0, 0, 0], "ab", 1)),
        *({"fire": each} for each in (2, "yes", 0.5)),
    ],
)
def test_an_input_that_makes_no_sense_is_refused(fields):
    with pytest.raises(ProtocolError):
        received(**fields)


def test_an_input_is_rounded_and_keeps_what_it_leaves_out():
    first = received(move=[1, 0.3], heading=-192, fire=1).after(IDLE)
    assert first == Input(None, (1, 38 / 127), 64, True)
    assert received(seq=4, fire=0).after(first) == Input(4, first.move, 64, False)
    assert received(heading=1e308).after(first).heading == 0
    assert received(heading=-1e-9).after(first).heading == 0


def test_a_script_can_play_from_the_plain_messages(stage):
    events = ["TELEPORT t y y n y 3 0 0 0", "%MESSAGE m y y y y Hi"]
    play = stage("SPAWN 0 0 64 0", "SNACK 200 5 0 0", rows=[".t..", "#~xt"], events=events)
    ann = play.join()
    level = msgpack.unpackb(play.match.collect(ann.id)[0].data)
    state = msgpack.unpackb(play.match.frame(ann.id))
    assert (level["width"], level["height"], level["clips"]) == (4, 2, ["0000", "3210"])
    assert level["view"] == [1280, 768]
    (teleport,) = level["events"]
    wanted = {"id": 0, "type": "TELEPORT", "cells": [[1, 0], [3, 1]], "to": [3, 0]}
    assert wanted.items() <= teleport.items()
    assert state["events"] == [[0, True]]
    assert state["me"] == {
        "id": ann.id,
        "kind": 0,
        "x": 0,
        "y": 0,
        "vx": 0,
        "vy": 0,
        "heading": 64,
        "turns": 1,
        "speed": 160,
        "alive": True,
        "health": 100,
        "frags": 0,
        "weapon": "DISC",
        "weapons": ["DISC"],
        "ammo": {},
    }
    (row,) = state["entities"]
    assert {type(column) for column in row} == {int}
    assert (row[0], *row[2:6]) == (LAST_PLAYER_ID + 1, 200, 5, 0, 0)
    snack = level["kinds"][row[1]]
    assert (snack["name"], snack["class"], snack["width"]) == ("SNACK", "ITEM", 40)
    assert (snack["item"]["action"], snack["item"]["value"]) == ("HEAL", 15)


def test_a_row_with_more_columns_still_decodes():
    frame = {"type": "state", "tick": 1, "ack": 0, "entities": [list(range(20))]}
    assert decode_from_server(msgpack.packb(frame), "xtux").entities[0].y == 3


def test_a_frame_has_exactly_the_entities_and_effects_in_view(stage):
    rng = Random(1)
    kinds = ("KEY", "NUZZLER", "RABBIT")
    lines = [f"{kind} {rng.randrange(4400)} {rng.randrange(3100)} 0 0" for kind in kinds * 60]
    play = stage(*lines, rows=PLAIN)
    ann = play.join()
    for _ in range(40):
        play.run(5)
        spots = [(rng.randrange(4480), rng.randrange(3200)) for _ in range(50)]
        for spot in spots:
            play.world.effects.add(EffectType.PUFF, spot)
        ann.put(rng.randrange(4400), rng.randrange(3100))
        left, top, right, bottom = view_around(*ann.avatar.centre, 70, 50)
        assert sorted(row.id for row in ann.state.entities) == [
            each.id
            for each in play.world.everything.members.values()
            if each is not ann.avatar
            and (each.box[2] >= left and each.x <= right)
            and (each.box[3] >= top and each.y <= bottom)
        ]
        assert [(each.x, each.y) for each in ann.state.effects if each.type == EffectType.PUFF] == [
            (x, y) for x, y in spots if left <= x <= right and top <= y <= bottom
        ]


def test_an_effect_is_in_three_frames_under_one_id(stage):
    play = stage()
    ann = play.join()
    play.run(5)
    ann.shoot()
    shown = []
    for _ in range(4):
        shown.append([each.id for each in ann.state.effects])
        play.run(1)
    assert shown == [[2], [2], [2], []]


def test_a_crowded_frame_has_the_nearest_thousand(stage):
    ann = stage(*(f"KEY {1230 - x} 311 0 0" for x in range(1050))).join()
    assert sorted(row.x for row in ann.state.entities) == list(range(181, 1181))


def test_a_roaming_spectator_has_no_me_and_sees_where_it_looks(stage):
    play = stage("KEY 4000 3000 0 0", rows=PLAIN)
    eve = play.match.join("eve", spectator=True)
    play.match.receive(eve.id, Watch(at=(1e9, 3000)))
    state = msgpack.unpackb(play.match.frame(eve.id))
    assert ("me" in state, state["centre"], len(state["entities"])) == (False, [4480, 3000], 1)


def test_a_client_predicts_its_own_movement_exactly_from_the_messages(stage):
    play = stage("SPAWN 70 70 0 0", rows=["..#..", "...D.", "~....", "..x.#"], events=["DOOR D"])
    ann, rng = play.join(), Random(2)
    terrain = Terrain.from_digits(ann.level.clips)
    terrain.set_door(ann.level.events[0].cells, exclusive=False, shut=True)
    body = Body(ann.level.kinds[ann.me.kind], ann.me.x, ann.me.y)
    for _ in range(60):
        held = Input(move=(rng.uniform(-1, 1), rng.uniform(-1, 1))).after(IDLE)
        ann.hold(held.move, 10)
        for _ in range(10):
            move(body, *held.move, terrain, 1 / 30)
        assert (body.x, body.y, body.vx, body.vy) == (ann.me.x, ann.me.y, ann.me.vx, ann.me.vy)


def test_a_frame_with_eight_others_in_view_takes_under_500_bytes(stage):
    play = stage(mode="HOLYWAR")
    actors = [play.join(f"p{number}") for number in range(9)]
    for actor in actors:
        actor.hold(RIGHT, heading=200)
    play.run(100)
    assert len(play.match.frame(actors[0].id)) < 500


def test_a_spectator_can_ask_for_the_whole_map(stage):
    rows = (*PLAIN[1:], "." * 69 + "m")
    play = stage(
        "SPAWN 0 0 64 0", "SNACK 4000 3000 0 0", rows=rows, events=["MESSAGE m y y y y Hi"]
    )
    ann, watcher = play.join(), play.match.join("eve", None, spectator=True).id

    def seen(**watch):
        play.match.receive(watcher, Watch(**watch))
        state = decode_from_server(play.match.frame(watcher), "xtux")
        return sorted(row.x for row in state.entities), len(state.events)

    assert seen(player=ann.id) == ([], 0)
    assert seen(player=ann.id, whole=True) == ([4000], 1)
    assert seen(at=(2000, 1500), whole=True) == ([0, 4000], 1)
    ann.avatar.invisible = True
    assert seen(at=(0, 0), whole=True) == ([4000], 1)
