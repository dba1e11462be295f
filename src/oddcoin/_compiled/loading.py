"""Loads kernels from the cache, and has a child process compile those that are missing.

Compiling cannot be interrupted, so in this process it would break Ctrl-C.
"""

from __future__ import annotations

import atexit
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any

from numba.core import event, sigutils

from oddcoin._compiled import damage
from oddcoin._compiled.folder import cache_root
from oddcoin._compiled.jit import own_config

_POLL_SECONDS = 0.05

# A child outlives a search that runs out of time, so that the next one gains by its work.
_children: dict[tuple[str, ...], subprocess.Popen[bytes]] = {}


class _NotCached(Exception):
    pass


class _Refusal(event.Listener):
    """Stops Numba as it starts to compile one of these kernels."""

    def __init__(self, kernels: Sequence[Any]) -> None:
        self._kernels = kernels

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] in self._kernels:
            raise _NotCached

    def on_end(self, ended: Any) -> None:
        pass


def load_kernels(
    kernels: Sequence[Any], announce: Callable[[], None], wait: Callable[[], None]
) -> None:
    """Make kernels ready. If that takes compiling, call `announce`, and then `wait` often."""
    if all(kernel.signatures for kernel in kernels) or _from_cache(kernels):
        return
    names = tuple(f"{kernel.__module__}:{kernel.__name__}" for kernel in kernels)
    if names not in _children:
        announce()
        _start_child(names)
    while (child := _children.get(names)) and child.poll() is None:
        wait()
        with suppress(subprocess.TimeoutExpired):
            child.wait(_POLL_SECONDS)
    _compile(kernels)  # from the cache, unless the child could not fill it


def _from_cache(kernels: Sequence[Any]) -> bool:
    """Load kernels if they are all cached. A cache that is damaged is cleared."""
    listen: Any = event.install_listener
    if damage.is_damaged():
        damage.clear()
    try:
        with listen("numba:compile", _Refusal(kernels)):
            _compile(kernels)
    except _NotCached:
        return False
    except (MemoryError, ImportError):  # no fault of the cache
        raise
    except Exception:  # unpickling a damaged file can raise anything
        damage.clear()
        return False
    return True


def _compile(kernels: Sequence[Any]) -> None:
    normalize: Any = sigutils.normalize_signature
    for kernel in kernels:
        # The cache is keyed by what `compile` is given, and a worker's first call gives types.
        types, _ = normalize(kernel.only_signature)
        try:
            with own_config():
                kernel.compile(types)
        except OSError:
            if not kernel.signatures:  # else a full disk has failed only the saving
                raise
        if kernel.stats.cache_misses:
            damage.seal()


def _start_child(names: tuple[str, ...]) -> None:
    if (root := cache_root()) is None or not sys.executable:
        return
    settings = {
        "NUMBA_CACHE_DIR": str(root),
        "NUMBA_DISABLE_JIT": "0",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    with suppress(OSError):
        _children[names] = child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *names],
            env=os.environ | settings,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        atexit.register(child.wait)
        atexit.register(child.kill)


def _end_with_parent() -> None:
    """Standard input is a pipe from the parent, which closes however that ends."""

    def follow(pipe: int) -> None:
        os.read(pipe, 1)
        os._exit(0)

    pipe = os.dup(0)  # on Windows, a read of the original would block libraries as they load
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=follow, args=(pipe,), daemon=True).start()


if __name__ == "__main__":
    _end_with_parent()
    places = (name.split(":") for name in sys.argv[1:])
    _compile([getattr(import_module(module), name) for module, name in places])
