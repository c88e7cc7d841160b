"""How the mice game looks and is played."""

from tuxarena.frontends.interface import Frontend
from tuxarena.frontends.mice.controls import ACTIONS, SCHEMES
from tuxarena.frontends.mice.menu import menu
from tuxarena.frontends.mice.play import MicePlay
from tuxarena.frontends.mice.scenery import overview

FRONTEND = Frontend(ACTIONS, SCHEMES, MicePlay, overview, menu, chatter="right")
