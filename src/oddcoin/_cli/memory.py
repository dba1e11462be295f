"""Recognises a lack of memory where libraries report it as something else."""

import os
import sys

_NUMPY_MEGABYTES = 128
_LIBRARY_MEGABYTES = 256  # the largest that is loaded in one piece is LLVM


def is_short(megabytes: int = _LIBRARY_MEGABYTES) -> bool:
    """Whether this much cannot be had. If so, a library or a thread fails with any error."""
    try:
        bytes(megabytes << 20)  # which is never touched, and so costs nothing
    except MemoryError:
        return True
    return False


def guard_numpy() -> None:
    """NumPy loads OpenBLAS, which ends the process with exit code 1 if it gets no buffers."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # it is never used, and each takes one
    sys.meta_path.insert(0, _NumpyGuard)


class _NumpyGuard:
    @staticmethod
    def find_spec(name: str, path: object, target: object = None, /) -> None:
        if name == "numpy" and is_short(_NUMPY_MEGABYTES):
            raise MemoryError
