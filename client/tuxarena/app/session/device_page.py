"""The menu's page with the code that brings a player to another device."""

import re
from collections.abc import Sequence

from tuxarena.app.session.question_page import QuestionPage
from tuxarena.frontends.forms import Field
from tuxarena.protocol.messages import Message, Notice, Say
from tuxarena.scene import Label

COMMAND = "/code"
CODE = re.compile(r"\d{3}-\d{3}-\d{3}")


class DevicePage(QuestionPage[Notice]):
    """Keeps the server's notice in view. Among the chat, it would be gone before it was typed."""

    title = "Play on another device"
    question = Say(COMMAND)

    def is_asked_for(self, chat_line: str) -> bool:
        return self._source.remembers_player and chat_line.strip().lower() == COMMAND

    def as_answer(self, news: Message) -> Notice | None:
        return news if isinstance(news, Notice) and CODE.search(news.text) else None

    def show(self, answer: Notice) -> Sequence[Field]:
        return [Label("Your code", CODE.findall(answer.text)[0]), Label(""), Label(answer.text)]
