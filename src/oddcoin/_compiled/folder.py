"""Finds a folder for compiled code."""

import atexit
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from zlib import crc32

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"^from oddcoin\.([\w.]+) import", re.MULTILINE)
# A path on Windows has up to 259 characters, and Numba's own folder and file names take 120.
_LONGEST_ON_WINDOWS = 259 - 120


@cache
def cache_root() -> Path | None:
    """The first of the usual places that can be written; failing those, one for this run alone."""
    for place in _places():
        if _usable(place / _version()):
            return place
    with suppress(OSError):
        scratch = tempfile.mkdtemp(prefix="oddcoin-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        return Path(scratch)
    return None


def cache_folder() -> Path | None:
    """Where this version's compiled code lies."""
    root = cache_root()
    return root and root / _version()


def _places() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen).absolute()
    yield _PACKAGE / "__pycache__"
    variable = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    home = os.environ.get(variable) or os.path.expanduser("~/.cache")
    if os.path.isabs(home):
        yield Path(home, "oddcoin")


def _usable(folder: Path) -> bool:
    if sys.platform == "win32" and len(str(folder)) > _LONGEST_ON_WINDOWS:
        return False
    # Not by `tempfile`, which on Windows answers a refusal by trying two billion other names.
    probe = folder / os.urandom(6).hex()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        probe.touch()
        probe.unlink()
    except OSError:
        return False
    return True


@cache
def _version() -> str:
    """Numba misses a change to a helper or a constant in another file, so the name covers those."""
    files, checksum = sorted(_PACKAGE.rglob("kernels/*.py")), 0
    for file in files:  # grows as it is read
        checksum = crc32(source := file.read_bytes(), checksum)
        for module in _IMPORT.findall(source):
            imported = _PACKAGE / f"{module.decode().replace('.', '/')}.py"
            if imported not in files and imported.exists():
                files.append(imported)
    return f"oddcoin-kernels-{checksum:08x}"
