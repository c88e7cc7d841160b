"""Who is on which team: keeping the teams even, changing sides, and team chat."""

from math import ceil

from tuxarena.games.interface import Carried, Post, RefusedError
from tuxarena.gametypes.entities import Player, Team
from tuxarena.gametypes.world import GameWorld
from tuxarena.protocol.messages import Chat, PlayerId
from tuxarena.text import quoted, suggestion_or_list


class Sides:
    """People are shared out evenly as they come, and bots move to make up the numbers."""

    def __init__(self, world: GameWorld, balanced: bool) -> None:
        self._world = world
        self._balanced = balanced
        self._unsettled = False
        self._people_to_share = balanced
        self.by_choice: set[PlayerId] = set()
        """Those who asked for the team that they are on, or whom a moderator put there."""

    def seat(self, player: Player, carried: Carried) -> None:
        """Give a newcomer a team: that of the last round, or else the one most in need."""
        teams = self._world.teams

        def strength(team: Team) -> tuple[int, int, int]:
            return 0 if player.is_bot else len(_people(team)), len(team.players), team.score

        kept = [team for team in teams if team.name == carried.get("team")]
        if kept and carried.get("chose_team"):
            self.by_choice.add(player.id)
        player.team = min(kept or teams, key=strength) if self._balanced else teams[0]
        self.unsettle()

    def unsettle(self) -> None:
        self._unsettled = self._balanced

    def even_out(self) -> None:
        """Move bots from the largest team to the smallest. Before play starts, people move too."""
        if self._people_to_share:
            self._people_to_share = False
            self._share_out_people()
        while self._unsettled:
            smallest, *_, largest = sorted(self._world.teams * 2, key=lambda t: len(t.players))
            movable = [player for player in largest.players if player.is_bot]
            if not movable and self._world.time == 0:
                movable = largest.players
            self._unsettled = bool(movable) and len(largest.players) > len(smallest.players) + 1
            if self._unsettled:
                self._move(min(reversed(movable), key=lambda p: p.id in self.by_choice), smallest)

    def choose(self, player: Player, text: str) -> None:
        """/team NAME changes your side."""
        world, team = self._world, self._other_team(player, text, "you are")
        if len(_people(team)) >= ceil(len(world.players) / len(world.teams)):
            raise RefusedError("that would make the teams uneven")
        self.assign(player, team.name)

    def assign(self, player: Player, name: str) -> None:
        self._move(player, self._other_team(player, name, f"{player.name} is"))
        self.by_choice.add(player.id)
        self.unsettle()

    def say(self, player: Player, text: str) -> None:
        """/t TEXT talks to your team alone."""
        if not text:
            raise RefusedError("type what to tell your team after /t")
        assert player.team
        line = Chat(player.name, text, player.team.name)
        self._world._engine.posts.extend(Post(line, ally.id) for ally in player.team.players)

    def _other_team(self, player: Player, text: str, who_is: str) -> Team:
        """The one that is named, or with no name the first."""
        others = {t.name.casefold(): t for t in self._world.teams if t is not player.team}
        name = text.casefold() or next(iter(others), "")
        if player.team and name == player.team.name.casefold():
            raise RefusedError(f"{who_is} on that team already")
        if name not in others:
            hint = suggestion_or_list(text, [team.name for team in self._world.teams])
            raise RefusedError(f"there is no team {quoted(text)}{hint}")
        return others[name]

    def _share_out_people(self) -> None:
        """As a round starts, so that those whose opponents left do not go on facing bots alone."""
        while True:
            fewest, *_, most = sorted(self._world.teams * 2, key=lambda team: len(_people(team)))
            together_by_choice = any(player.id in self.by_choice for player in most.players)
            if together_by_choice or len(_people(most)) <= len(_people(fewest)) + 1:
                return
            self._move(_people(most)[-1], fewest)

    def _move(self, player: Player, team: Team) -> None:
        """In play it costs a life, or it would be a way out of trouble."""
        player.team = team
        self.by_choice.discard(player.id)
        self._world.announce(f"{player.name} joins the {team.name} team.")
        if self._world.time == 0:
            player.respawn()
        else:
            player.health = 0


def _people(team: Team) -> list[Player]:
    return [player for player in team.players if not player.is_bot]
