"""The load generator: clients that wander, each sending on a beat of its own."""

import select
import socket
from collections import deque
from dataclasses import dataclass, field
from random import Random
from struct import pack
from time import perf_counter, sleep

from websockets.frames import Opcode, apply_mask

from tests.benchmarks.compare.field import TICK_RATE
from tuxarena.protocol.xtux import IDLE, Input
from tuxarena.rules.xtux.geometry import direction

FINAL, MASKED, OPCODE = 0x80, 0x80, 0x0F
TWO_BYTE_LENGTH = 126
LENGTH_BYTES = {TWO_BYTE_LENGTH: 2, 127: 8}
JOINING_SECONDS = 30
PAUSE_SECONDS = 0.001
"""Between rounds of sending and reading. It counts towards the delays that are measured."""


@dataclass
class Tally:
    bytes: int = 0
    frames: int = 0
    delays: list[float] = field(default_factory=list)


class Client:
    def __init__(self, wire, port, number, firing):
        self.wire = wire
        self.firing = firing
        self.rng = Random(number)
        self.mask = self.rng.randbytes(4)
        self.socket, greeting = wire.connect(port, number)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.socket.setblocking(False)
        self.send(greeting)
        self.unread = b""
        self.playing = False
        self.seq = self.turns_at = self.tick = 0
        self.held = IDLE
        self.unacknowledged = deque()

    def send(self, message, opcode=None):
        first, length = FINAL | (opcode or self.wire.opcode), len(message)
        if length < TWO_BYTE_LENGTH:
            header = bytes((first, MASKED | length))
        else:
            header = pack("!BBH", first, MASKED | TWO_BYTE_LENGTH, length)
        self.socket.send(header + self.mask + apply_mask(message, self.mask))

    def steer(self):
        """Run in a straight line, and turn about once a second."""
        turning = self.seq == self.turns_at
        if turning:
            self.turns_at += self.rng.randint(TICK_RATE // 2, 3 * TICK_RATE // 2)
            heading = self.rng.randrange(256)
            self.held = Input(None, direction(heading), heading, self.firing).after(IDLE)
        self.seq += 1
        self.unacknowledged.append((self.seq, perf_counter()))
        self.send(self.wire.input(self.seq, self.held, turning, self.tick))

    def read(self, tally):
        data = self.socket.recv(2**16)
        if not data:
            raise ConnectionError("the server dropped a client")
        tally.bytes += len(data)
        data, start = self.unread + data, 0
        while len(data) >= start + 2:
            length, payload = data[start + 1], start + 2
            if length in LENGTH_BYTES:
                payload += LENGTH_BYTES[length]
                length = int.from_bytes(data[start + 2 : payload])
            if len(data) < payload + length:
                break
            self._take(data[start] & OPCODE, data[payload : payload + length], tally)
            start = payload + length
        self.unread = data[start:]

    def _take(self, opcode, message, tally):
        if opcode == Opcode.PING:
            self.send(message, Opcode.PONG)
        elif opcode == self.wire.opcode and (head := self.wire.head(message)):
            self.playing, (self.tick, ack) = True, head
            tally.frames += 1
            while self.unacknowledged and self.unacknowledged[0][0] <= ack:
                tally.delays.append(perf_counter() - self.unacknowledged.popleft()[1])


class Crowd:
    """The clients' beats are spread evenly over a tick, as those of strangers would be."""

    def __init__(self, size, firing):
        self._firing = firing
        self._seats = [None] * size
        self._by_descriptor = {}
        self._poll = select.epoll()
        self._began = perf_counter()
        self._beats = 0

    def join(self, wire, port):
        for number in range(len(self._seats)):
            client = self._seats[number] = Client(wire, port, number, self._firing)
            self._by_descriptor[client.socket.fileno()] = client
            self._poll.register(client.socket, select.EPOLLIN)
            self._read(Tally())
        deadline = perf_counter() + JOINING_SECONDS
        while not all(client.playing for client in self._seats) and perf_counter() < deadline:
            self.play(0.1)

    def play(self, seconds):
        tally, size = Tally(), len(self._seats)
        end = perf_counter() + seconds
        while (now := perf_counter()) < end:
            due = int((now - self._began) * TICK_RATE * size)
            # After a stall, no client makes up for the beats that it missed.
            for beat in range(max(self._beats, due - size), due):
                if (client := self._seats[beat % size]).playing:
                    client.steer()
            self._beats = due
            self._read(tally)
            sleep(PAUSE_SECONDS)
        return tally

    def waits_so_far(self):
        """Of the inputs that have yet to be acknowledged."""
        now = perf_counter()
        return [now - sent for client in self._seats for _, sent in client.unacknowledged]

    def close(self):
        self._poll.close()
        for client in self._by_descriptor.values():
            client.socket.close()

    def _read(self, tally):
        for descriptor, _ in self._poll.poll(0):
            self._by_descriptor[descriptor].read(tally)
