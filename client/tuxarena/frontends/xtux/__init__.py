"""How xtux looks and is played."""

from tuxarena.frontends.interface import Frontend
from tuxarena.frontends.xtux.controls import ACTIONS, SCHEMES
from tuxarena.frontends.xtux.menu import menu, portraits
from tuxarena.frontends.xtux.overview import clip_marks, entity_marks, event_marks, overview
from tuxarena.frontends.xtux.presenter import XtuxPresenter

FRONTEND = Frontend(
    ACTIONS,
    SCHEMES,
    XtuxPresenter,
    overview,
    menu=menu,
    characters=portraits,
    overlays={"clips": clip_marks, "events": event_marks, "entities": entity_marks},
)
