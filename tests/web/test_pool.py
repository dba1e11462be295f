import asyncio
import os
import subprocess
import sys
import time

import psutil
import pytest
from web.served import PATIENCE, eventually, is_gone

from oddcoin import Puzzle
from oddcoin._web.server.pool import WAITING, Pool
from oddcoin._web.views.limits import PoolLimits
from oddcoin._web.views.refusal import Refusal


def with_pool(scenario, workers=1, waiting=1):
    async def run():
        pool = Pool(PoolLimits(workers, waiting, memory=2**29, niceness=3))
        try:
            await scenario(pool, lambda *task, **more: pool.run(*task, seconds=PATIENCE, **more))
        finally:
            await pool.close()

    asyncio.run(run())


def test_a_worker_is_polite_and_is_used_again_even_after_bad_input():
    async def scenario(pool, run):
        worker = await run(os.getpid)
        with pytest.raises(Refusal, match="at least 1") as refused:
            await run(Puzzle, 0)
        await run(print, "a stray line must not reach the pipe")
        assert refused.value.status == 400
        assert await run(os.getpid) == worker != os.getpid()
        assert await run(os.nice, 0) == min(19, os.nice(0) + 3)

    with_pool(scenario)


def test_a_task_past_its_time_is_killed():
    async def scenario(pool, run):
        worker = psutil.Process(await run(os.getpid))
        with pytest.raises(Refusal, match=r"more than 0\.1 seconds"):
            await pool.run(time.sleep, 1000, seconds=0.1)
        assert is_gone(worker)
        assert await run(abs, -1) == 1

    with_pool(scenario)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_a_task_past_its_memory_is_refused():
    async def scenario(pool, run):
        with pytest.raises(Refusal, match="more memory"):
            await run(bytearray, 2**30)

    with_pool(scenario)


def test_a_worker_that_dies_or_fails_gives_a_refusal():
    async def scenario(pool, run):
        with pytest.raises(Refusal, match="ended early"):
            await run(os._exit, 1)
        with pytest.raises(Refusal, match="could not do that"):
            await run(divmod, 1, 0)

    with_pool(scenario)


def test_cancelling_kills_the_worker_and_its_children():
    async def scenario(pool, run):
        worker = psutil.Process(await run(os.getpid))
        sleeper = [sys.executable, "-c", "import time; time.sleep(1000)"]
        task = asyncio.create_task(run(subprocess.call, sleeper))
        (child,) = await asyncio.to_thread(eventually, worker.children)
        task.cancel()
        await asyncio.wait([task])
        assert is_gone(worker)
        eventually(lambda: is_gone(child))

    with_pool(scenario)


def test_tasks_queue_up_to_a_limit():
    async def scenario(pool, run):
        told = []
        first = asyncio.create_task(run(time.sleep, 1000))
        second = asyncio.create_task(run(abs, -2, progress=told.append))
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="busy") as refused:
            await run(abs, -3)
        first.cancel()
        assert (await second, told, refused.value.status) == (2, [WAITING], 429)

    with_pool(scenario)
