"""How the tactics game looks and is played."""

from tuxarena.frontends.forms import Button
from tuxarena.frontends.interface import Frontend
from tuxarena.frontends.tactics.board import overview
from tuxarena.frontends.tactics.controls import ACTIONS, SCHEME
from tuxarena.frontends.tactics.presenter import TacticsPresenter
from tuxarena.frontends.tactics.setup import SetupPage

FRONTEND = Frontend(
    actions=ACTIONS,
    schemes=(SCHEME,),
    presenter=TacticsPresenter,
    overview=lambda level: overview(level.content),
    menu=lambda: [Button("Tactics", SetupPage)],
)
