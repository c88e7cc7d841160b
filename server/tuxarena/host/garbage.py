"""Choosing the moment for Python's full collections of garbage, which stop every room.

One takes a tenth of a second for each huge level that is open. Levels are freed without it, so
little is lost by waiting until nobody plays.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

CHECK_SECONDS = 1
GROWTH = 1.25
"""Python's own rule: a full collection is due once the heap has grown by a quarter."""
QUICK_BLOCKS = 500_000
"""A heap of this many blocks of memory, beyond those of the start, is collected in 40 ms or so."""
MAX_NEW_BLOCKS = 10_000_000
YOUNG_THRESHOLDS = 10_000, 2
"""With Python's own, every busy tick would collect, since it makes thousands of objects."""
NEVER = 2**30


def should_collect(blocks: int, blocks_left_last_time: int, playing: bool) -> bool:
    if blocks <= max(blocks_left_last_time, QUICK_BLOCKS / 10) * GROWTH:
        return False
    return not playing or blocks < QUICK_BLOCKS or blocks - blocks_left_last_time > MAX_NEW_BLOCKS


async def collect_garbage(playing: Callable[[], bool]) -> None:
    """Takes the full collections over from Python, until it is cancelled."""
    thresholds = gc.get_threshold()
    gc.set_threshold(*YOUNG_THRESHOLDS, NEVER)
    gc.freeze()  # What was loaded so far is here to stay, and need not slow each collection.
    start, left = sys.getallocatedblocks(), 0
    try:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            blocks = sys.getallocatedblocks() - start
            left = min(left, blocks)
            if should_collect(blocks, left, playing()):
                gc.collect()
                left = sys.getallocatedblocks() - start
    finally:
        gc.unfreeze()  # Or else the physics engine reports at exit all that was never freed.
        gc.set_threshold(*thresholds)
