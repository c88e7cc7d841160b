"""A local player's frames skip the wire, and must still be what the wire would have brought."""

import pytest

from tuxarena.bots.loading import entrants_of
from tuxarena.lockstep.contestants import load_contestant
from tuxarena.lockstep.game import MatchOptions
from tuxarena.lockstep.local_match import LocalMatch
from tuxarena.protocol.codec import decode_from_server


@pytest.mark.parametrize("gametype", ["campaign", "deathmatch", "ctf", "hill", "survival"])
def test_a_state_that_was_never_encoded_equals_the_decoded_frame(gametype):
    options = MatchOptions().of_type(gametype, {})
    levels = options.level_cache()
    local = LocalMatch(levels, options.setup(1, levels))
    bots = [load_contestant(each, "xtux")(local) for each in entrants_of(["hard"] * 4)]
    match, member, effects = local.match, local.match.roster[1], 0
    for _ in range(300):
        local.step()
        wired = decode_from_server(match.frame(1), "xtux")
        member.seen_revision = None
        state = match.frame_or_state(1)
        member.seen_revision = None
        assert repr(state) == repr(wired)
        effects += len(state.effects)
        for bot in bots:
            bot.play()
    assert effects
