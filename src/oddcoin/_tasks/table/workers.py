"""Runs the rounds of a table here, in processes of its own, or on the caller's executor."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager

from oddcoin._tasks.table.row import Round

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more
# How long past its deadline a round is awaited, from an executor that may have no workers.
_GRACE_SECONDS = 5.0


class Workers:
    """Shares out rounds. Once the executor fails, the rest are run in this process."""

    def __init__(self, executor: Executor, own: bool) -> None:
        self._executor: Executor | None = executor
        self._own = own

    def run(self, rounds: Iterable[Round]) -> Iterator[Round]:
        """Each round once it is done, in the order given."""
        waiting, futures = list(rounds), list[Future[Round]]()
        try:
            if self._executor:
                with _uninterrupted():
                    futures += (self._executor.submit(Round.run, one) for one in waiting)
            for future in futures:
                left = max(waiting[0].deadline + _GRACE_SECONDS - time.time(), 0)
                yield future.result(None if self._own or left > threading.TIMEOUT_MAX else left)
                del waiting[0]
        except Exception as error:  # if it is the round's own, it comes again below
            warnings.warn(f"The workers failed ({error!r}); going on here.", stacklevel=2)
            self._executor = None
        finally:
            # Our own pool is killed instead, and would then trip over a cancelled future.
            for future in () if self._own else futures:
                future.cancel()
        yield from map(Round.run, waiting)


@contextmanager
def workers(executor: Executor | None, jobs: int) -> Iterator[Workers]:
    """The caller's executor, or processes that never outlive the block."""
    if executor is not None:
        yield Workers(executor, own=False)
        return
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield Workers(pool, own=True)
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and end with it, even if it is killed."""

    def follow(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, args=(multiprocessing.parent_process(),), daemon=True).start()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C. A process that starts meanwhile is deaf to it from its first moment."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
