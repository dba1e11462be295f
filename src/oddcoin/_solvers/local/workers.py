"""Runs subtree tasks on local threads or on the caller's executor."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing

import numpy as np

from oddcoin._solvers.local.checkpoint import Checkpoint
from oddcoin._solvers.local.subtrees import Grown, Task, grow
from oddcoin._solvers.standing import Standing

_POLL_SECONDS = 0.1


Finished = Generator[tuple[Task, Grown], None, None]


def grow_all(tasks: Sequence[Task], standing: Standing) -> Finished:
    """Each task with what came of it, as it finishes. Closing the iterator stops the work."""
    folder = standing.settings.checkpoint
    checkpoint = Checkpoint(folder) if folder else None
    missing = []
    for task in tasks:
        if checkpoint and (kept := checkpoint.load(task)):
            yield task, kept
        else:
            missing.append(task)
    with closing(_run(missing, standing)) as finished:
        for task, grown in finished:
            if checkpoint:
                checkpoint.save(task, grown)
            yield task, grown


def _run(tasks: Sequence[Task], standing: Standing) -> Finished:
    # Even one job gets a thread, which leaves this one free for the clock and for Ctrl-C.
    threads, stop = ThreadPoolExecutor(standing.settings.jobs), np.zeros(1, np.int64)
    running: dict[Future[Grown], Task] = {}
    remote: set[Future[Grown]] = set()

    def run_here(task: Task, trouble: BaseException | None = None) -> None:
        if trouble and standing.settings.executor:
            standing.report(f"The executor failed ({trouble!r}); going on here.", notice=True)
            standing.settings = standing.settings._replace(executor=None)
        running[threads.submit(grow, task, stop)] = task

    try:
        for task in tasks:
            if (executor := standing.settings.executor) is None:
                run_here(task)
                continue
            try:
                remote.add(future := executor.submit(grow, task, stop))
                running[future] = task
            except Exception as error:  # it is broken, or has been shut down
                run_here(task, error)
        while running:
            standing.effort.look()
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                task = running.pop(future)
                if future in remote and (future.cancelled() or future.exception()):
                    run_here(task, None if future.cancelled() else future.exception())
                else:
                    yield task, future.result()
    finally:
        stop[0] = 1
        for future in running:
            future.cancel()
        threads.shutdown()
