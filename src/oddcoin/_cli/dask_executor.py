"""A Dask cluster as an executor that fails when the cluster does. Dask's own would wait."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import Any

from oddcoin import __version__
from oddcoin._model.errors import InputError

_POLL_SECONDS = 0.25
# These would print a traceback for each task that is lost.
_LOGGERS = (
    "distributed",
    "distributed.client",
    "tornado",
    "tornado.application",
    "asyncio",
    "concurrent.futures",
)


class DaskExecutor(Executor):
    """Gives up once the cluster has had no running worker for `patience` seconds."""

    def __init__(self, client: Any, patience: float) -> None:
        for name in _LOGGERS:
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        self._client, self._patience = client, patience
        self._executor = client.get_executor(pure=False)
        self._waiting: set[Future[Any]] = set()
        self._ended = threading.Event()
        self._refuse_unusable()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        self._waiting.add(ours := Future[Any]())
        if self._ended.is_set():
            raise _lost()
        theirs = self._executor.submit(fn, *args, **kwargs)
        theirs.add_done_callback(partial(_pass_on, ours))
        ours.add_done_callback(self._waiting.discard)
        ours.add_done_callback(lambda _: ours.cancelled() and theirs.cancel())
        return ours

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._ended.set()

    def _refuse_unusable(self) -> None:
        if not self._await_worker():
            raise InputError("The Dask scheduler has no running worker; start one: dask worker.")
        # A worker that lacks oddcoin could not even unpack a function of ours.
        ask = partial(self._client.run, resolve_name, "oddcoin:__version__", on_error="return")
        for worker, version in ask().items():
            if version != __version__:
                raise InputError(f"The Dask worker {worker} lacks oddcoin {__version__}.")

    def _await_worker(self) -> bool:
        end = time.monotonic() + self._patience
        while time.monotonic() < end:
            with suppress(Exception):  # Dask has many errors for a scheduler that is gone
                ask = self._client.scheduler.ncores_running
                if self._client.sync(ask, callback_timeout=self._patience):
                    return True
            time.sleep(_POLL_SECONDS)
        return False

    def _watch(self) -> None:
        while not self._ended.wait(_POLL_SECONDS) and self._await_worker():
            pass
        self._ended.set()
        for future in list(self._waiting):
            with suppress(InvalidStateError):
                future.set_exception(_lost())


def _lost() -> ConnectionError:
    return ConnectionError("the Dask cluster has lost its scheduler or its workers")


def _pass_on(ours: Future[Any], theirs: Future[Any]) -> None:
    with suppress(InvalidStateError):
        if error := _lost() if theirs.cancelled() else theirs.exception():
            ours.set_exception(error)
        else:
            ours.set_result(theirs.result())
