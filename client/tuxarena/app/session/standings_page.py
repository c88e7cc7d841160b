"""The menu's page of the room's best players."""

from collections.abc import Sequence

from tuxarena.app.session.question_page import QuestionPage
from tuxarena.app.session.sources import Source
from tuxarena.frontends.forms import Field, PickerValues
from tuxarena.protocol.community import ListStandings, Standing, Standings
from tuxarena.protocol.messages import Message
from tuxarena.scene import Label, theme

COLUMNS = ("Rounds", "Wins", "Kills", "Deaths", "Rating")


class StandingsPage(QuestionPage[Standings]):
    title = "Standings"
    question = ListStandings()

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._chosen = PickerValues({"Period": ("tonight", "all time")}, {})

    def as_answer(self, news: Message) -> Standings | None:
        return news if isinstance(news, Standings) else None

    def show(self, answer: Standings) -> Sequence[Field]:
        standings = answer.tonight if self._chosen["Period"] == "tonight" else answer.all_time
        if not standings:
            return [*self._chosen.pickers(), Label("No round has finished yet.", colour=theme.DIM)]
        heading = Label("", colour=theme.DIM, cells=COLUMNS)
        return [*self._chosen.pickers(), heading, *(_row(each, answer.you) for each in standings)]


def _row(standing: Standing, you: int | None) -> Label:
    """The mark comes first, since the end of a long name is cut off."""
    is_you = standing.id == you
    name = standing.name.removesuffix(" (bot)") if standing.bot else standing.name
    mark = "[you] " if is_you else "[bot] " if standing.bot else ""
    counts = standing.rounds, standing.wins, standing.kills, standing.deaths
    return Label(
        f"{standing.rank}.  {mark}{name}",
        colour=theme.GOLD if is_you else None,
        cells=(*map(str, counts), f"{standing.rating:.1f}"),
    )
