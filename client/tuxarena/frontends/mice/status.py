"""The words and sounds of a round."""

import math
from collections.abc import Iterator, Sequence

from tuxarena.frontends.mice.pictures import picture
from tuxarena.protocol.messages import Score
from tuxarena.protocol.mice import MiceState
from tuxarena.scene import Gauge, Label, Sound, theme
from tuxarena.text import as_clock

HURRY_SECONDS = 20
GO_STEPS = 20
SCORES_SHOWN = 3


def status(state: MiceState, scores: Sequence[Score]) -> Iterator[Label | Gauge]:
    me = state.me
    colour = theme.RED if state.clock <= HURRY_SECONDS else None
    yield Label("Time", as_clock(math.ceil(state.clock)), colour)
    for score in scores:
        if me and score.id == me.id:
            yield Label("Score", str(score.score), icon=picture("cheese"))
    if me and me.shaman:
        yield Label("Objects left", str(me.summons_left), theme.ICE)
    yield Label("Mice left", str(state.mice_left))
    rivals = [score for score in scores if not me or score.id != me.id]
    for score in rivals[:SCORES_SHOWN]:
        yield Label(
            score.name, str(score.score), theme.ICE if score.id == state.shaman else theme.DIM
        )


def objective(state: MiceState) -> str:
    me = state.me
    if me is None:
        return ""
    if me.status != "playing":
        return f"You are {'home' if me.status == 'home' else 'out'}. Wait for the next round."
    if me.shaman and state.mice_left > 1:
        return "You are the shaman: build the way, and go home last."
    return "Carry the cheese to the hole." if me.cheeses else "Fetch the cheese."


def banner(state: MiceState) -> str:
    if state.countdown:
        return str(math.ceil(state.countdown))
    return "Go!" if state.steps < GO_STEPS and state.mice_left else ""


def sounds(before: MiceState, state: MiceState) -> Iterator[Sound]:
    if math.ceil(state.countdown) != math.ceil(before.countdown):
        yield Sound("click" if state.countdown else "chime")
    was, me = before.me, state.me
    if was is None or me is None or was.id != me.id:
        return
    if me.status != was.status:
        yield Sound("fanfare" if me.status == "home" else "death")
    if me.cheeses > was.cheeses:
        yield Sound("pickup")
    if was.can_jump and not me.can_jump and me.vy < was.vy:
        yield Sound("jump", 0.5)
    if me.summons_left < was.summons_left:
        yield Sound("teleport", 0.6)
