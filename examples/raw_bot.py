"""An xtux bot that needs only websockets and msgpack: python raw_bot.py [ws://HOST:PORT]"""

import math
import random
import sys

import msgpack
from websockets import ConnectionClosed
from websockets.sync.client import connect


def decide(level, state):
    """Run at the nearest enemy with the trigger held, or else wander."""
    me, kinds = state["me"], level["kinds"]
    prey = "GOODIE" if level["mode"] == "HOLYWAR" else "BADDIE"
    offsets = [
        (x - me["x"], y - me["y"])
        for _, kind, x, y, _, stance, *_ in state["entities"]
        if kinds[kind]["class"] == prey and stance == 0
    ]
    if not offsets or random.random() < 0.05:
        return {"move": [random.uniform(-1, 1), random.uniform(-1, 1)], "fire": False}
    dx, dy = min(offsets, key=lambda offset: math.hypot(*offset))
    angle = math.atan2(dx, -dy)  # Clockwise from up, as headings are.
    move = [math.sin(angle), -math.cos(angle)]
    return {"move": move, "heading": angle * 256 / math.tau, "fire": True}


def play(url):
    with connect(url, max_size=None) as socket:
        socket.send(msgpack.packb({"type": "hello", "protocol": 1, "name": "raw bot"}))
        for message in map(msgpack.unpackb, socket):
            if message["type"] == "level":
                level = message
            elif message["type"] in ("notice", "error"):
                print(message.get("text") or message["message"], flush=True)
            elif message["type"] == "state" and message["tick"] % 10 == 0:
                socket.send(msgpack.packb({"type": "input", **decide(level, message)}))


if __name__ == "__main__":
    try:
        play(sys.argv[1] if len(sys.argv) > 1 else "ws://127.0.0.1:8390")
    except (ConnectionClosed, KeyboardInterrupt):
        pass
    except OSError as error:
        sys.exit(f"cannot reach the server: {error}")
