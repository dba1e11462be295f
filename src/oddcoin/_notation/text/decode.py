"""From bytes, however they were saved, to clean text."""

import os
import re
import sys
import warnings
from collections.abc import Callable
from math import inf
from typing import BinaryIO, NamedTuple

from oddcoin._model.errors import InputError, TooLargeError

MAX_BYTES = 8 * 2**20
_HEAD = 4096
_CHUNK = 2**24

# The most bytes allowed, or a function that tells it from the start of the text.
Limit = int | Callable[[str], int]

_ENCODINGS = {
    "utf_8": "UTF-8",
    **dict.fromkeys(("utf_16", "utf_16_le", "utf_16_be"), "UTF-16"),
    **dict.fromkeys(("utf_32", "utf_32_le", "utf_32_be"), "UTF-32"),
    "cp1252": "Windows-1252",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_BROKEN_MARKS = ("\xff\xfe", "\xfe\xff")  # of UTF-16 that was cut in the middle of a character


class Decoded(NamedTuple):
    """Text with no byte-order mark and "\\n" line ends, and a note if it was not UTF-8."""

    text: str
    notes: tuple[str, ...] = ()

    def warned(self) -> str:
        """The text, for a caller whose result has no place for notes."""
        for note in self.notes:
            warnings.warn(note, UnicodeWarning, stacklevel=3)
        return self.text


def read_text(path: str | os.PathLike[str], limit: Limit = MAX_BYTES) -> Decoded:
    """The clean text of a file, or of standard input for "-"."""
    try:
        if path == "-":
            if sys.stdin is None:
                raise InputError("There is no standard input to read.")
            return _read(sys.stdin.buffer, 0, limit)
        with open(path, "rb") as file:
            return _read(file, os.fstat(file.fileno()).st_size, limit)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).lower()
        raise InputError(f"Cannot read {os.fspath(path)[:200]!r}: {cause}.") from None


def _read(file: BinaryIO, size: int, limit: Limit) -> Decoded:
    """Look at the start first, so that endless input is refused before it is read."""
    data = bytearray(file.read(_HEAD))
    most = _most(data, limit)
    _check_size(size, most)
    while chunk := file.read(min(_CHUNK, most + 1)):
        data += chunk
        _check_size(len(data), most)
    return decode(data, most)


def decode(data: bytes | bytearray | str, limit: Limit = MAX_BYTES) -> Decoded:
    """The clean text of some data. Empty or binary data is refused."""
    _check_size(len(data), _most(data, limit))
    text, encoding = _characters(data)
    if text.startswith("PK\x03\x04"):
        raise InputError("The input is a binary file, not text; save a spreadsheet as CSV first.")
    if not encoding or text.startswith(_BROKEN_MARKS) or _CONTROL.search(text, 0, MAX_BYTES):
        raise InputError("The input is binary data, not text in UTF-8, UTF-16 or Windows-1252.")
    text = text.removesuffix("\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise InputError("The input is empty.")
    note = (
        f"The file is not UTF-8, and was read as {encoding}; if names look wrong, save it as UTF-8."
    )
    return Decoded(text, () if encoding == "UTF-8" else (note,))


def _characters(data: bytes | bytearray | str) -> tuple[str, str | None]:
    """The characters, and the name of their encoding if there is one."""
    if isinstance(data, str):
        return data.lstrip("\ufeff"), "UTF-8"
    from charset_normalizer import from_bytes

    # The library's own ranking expects prose. Weighings are mostly digits, letters and spaces.
    fits = from_bytes(data, threshold=inf, cp_isolation=[*_ENCODINGS], preemptive_behaviour=False)
    best = max(fits, key=lambda fit: _plainness(str(fit)[:_HEAD]), default=None)
    if best is None or not (best.encoding == "utf_8" or _plainness(str(best)[:_HEAD]) > 0.1):
        return "", None
    return str(best).lstrip("\ufeff"), _ENCODINGS[best.encoding]


def _plainness(text: str) -> float:
    return len(re.findall("[ -~\n]", text)) / (len(text) or 1)


def _most(data: bytes | bytearray | str, limit: Limit) -> int:
    return limit if isinstance(limit, int) else limit(_characters(data[:_HEAD])[0])


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise TooLargeError(f"The input is too large: the limit is {most / 2**20:,g} MiB.")
