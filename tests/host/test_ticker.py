"""The pace of the tick loop, on a clock that the test winds."""

import asyncio

import pytest

from tests.waiting import PATIENCE_SECONDS, until
from tuxarena.host.community.store import Store
from tuxarena.host.limits import Timings
from tuxarena.host.metrics import Metrics
from tuxarena.host.net.stream import Traffic
from tuxarena.host.threads import in_thread, nap
from tuxarena.host.ticker import SPARE_TURNS, Ticker

OVERSLEEP_SECONDS = 0.001


async def run_for(seconds, work):
    """When each tick began, and the metrics. `work` gives the time that tick number n takes."""
    now, began = 0, []

    def tick(next_due):
        nonlocal now
        began.append(now)
        now += work(len(began))
        return now < seconds

    def nap(delay):
        nonlocal now
        now += delay + OVERSLEEP_SECONDS * (delay > 0)

    async def sleep(delay):
        nap(delay)

    metrics = Metrics(Traffic(), list, dict, int, Store(None, Timings()))
    ticker = Ticker(tick, 30, metrics, lambda: now, sleep, nap)
    ticker.wake()
    running = asyncio.create_task(ticker.run())
    await until(lambda: now >= seconds)
    running.cancel()
    return began, metrics.exposition().decode()


async def test_work_within_the_tick_costs_no_ticks_over_a_minute():
    began, metrics = await run_for(60, lambda _: 0.010)
    assert abs(len(began) - 1800) <= 1
    assert "tuxarena_late_ticks_total 0.0" in metrics


async def test_a_nap_ends_with_a_threads_work():
    work = in_thread(int)
    assert nap(PATIENCE_SECONDS)
    await work


@pytest.mark.parametrize(
    ("work_seconds", "naps", "woken"),
    [(0.004, 2, False), (0.004, 2, True), (0.015, 1, False), (0.040, 0, False)],
)
async def test_a_busy_server_reads_its_sockets_between_naps_and_when_behind(
    work_seconds, naps, woken
):
    now, deeds = 0, []

    def tick(next_due):
        nonlocal now
        now += work_seconds
        deeds.append("tick")
        return deeds.count("tick") < 3

    def nap(delay):
        nonlocal now
        now += delay
        deeds.append("nap")
        return woken

    async def sleep(delay):
        deeds.append("read")

    ticker = Ticker(
        tick,
        30,
        Metrics(Traffic(), list, dict, int, Store(None, Timings())),
        lambda: now,
        sleep,
        nap,
    )
    ticker.wake()
    running = asyncio.create_task(ticker.run())
    await until(lambda: deeds)
    running.cancel()
    spare = ["read"] * SPARE_TURNS
    napping = ["nap", *(spare if woken else ["read"])] * naps
    assert deeds == ["tick", *spare, *napping, "read"] * 2 + ["tick"]


async def test_after_a_stall_five_ticks_are_caught_up_and_the_rest_skipped():
    began, metrics = await run_for(8, lambda number: 5.01 if number == 30 else 0)
    thaw = began[30]
    assert began.count(thaw) == 1 + 5
    assert sum(thaw < at <= thaw + 1 for at in began) == 30
    assert "tuxarena_skipped_ticks_total 144.0" in metrics
    assert "tuxarena_late_ticks_total 5.0" in metrics


@pytest.mark.parametrize(
    ("compiled", "work", "times"),
    [(False, lambda _: 0.05, 1), (True, lambda _: 0.05, 0), (False, lambda n: 2 * (n == 9), 0)],
    ids=["plain and overloaded", "compiled", "one stall"],
)
async def test_a_plain_server_that_keeps_running_late_says_once_how_to_get_the_compiled_build(
    monkeypatch, caplog, compiled, work, times
):
    monkeypatch.setattr("tuxarena.host.ticker.is_compiled", lambda: compiled)
    await run_for(20, work)
    assert caplog.text.count("pip install .") == times
