"""Sending an administrator's command to a server."""

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tuxarena.host.admin.messages import ADMIN_PATH, Answer, Order
from tuxarena.link import Address
from tuxarena.link.failures import unreachable
from tuxarena.protocol.codec import encode
from tuxarena.protocol.messages import Error

ANSWER_SECONDS = 30
MAX_ANSWER_BYTES = 16 * 2**20


def send_order(order: Order, address: Address) -> Answer | Error:
    """Waits for the answer. Raises LinkError."""
    url = address.of_room(ADMIN_PATH).url
    try:
        with connect(url, proxy=None, max_size=MAX_ANSWER_BYTES) as socket:
            socket.send(encode(order))
            reply = socket.recv(ANSWER_SECONDS, decode=False)
        answer: Answer | Error = msgspec.msgpack.decode(reply, type=Answer | Error)
    except (OSError, WebSocketException, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise unreachable(address, error) from error
    return answer
