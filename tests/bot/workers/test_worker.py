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


async def test_a_worker_that_was_killed_while_idle_costs_no_job():
    worker = Worker()
    first = await worker.run(os.getpid)
    psutil.Process(first).kill()
    assert await worker.run(os.getpid) != first
    worker.close()
