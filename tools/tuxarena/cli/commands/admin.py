"""tuxarena admin"""

import os
from typing import Annotated

import typer

from tuxarena.cli import options
from tuxarena.cli.output import say, say_json, say_table
from tuxarena.errors import TuxarenaError
from tuxarena.host.admin.messages import TOKEN_VARIABLE, USAGE, Order
from tuxarena.protocol.codec import MAX_ITEMS, MAX_MESSAGE_BYTES, encode
from tuxarena.protocol.messages import Error
from tuxarena.text import printable


def admin(
    url: options.Url,
    words: Annotated[list[str], typer.Argument(metavar="COMMAND...", help="The command to send.")],
    as_json: options.AsJson = False,
) -> None:
    from tuxarena.cli.admin_client import send_order
    from tuxarena.link import Address

    address, token = Address.parse(url), os.environ.get(TOKEN_VARIABLE)
    if not token:
        raise TuxarenaError(f"set {TOKEN_VARIABLE} to the token that the server was started with")
    if len(words) > MAX_ITEMS:
        raise typer.BadParameter(f"that is over {MAX_ITEMS} words; put the text in quotes")
    order = Order(printable(token), tuple(map(printable, words)), address.room)
    if len(encode(order)) > MAX_MESSAGE_BYTES:
        raise typer.BadParameter(f"the command is over the limit of {MAX_MESSAGE_BYTES:,} bytes")
    answer = send_order(order, address)
    if isinstance(answer, Error):
        failure = typer.BadParameter if answer.code == "bad_usage" else TuxarenaError
        raise failure(printable(answer.message))
    if as_json:
        tables = {
            table.name: [dict(zip(table.headings, row, strict=False)) for row in table.rows]
            for table in answer.tables
        }
        say_json({"text": answer.text, **tables})
        return
    say(answer.text)
    for table in answer.tables:
        if table.rows:
            say("")
            say_table([heading.title() for heading in table.headings], table.rows)


admin.__doc__ = (
    f"Administer a server, with its token in {TOKEN_VARIABLE}.\n\n"
    "A command applies to the room in the URL. If it names none, it applies to the whole server, "
    "or to its only room.\n\n\b\n"
) + "\n".join(f"{f'{name} {takes}':28} {does}" for name, (takes, does) in USAGE.items())
