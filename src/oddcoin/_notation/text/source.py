"""What `check`, `deduce` and `resume` read: a file, its bytes, or text that was pasted."""

import os
import re
from typing import NamedTuple

from oddcoin._model.errors import InputError
from oddcoin._model.values import shown
from oddcoin._notation.text.decode import Decoded, Limit, decode, read_text

Source = str | bytes | os.PathLike[str]

_FILE_NAME = re.compile(r"\S{1,300}\.(?:txt|csv|json|log|table)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")
_FENCE = re.compile(r"^ *+```\w*+ *+$", re.MULTILINE)


class Named(NamedTuple):
    """A file as the command line names it, where "-" is standard input."""

    path: str

    def __fspath__(self) -> str:
        return self.path


def text_of(source: Source, limit: Limit) -> Decoded:
    """The text of a source, less a terminal's colours and Markdown's fences. A `str` is no path."""
    if isinstance(source, os.PathLike):
        text, notes = read_text(source.path if isinstance(source, Named) else source, limit)
    elif not isinstance(source, str | bytes | bytearray):
        raise InputError(f"Expected text, bytes or a pathlib.Path, not {shown(source)}.")
    elif isinstance(source, str) and _FILE_NAME.fullmatch(source):
        raise InputError(f"{shown(source)} is taken as text; pass a pathlib.Path to name a file.")
    else:
        text, notes = decode(source, limit)
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    return Decoded(_FENCE.sub("", text) if "```" in text else text, notes)
