"""Playing rounds in a moment, and reading what the server made of them."""

import json

from tests.host.harness import get, order
from tests.waiting import until

RULES = """
from tuxarena.gametypes import GameType, command, option

class Sudden(GameType):
    prize = option(3, "Points for a win.")

    @command
    def win(self, player, text):
        player.score += self.prize
        self.world.end(player, "Said so first.")
"""


async def win(server, client, room=""):
    """Have a client win the round, and start the next."""
    client.forget()
    await client.send("chat", text="/win")
    await client.next("result")
    assert (await order(server, "restart", room=room))["type"] == "answer"


async def fetch(server, path):
    status, body = await get(server, path)
    assert status == 200, body
    return json.loads(body)


async def rounds(server, count, query=""):
    """The public ones, once there are that many."""

    async def stored():
        status, body = await get(server, f"/rounds{query}")
        return status == 200 and len(found := json.loads(body)) == count and found

    return await until(stored)


async def wins(server, query=""):
    return {row["name"]: row["wins"] for row in await fetch(server, f"/standings{query}")}


async def written(server):
    await until(lambda: not server.services.community.store.waiting)


async def reply(client, line):
    """What the server says to a line of chat: a notice, a refusal, or the line itself."""
    await client.send("ping", id=len(client.messages))
    await client.next("pong")
    client.forget()
    await client.send("chat", text=line)
    answer = await client.next("notice", "error", "chat", where=_is_no_news)
    return answer.get("message") or answer["text"]


def _is_no_news(message):
    news = (" joined.", " left.", " is watching.", " team.")
    return not message.get("text", "").endswith(news) and "The setting" not in str(message)
