"""One server under one load, each on a core of its own."""

import os
import re
import subprocess
from contextlib import closing, contextmanager
from dataclasses import dataclass
from statistics import quantiles
from tempfile import TemporaryFile
from time import perf_counter, process_time

import psutil

from tests.benchmarks.compare.field import TICK_RATE
from tests.benchmarks.compare.generator import Crowd
from tests.running import ROOT

CORES = sorted(os.sched_getaffinity(0))
WARM_UP_SECONDS = 5
"""Enough for Node to compile its hot code."""


@dataclass(frozen=True)
class Figures:
    cpu: float
    """As a share of a core."""
    memory_mb: float
    kb_per_second: float
    """For each client."""
    frames_received: float
    """As a share of those due."""
    ack_ticks: float
    """The 99th percentile."""
    generator_cpu: float


@contextmanager
def running(command):
    """Start a server that prints its address. Gives its process and its port."""
    os.sched_setaffinity(0, CORES[:1])
    with (
        TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True, cwd=ROOT) as child,
    ):
        os.sched_setaffinity(0, CORES[-1:])
        try:
            address = re.search(r"ws://[\d.]+:(\d+)", child.stdout.readline())
            if not address:
                raise ConnectionError(f"{command[0]} did not start")
            yield psutil.Process(child.pid), int(address[1])
        except ConnectionError as error:
            log.seek(0)
            error.add_note(f"The server's last words:\n{log.read()[-2000:]}")
            raise
        finally:
            child.kill()
            os.sched_setaffinity(0, CORES)


def measure(command, wire, load, seconds):
    clients = load.clients
    with closing(Crowd(clients, load.fighting)) as crowd, running(command) as (server, port):
        crowd.join(wire, port)
        crowd.play(WARM_UP_SECONDS)
        began, ours, theirs = perf_counter(), process_time(), _cpu_seconds(server)
        tally = crowd.play(seconds)
        seconds = perf_counter() - began
        delays = tally.delays + crowd.waits_so_far()
        return Figures(
            cpu=(_cpu_seconds(server) - theirs) / seconds,
            memory_mb=server.memory_info().rss / 1e6,
            kb_per_second=tally.bytes / 1000 / clients / seconds,
            frames_received=tally.frames / (clients * seconds * TICK_RATE),
            ack_ticks=quantiles(delays, n=100)[-1] * TICK_RATE,
            generator_cpu=(process_time() - ours) / seconds,
        )


def _cpu_seconds(process):
    times = process.cpu_times()
    return times.user + times.system
