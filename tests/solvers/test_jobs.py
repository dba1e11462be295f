"""Threads, executors, a real Dask cluster and checkpoints all give the same strategy."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest
from distributed import Client, LocalCluster

from oddcoin import InputError, Puzzle, solve
from oddcoin._solvers.local import workers

PUZZLE = Puzzle(344, 2, "light")
COMMAND = [sys.executable, "-m", "oddcoin", "solve", "--fakes", "2", "--weight", "light"]


@pytest.fixture(scope="module")
def expected():
    return solve(PUZZLE, seed=5).to_json()


def same(first, second):
    """Compared apart from `assert`, which would print megabytes of difference."""
    return first == second


def test_the_seed_alone_decides(expected):
    assert same(solve(PUZZLE, seed=5, jobs=2).to_json(), expected)
    assert not same(solve(PUZZLE, seed=6).to_json(), expected)


def test_a_pool_of_processes(expected):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert same(solve(PUZZLE, seed=5, executor=pool).to_json(), expected)


def test_a_broken_executor_is_reported_and_the_work_goes_on(expected):
    (pool := ThreadPoolExecutor()).shutdown()
    reports = []
    assert same(solve(PUZZLE, seed=5, executor=pool, progress=reports.append).to_json(), expected)
    assert sum("executor failed" in report.doing for report in reports) == 1


def test_a_dask_cluster_that_loses_a_worker(expected):
    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **settings) as cluster, Client(cluster) as client:
        pids = client.run(os.getpid)
        line = ["344", "--seed", "5", "--format", "json", "--scheduler", cluster.scheduler_address]
        with subprocess.Popen(
            [*COMMAND, *line], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as process:
            while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
                assert process.poll() is None, "no task reached the cluster"
                time.sleep(0.01)
            os.kill(pids[busy[0]], signal.SIGKILL)
            printed, complaints = process.communicate()
    assert (process.returncode, complaints) == (0, "")
    assert same(printed, expected)


def test_a_killed_search_resumes_from_its_checkpoint(tmp_path, monkeypatch):
    puzzle, grown, grow = Puzzle(1031, 2, "light"), [], workers.grow
    monkeypatch.setattr(workers, "grow", lambda task, stop: grown.append(task) or grow(task, stop))
    fresh, every = solve(puzzle), len(grown)
    with subprocess.Popen([*COMMAND, "1031", "--summary", "--checkpoint", tmp_path]) as process:
        while len(list(tmp_path.glob("*.subtree"))) < 2 and process.poll() is None:
            time.sleep(0.002)
        process.kill()
    kept = list(tmp_path.glob("*.subtree"))
    kept[0].write_bytes(kept[0].read_bytes()[:-8])
    grown.clear()
    resumed = solve(puzzle, checkpoint=tmp_path)
    assert len(grown) == every - len(kept) + 1 < every
    assert same(resumed.render(depth=6), fresh.render(depth=6))


def test_a_checkpoint_folder_is_made_or_refused_at_once(tmp_path):
    solve(Puzzle(3), checkpoint=tmp_path / "new" / "folder")
    assert (tmp_path / "new" / "folder").is_dir()
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="it is a file"):
        solve(Puzzle(3), checkpoint=tmp_path / "file")
