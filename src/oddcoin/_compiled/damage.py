"""Finds damage in the cache. Numba has no checksums, and would run whatever bytes it loads."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from oddcoin._compiled.folder import cache_folder


def is_damaged() -> bool:
    """Whether any compiled code has changed since it was sealed."""
    return any(kept not in (b"", checksum) for _, kept, checksum in _seals())


def seal() -> None:
    """Put a checksum beside each file of compiled code."""
    for file, kept, checksum in _seals():
        if kept != checksum:
            with suppress(OSError):
                file.write_bytes(checksum)


def clear() -> None:
    """Throw away all compiled code."""
    if folder := cache_folder():
        shutil.rmtree(folder, ignore_errors=True)


def _seals() -> Iterator[tuple[Path, bytes, bytes]]:
    """Each checksum's file, what it holds if anything, and what it should hold."""
    folder = cache_folder()
    for code in folder.glob("*/*.nbc") if folder else ():
        file = code.with_suffix(".crc")
        with suppress(OSError):
            kept = file.read_bytes() if file.exists() else b""
            yield file, kept, b"%08x" % crc32(code.read_bytes())
