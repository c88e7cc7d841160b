"""The start menu's campaign, and its games in an arena."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path
from pygame import Surface

from tuxarena.catalog import part
from tuxarena.defaults import FRAG_LIMIT
from tuxarena.formats.files import Data
from tuxarena.formats.levels import Level, MapFile, default_map, find_map, load_level
from tuxarena.formats.xtux.kinds import Pose, characters
from tuxarena.formats.xtux.maps import HEADINGS, Arena, Mode
from tuxarena.formats.xtux.readers.maps import read_map
from tuxarena.frontends.forms import (
    AUDIENCES,
    Button,
    Field,
    Page,
    Picker,
    PickerValues,
    PrivateGame,
)
from tuxarena.frontends.xtux.overview import overview
from tuxarena.frontends.xtux.sprites import posed
from tuxarena.scene import Box, Label, Scene, Screen, theme
from tuxarena.scene.images import Images

BOT_COUNTS = ("0", "1", "2", "3", "5", "7", "11", "15")


class Offer(NamedTuple):
    """A built-in game type, as the menu offers it."""

    title: str
    goal: str
    limits: tuple[str, ...]
    usual_limit: str
    usual_arena: str = "The Courtyard"


FRAGS = ("Frags to win", ("5", "10", "20", "50"))
OFFERS = {
    "deathmatch": Offer("Deathmatch", *FRAGS, str(FRAG_LIMIT)),
    "teams": Offer("Team deathmatch", *FRAGS, "20", "Twin Forts"),
    "ctf": Offer("Capture the flag", "Captures to win", ("1", "3", "5", "10"), "3", "Twin Forts"),
    "hill": Offer("King of the hill", "Points to win", ("5", "10", "20", "50"), "10", "Slag Works"),
    "survival": Offer("Survival", "Waves to win", ("3", "5", "10", "20"), "10"),
}
FIRST_TEAM_ARENA = "twin_forts.map"
DUEL_ARENA = "thin_ice.map"


def menu() -> Sequence[Button]:
    if _save_file().exists():
        campaign = [Button("Continue", _campaign), Button("New campaign", StartOverPage)]
    else:
        campaign = [Button("Campaign", _campaign)]
    return [
        *campaign,
        Button("Deathmatch", partial(ArenaPage, "deathmatch")),
        Button("Team game", partial(ArenaPage, "ctf")),
    ]


def portraits(level: Level[Arena]) -> Mapping[str, Surface | None]:
    """Each character as it looks when it faces the player."""
    arena = level.content
    images = Images(arena.images)
    found: dict[str, Surface | None] = {}
    for kind in characters(arena.kinds).values():
        if walk := kind.animations.get(Pose.ALIVE):
            sprite = posed(images, walk, 0, HEADINGS / 2, Box(0, 0, kind.width, kind.height))
            found[kind.name] = sprite.image.subsurface(sprite.cell or sprite.image.get_rect())
    return found


def _save_file() -> Path:
    return user_data_path("tuxarena") / "campaign.json"


def _campaign() -> PrivateGame:
    return PrivateGame((f"--mode={Mode.SAVETHEWORLD}", f"--save={_save_file()}"))


@cache
def _arenas() -> dict[str, MapFile]:
    """By title. Each bundled arena names the next, in a ring of its own kind."""
    arenas: dict[str, MapFile] = {}
    name: str | None
    for name in (default_map(Mode.HOLYWAR), FIRST_TEAM_ARENA, DUEL_ARENA):
        while name:
            arena = find_map(name, Data())
            map = read_map(arena.found.file).require()
            name = None if map.title in arenas else map.setups[Mode.HOLYWAR].objective.next_map
            arenas[map.title] = arena
    return arenas


@cache
def _overview(title: str) -> Scene:
    return overview(load_level(_arenas()[title], Mode.HOLYWAR))


class StartOverPage(Page):
    title = "New campaign"

    def fields(self) -> Sequence[Field]:
        kept = f"Your saved campaign is moved to {self._set_aside()}"
        return [Label(kept, colour=theme.DIM), Label(""), Button("Start over", self._start_over)]

    def _set_aside(self) -> Path:
        return _save_file().with_suffix(".old.json")

    def _start_over(self) -> PrivateGame:
        if _save_file().exists():
            _save_file().replace(self._set_aside())
        return _campaign()


class ArenaPage(Page):
    def __init__(self, gametype: str) -> None:
        strengths = [name for name in part("bots", "xtux", "BUILT_IN") if name != "random"]
        options: dict[str, Sequence[str]] = {
            "Arena": list(_arenas()),
            "Bots": BOT_COUNTS,
            "Bot skill": strengths,
            "Open to": list(AUDIENCES),
        }
        self._chosen = PickerValues(options, {"Bots": "3"})
        self._choose_type(gametype)

    def _choose_type(self, gametype: str) -> None:
        offer = OFFERS[gametype]
        self._gametype, self.title, self._limit = gametype, offer.title, offer.usual_limit
        self._chosen["Arena"] = offer.usual_arena

    def fields(self) -> Sequence[Field]:
        how = "The game will show you an address to give to the other players."
        note = [Label(how, colour=theme.DIM)] if AUDIENCES[self._chosen["Open to"]] else []
        offer, (*pickers, audience) = OFFERS[self._gametype], self._chosen.pickers()
        return [
            Button("Start", self._start),
            Label(""),
            Picker("Game", list(OFFERS), self._gametype, self._choose_type),
            *pickers,
            Picker(offer.goal, offer.limits, self._limit, partial(setattr, self, "_limit")),
            audience,
            *note,
        ]

    def preview(self, screen: Screen) -> Scene:
        return _overview(self._chosen["Arena"])

    def _start(self) -> PrivateGame:
        chosen = self._chosen
        return PrivateGame(
            (
                f"--gametype={self._gametype}",
                f"--map={_arenas()[chosen['Arena']].found.file}",
                f"--bots={chosen['Bots']}",
                f"--bot={chosen['Bot skill']}",
                f"--frag-limit={self._limit}",
                *AUDIENCES[chosen["Open to"]],
            )
        )
