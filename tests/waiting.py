"""Waiting for something to happen, for long enough that a busy machine fails no test."""

import asyncio

PATIENCE_SECONDS = 60


async def until(condition):
    """Wait for a function, or a coroutine function, to give something true, and return that."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            value = condition()
            if value := (await value if asyncio.iscoroutine(value) else value):
                return value
            await asyncio.sleep(0.01)
