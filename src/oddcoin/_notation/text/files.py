"""Writes a file whole, or not at all."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from oddcoin._model.errors import InputError


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that `write_whole` could not write."""
    name = os.fspath(path)
    if not name or "\0" in name:
        raise InputError(f"Cannot write {name!r}: that is not the name of a file.")
    folder = os.path.dirname(name) or os.curdir
    if os.path.isdir(name):
        raise InputError(f"Cannot write '{name}': it is a folder.")
    if not os.path.isdir(folder):
        raise InputError(f"Cannot write '{name}': the folder '{folder}' does not exist.")
    needed = [name] if os.path.exists(name) else []
    if not _is_stream(name):
        needed.append(folder)
    if not all(os.access(place, os.W_OK) for place in needed):
        raise InputError(f"Cannot write '{name}': permission is denied.")


def make_folder(path: str | os.PathLike[str]) -> str:
    """The name of a folder that can be written, which is made if it is missing."""
    name = os.fspath(path)
    try:
        os.makedirs(name, exist_ok=True)
    except FileExistsError:
        raise InputError(f"Cannot use the folder '{name}': it is a file.") from None
    except (OSError, ValueError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).lower()
        raise InputError(f"Cannot make the folder {name!r}: {cause}.") from None
    if not os.access(name, os.W_OK | os.X_OK):
        raise InputError(f"Cannot use the folder '{name}': permission is denied.")
    return name


def write_whole(path: str | os.PathLike[str], text: str | Iterable[str]) -> None:
    """Write text, or its chunks, as UTF-8. If that fails, whatever was at `path` stays."""
    check_writable(path)
    name = os.fspath(path)
    chunks = [text] if isinstance(text, str) else text
    try:
        if _is_stream(name):
            _write(name, "w", chunks)
        else:
            _replace(os.path.realpath(name), chunks)
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise InputError(f"Cannot write '{name}': {cause}.") from error


def holds_data(name: str) -> bool:
    """Whether writing to this path would replace anything."""
    return os.path.isfile(name) and not _is_stream(name) and os.path.getsize(name) > 0


def _is_stream(name: str) -> bool:
    """Whether this is a pipe or a device, which must be written in place."""
    return os.path.exists(name) and (not os.path.isfile(name) or name == "/dev/stdout")


def _replace(target: str, chunks: Iterable[str]) -> None:
    draft = os.path.join(os.path.dirname(target), f".oddcoin-{os.urandom(6).hex()}.part")
    try:
        _write(draft, "x", chunks)
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)


def _write(name: str, mode: str, chunks: Iterable[str]) -> None:
    with open(name, mode, encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.writelines(chunks)
