"""The frames of local players and of JSON clients skip msgpack, and must still say the same."""

import json

import msgspec
import pytest

from tuxarena.bots.loading import entrants_of
from tuxarena.host.net.transcoding import to_json
from tuxarena.lockstep.contestants import load_contestant
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.protocol.codec import decode_from_server, encode_json


@pytest.mark.parametrize("gametype", ["campaign", "deathmatch", "ctf", "hill", "survival"])
def test_a_state_that_was_never_encoded_equals_the_decoded_frame(gametype):
    options = MatchOptions().of_type(gametype, {})
    levels = options.level_cache()
    local = LocalMatch(levels, options.setup(1, levels))
    bots = [load_contestant(each, "xtux")(local) for each in entrants_of(["hard"] * 4)]
    match, member, effects = local.match, local.match.roster[1], 0
    for _ in range(300):
        local.step()
        frame = match.frame(1)
        member.seen_revision = None
        fields = match.frame_or_fields(1)
        member.seen_revision = None
        wired = decode_from_server(frame, "xtux")
        assert repr(msgspec.convert(fields, type(wired))) == repr(wired)
        assert json.loads(encode_json(fields)) == json.loads(to_json(frame))
        effects += len(wired.effects)
        for bot in bots:
            bot.play()
    assert effects
