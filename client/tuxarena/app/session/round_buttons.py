"""The menu's buttons for changing sides and saying ready. Each sends a chat command."""

from functools import partial

from tuxarena.app.session.sources import Source
from tuxarena.frontends.forms import Back, Button
from tuxarena.protocol.messages import Say

READY = "/ready"


def round_buttons(source: Source) -> list[Button]:
    """A player can say ready for as long as a status line asks them to."""
    feed = source.feed
    me = next((s for s in feed.scores if feed.welcome and s.id == feed.welcome.you), None)
    if me is None or not source.live:
        return []

    def button(text: str, command: str) -> Button:
        return Button(text, partial(_say, source, command))

    asked = any(READY in line for line in getattr(feed.state(), "status", ()))
    others = [team.name for team in feed.teams if team.name != me.team]
    return [
        *([button("I am ready", READY)] if asked else []),
        *(button(f"Join team {name}", f"/team {name}") for name in others),
    ]


def _say(source: Source, command: str) -> Back:
    source.send(Say(command))
    return Back()
