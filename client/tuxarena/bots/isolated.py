"""The process of a Python bot that has one to itself: python -m ... GAME SEED FILE CLASS

It writes a Step once the file has loaded, and another for each line of messages that it reads.
"""

import random
import sys
from pathlib import Path

import msgspec

from tuxarena.bots.loading import BotSpec
from tuxarena.bots.program import Parent
from tuxarena.bots.runner import BotRunner, Step
from tuxarena.errors import TuxarenaError
from tuxarena.protocol.messages import Welcome
from tuxarena.views.feed import Feed


def main() -> None:
    game, seed, file, class_name = sys.argv[1:]
    parent = Parent()
    # Many bots draw from `random` and not from `self.rng`, and their games should repeat too.
    random.seed(seed)
    try:
        bot = BotSpec("", Path(file), class_name or None).load(game)
    except TuxarenaError as error:
        parent.answer(msgspec.json.encode(Step(failure=f"could not start: {error}")))
        return
    parent.answer(msgspec.json.encode(Step(character=bot.character)))
    feed, runner = Feed(), None
    for question in parent.questions():
        for data in msgspec.json.decode(question, type=list[bytes]):
            if isinstance(message := feed.receive(data), Welcome):
                random.seed(f"{seed}/{message.you}")
                runner = BotRunner(bot, message, int(seed))
        assert runner
        sent = runner.turn(feed.take_news(), feed.view())
        step = Step(sent, runner.drawing, runner.due_tick, runner.failure)
        parent.answer(msgspec.json.encode(step))


if __name__ == "__main__":
    main()
