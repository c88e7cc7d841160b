"""The least that a server can do: once a tick, read every socket and write every socket."""

import select
import socket
import sys
from itertools import count
from time import monotonic, sleep

import msgpack

from tuxarena.host.net.framing import framed


def frame_of(size):
    def padded(padding):
        return framed([msgpack.packb({"type": "state", "ack": 0, "padding": bytes(padding)})])

    return min(map(padded, range(size)), key=lambda frame: abs(len(frame) - size))


def main(frame_bytes, tick_rate):
    frame = frame_of(frame_bytes)
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    print(f"ws://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    poll, clients, began = select.epoll(), {}, monotonic()
    poll.register(listener, select.EPOLLIN)
    for tick in count():
        sleep(max(0, began + tick / tick_rate - monotonic()))
        for descriptor, _ in poll.poll(0):
            if descriptor in clients:
                clients[descriptor].recv(4096)
            else:
                while select.select([listener], [], [], 0)[0]:
                    client, _ = listener.accept()
                    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    poll.register(client, select.EPOLLIN)
                    clients[client.fileno()] = client
        for client in clients.values():
            client.send(frame)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
