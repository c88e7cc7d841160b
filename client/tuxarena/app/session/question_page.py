"""A page of the menu that asks the server something, and shows the answer."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic, Self, TypeVar

from tuxarena.app.session.sources import Source
from tuxarena.frontends.forms import ASKING, Field, Page
from tuxarena.protocol.messages import Error, Message, Welcome
from tuxarena.scene import Label, theme
from tuxarena.text import as_sentence

Answer = TypeVar("Answer", bound=Message)
TOO_OLD = "This server is too old for that."


class QuestionPage(Page, Generic[Answer]):
    """Asks each time that it is opened. A refusal is shown in place of the answer."""

    question: Message

    def __init__(self, source: Source) -> None:
        self._source = source
        self._waiting = False
        self._answer: Answer | None = None
        self._refusal = ""

    @abstractmethod
    def as_answer(self, news: Message) -> Answer | None: ...

    @abstractmethod
    def show(self, answer: Answer) -> Sequence[Field]: ...

    def opened(self) -> Self:
        self._waiting, self._answer, self._refusal = True, None, ""
        self._source.send(self.question)
        return self

    def takes(self, news: Message) -> bool:
        """Whether this is the answer to its question, and so for nobody else."""
        if not self._waiting:
            return False
        match news:
            case Welcome():  # The question was lost with the connection.
                self.opened()
            case Error("refused"):
                self._refusal = as_sentence(news.message)
            case Error("bad_message"):
                self._refusal = TOO_OLD
            case _:
                self._answer = self.as_answer(news)
        self._waiting = not (self._answer or self._refusal)
        return not self._waiting

    def fields(self) -> Sequence[Field]:
        if self._answer:
            return self.show(self._answer)
        if self._refusal:
            return [Label(self._refusal, colour=theme.RED)]
        return [ASKING]
