"""Each limit in docs/web.md, just past its edge. The size of a text is in test_guards.py."""

import asyncio
import os
import sys

import pytest
from web.served import PATIENCE

from oddcoin._web.server import routes
from oddcoin._web.server.pool import Pool
from oddcoin._web.views import limits, store
from oddcoin._web.views.queries import CheckQuery, GameQuery, ResultQuery, SolveQuery
from oddcoin._web.views.refusal import Refusal

POOLS = [(limits.QUICK, 2 + 500, 1), (limits.ERRANDS, 4 + 100, 2), (limits.SEARCHES, 3 + 30, 3)]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
@pytest.mark.parametrize(("stated", "tasks", "gigabytes"), POOLS)
def test_a_pools_memory_and_queue(stated, tasks, gigabytes, monkeypatch):
    async def scenario():
        pool = Pool(stated)
        with pytest.raises(Refusal, match="more memory"):
            await pool.run(bytes, gigabytes * 2**30 + 1, seconds=PATIENCE)
        monkeypatch.setattr(pool, "_run", lambda *_: asyncio.sleep(0))
        runs = (pool.run(abs, 1, seconds=PATIENCE) for _ in range(tasks + 1))
        *taken, last = await asyncio.gather(*runs, return_exceptions=True)
        assert (set(taken), last.status) == ({None}, 429)
        await pool.close()

    asyncio.run(scenario())


@pytest.mark.parametrize(
    ("route", "query", "pool", "seconds"),
    [
        ("_play", GameQuery(coins=120), limits.QUICK, 30),
        ("_play", GameQuery(coins=121), limits.ERRANDS, 30),
        ("_play", GameQuery(lies=1), limits.SEARCHES, 20 + 30),
        ("_play", GameQuery(lies=1, weighings=6, action="hint"), limits.ERRANDS, 60 + 30),
        ("_solve", SolveQuery(lies=1), limits.SEARCHES, 60 + 60 + 30),
        ("_solve", SolveQuery(lies=1, time_limit=300), limits.SEARCHES, 300 + 60 + 30),
        ("_check", CheckQuery(), limits.ERRANDS, 10 + 30),
        ("_download", ResultQuery("0" * 32), limits.ERRANDS, 120),
    ],
)
def test_where_work_runs_and_when_it_is_killed(route, query, pool, seconds, tmp_path, monkeypatch):
    async def run(self, *task, seconds, progress=None):
        raise LookupError(self._limits, seconds)

    monkeypatch.setattr(Pool, "run", run)
    with pytest.raises(LookupError) as stopped:
        asyncio.run(getattr(routes.Api(tmp_path), route)(query, print))
    assert stopped.value.args == (pool, seconds)


def test_a_search_of_more_than_300_seconds_is_refused(server):
    assert server.post("solve", time_limit="300").status_code == 200
    assert "at most 300 seconds" in server.post("solve", time_limit="300.1").text


def test_the_tray_ends_after_130_coins(server):
    assert len(server.ask("game", coins="130")["coins"]) == 130
    assert server.ask("game", coins="131")["coins"] is None


def test_a_file_of_more_than_256_mb_is_refused(tmp_path):
    with pytest.raises(Refusal, match="more than 256 MB"):
        store.write_bounded(tmp_path / "file", [b"x", bytes(256 * 2**20)])


@pytest.mark.parametrize(("files", "size"), [(200, 1), (4, 2**28)])
def test_the_store_holds_200_results_within_1_gb(files, size, tmp_path):
    for age in range(files):
        with (tmp_path / f"{age}.result").open("wb") as file:
            file.truncate(size)  # sparse, so it takes no room
        os.utime(file.name, (age, age))
    store.put(tmp_path, "new", "")
    assert [store.has(tmp_path, key) for key in ("0", "1", "new")] == [False, True, True]
