from threading import current_thread

import pytest

from tests.waiting import until
from tuxarena.host.threads import Worker


async def test_a_worker_keeps_its_thread_through_a_failure_and_ends_it_when_dropped():
    worker = Worker()
    thread = await worker.run(current_thread)
    with pytest.raises(ZeroDivisionError):
        await worker.run(lambda: 1 / 0)
    assert await worker.run(current_thread) is thread is not current_thread()

    await worker.run(worker.__repr__)
    del worker
    await until(lambda: not thread.is_alive())
