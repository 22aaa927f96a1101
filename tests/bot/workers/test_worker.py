import asyncio
import os
from concurrent.futures import BrokenExecutor

import psutil
import pytest

from benchmarks.standin.process import until
from bot.workers.worker import Worker


def spin_for_ever(flag):
    flag.touch()
    while True:
        pass


async def test_closing_stops_a_job_that_is_under_way_and_the_next_job_starts_afresh(tmp_path):
    worker, started = Worker(), tmp_path / "started"
    first = await worker.run(os.getpid)
    endless = asyncio.create_task(worker.run(spin_for_ever, started))
    await until(started.exists)
    worker.close()
    with pytest.raises(BrokenExecutor):
        await endless
    await until(lambda: not psutil.pid_exists(first))
    assert await worker.run(os.getpid) != first
    worker.close()
