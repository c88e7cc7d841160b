"""How the mice game looks and is played."""

from tuxarena.frontends.interface import Frontend
from tuxarena.frontends.mice.controls import ACTIONS, SCHEMES
from tuxarena.frontends.mice.menu import menu
from tuxarena.frontends.mice.presenter import MicePresenter
from tuxarena.frontends.mice.scenery import overview

FRONTEND = Frontend(ACTIONS, SCHEMES, MicePresenter, overview, menu, chat_side="right")
