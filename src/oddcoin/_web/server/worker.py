"""The program that a worker process runs: take a task, do it, send back what came of it."""

import os
import pickle
import queue
import signal
import struct
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, BinaryIO

from oddcoin._model.errors import OddcoinError
from oddcoin._model.voice import speaking
from oddcoin._web.views.refusal import PAGE, Refusal
from oddcoin._web.views.shapes import progress_listeners

HEADER = struct.Struct("!Q")  # the length of the pickle that follows

_replies: BinaryIO | None = None


def packed(message: object) -> bytes:
    """A message as it goes through a pipe."""
    data = pickle.dumps(message)
    return HEADER.pack(len(data)) + data


def kill_group(leader: int) -> None:
    """Kill a worker, and any process that it has started."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def serve_tasks(memory: int, niceness: int) -> None:
    """Serve tasks until the server goes away."""
    global _replies
    # Private copies of the pipes, so that neither a stray print nor a child process touches them.
    requests, _replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _restrain(memory, niceness)
    progress_listeners.append(partial(_send, "progress"))
    tasks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, tasks), daemon=True).start()
    while True:
        _send(*_outcome(*pickle.loads(tasks.get())))


def _restrain(memory: int, niceness: int) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        # Unlike RLIMIT_AS, this leaves out the address space that Numba only reserves.
        with suppress(ValueError, OSError):  # a tighter limit is in force already
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _listen(requests: BinaryIO, tasks: queue.SimpleQueue[bytes]) -> None:
    while header := requests.read(HEADER.size):
        tasks.put(requests.read(*HEADER.unpack(header)))
    kill_group(os.getpid())  # the server is gone, however it ended


def _outcome(task: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[str, object]:
    try:
        with speaking(PAGE):
            return "done", task(*arguments)
    except OddcoinError as error:
        return "refused", Refusal.of(error)
    except MemoryError:
        message = "That needs more memory than the page allows. The command line has no such limit."
        return "broken", Refusal(message, HTTPStatus.UNPROCESSABLE_ENTITY)
    except Exception:
        traceback.print_exc()
        return "broken", Refusal.fault("The terminal that runs the server has the details.")


def _send(kind: str, value: object) -> None:
    if _replies is not None:
        with suppress(BrokenPipeError):  # `_listen` is about to end the process
            _replies.write(packed((kind, value)))
            _replies.flush()
