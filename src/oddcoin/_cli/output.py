"""Where results and messages go, and the exit codes."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import IntEnum
from typing import TextIO

from oddcoin._notation.text.files import check_writable, write_whole
from oddcoin._notation.text.safe import terminal_safe

_BLOCK = 1 << 16


class Exit(IntEnum):
    """The exit codes. A command ends with `sys.exit(Exit.NO)`."""

    DONE = 0
    NO = 1  # proved impossible, a wrong strategy, or a log that contradicts itself
    BAD_INPUT = 2
    UNDECIDED = 3
    FAULT = 70  # a fault in oddcoin itself
    INTERRUPTED = 130
    CLOSED_PIPE = 141


def to_file(path: str | None) -> bool:
    """Whether `-o` names a file, and not standard output."""
    return path not in (None, "-")


def check_output(path: str | None) -> None:
    """Refuse an `-o` that cannot be written, before any work is spent."""
    if path is not None and to_file(path):
        check_writable(path)


def write(text: str | Iterable[str], path: str | None = None) -> None:
    """Write text, or its chunks, to standard output or to a whole file. It ends with a newline."""
    chunks = _gathered([text] if isinstance(text, str) else text)
    if path is not None and to_file(path):
        write_whole(path, chunks)
    else:
        sys.stdout.writelines(chunks)
        sys.stdout.flush()


def _gathered(chunks: Iterable[str]) -> Iterator[str]:
    """Small chunks joined, since the output may be unbuffered; then any missing newline."""
    held, size, last = [], 0, "\n"
    for chunk in chunks:
        held.append(chunk)
        size, last = size + len(chunk), chunk or last
        if size >= _BLOCK:
            yield "".join(held)
            held, size = [], 0
    yield "".join(held) + ("" if last.endswith("\n") else "\n")


def tell(message: str) -> None:
    """Put one line on standard error. If that cannot be written, the work goes on without it."""
    try:
        print(terminal_safe(message), file=sys.stderr, flush=True)
    except OSError:
        drop(sys.stderr)


def drop(stream: TextIO) -> None:
    """Send a stream that has failed to nowhere, or the interpreter would fail on it as it ends."""
    with suppress(OSError, ValueError):
        descriptor = stream.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
