"""Lines from a keyboard or a pipe, and lines back."""

import codecs
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from textwrap import wrap

import click

from oddcoin._cli.output import write
from oddcoin._notation.text.decode import MAX_BYTES, decode
from oddcoin._notation.text.safe import terminal_safe

_UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def at_keyboard() -> bool:
    """Whether a person is typing."""
    return sys.stdin is not None and sys.stdin.isatty()


def say(line: str = "", *, bold: bool = False, hang: int = 0) -> None:
    """Write one line as text. A terminal gets it wrapped, with later lines indented by `hang`."""
    text = terminal_safe(line)
    if sys.stdout.isatty():
        width = max(20, min(shutil.get_terminal_size().columns - 1, 100))
        lines = wrap(text, width, subsequent_indent=" " * hang, break_on_hyphens=False)
        text = "\n".join(lines)
        if bold and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
            text = click.style(text, bold=True)
    write(f"{text}\n")


class Prompt:
    """Asks for lines. Piped ones are echoed, so that the output reads as a dialogue."""

    def __init__(self) -> None:
        self._piped = None if at_keyboard() else _piped_lines()
        if self._piped is None and sys.stdout.isatty():
            with suppress(ImportError):
                import_module("readline")  # gives `input` line editing and history

    def ask(self, question: str) -> str | None:
        """The next line, stripped; None at the end of input."""
        if self._piped is None:
            try:
                return input(question).strip()
            except UnicodeDecodeError:
                return "\ufffd"
            except EOFError:
                say()
                return None
            except KeyboardInterrupt:
                say()
                raise
        sys.stdout.write(question)
        sys.stdout.flush()
        line = next(self._piped, None)
        write(f"{terminal_safe(line or '')}\n")
        return line


def _piped_lines() -> Iterator[str]:
    """Each line as it comes, less blank ones and comments. Binary or endless input is refused."""
    while sys.stdin is not None and (data := sys.stdin.buffer.readline(MAX_BYTES + 1)):
        if data.startswith(_UTF16):
            data += sys.stdin.buffer.read(MAX_BYTES)
        # The added comment keeps a blank line from being refused as empty input.
        text = decode(data if data.startswith(_UTF16) else data + b"\n#").text
        lines = map(str.strip, text.split("\n"))
        yield from (line for line in lines if line and not line.startswith("#"))
