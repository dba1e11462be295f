"""The ways in which written text can fail to be read."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from oddcoin._model.errors import InputError

MAX_REFUSALS = 50


class NotationError(InputError):
    """Text that cannot be read. `cause` says why, and `line` where, if it has lines.

    `rewrite` is a line that would be read in its place, and `others` are the later lines that
    cannot be read either.
    """

    def __init__(self, cause: str, line: int | None = None, *, setting: str | None = None) -> None:
        super().__init__(cause, line, setting=setting)
        self.cause = cause
        self.line = line
        self.rewrite: str | None = None
        self.example = False  # whether the rewrite shows only a form, and may say something else
        self.others: tuple[NotationError, ...] = ()

    def __str__(self) -> str:
        if self.line is None:
            return f"{self.cause[:1].upper()}{self.cause[1:]}."
        lead = "Write it in a form such as" if self.example else "This would be read"
        rewrite = [f"  {lead}: {self.rewrite}"] if self.rewrite else []
        return "\n".join([f"Line {self.line}: {self.cause}.", *rewrite, *map(str, self.others)])


class AmbiguousError(NotationError):
    """Text that can be read in more ways than one."""


class IllegalError(NotationError):
    """A weighing that is clearly written, but that the puzzle does not allow."""


@contextmanager
def on_line(line: int | None) -> Iterator[None]:
    """Give this line to any notation error that has none yet."""
    try:
        yield
    except NotationError as error:
        if error.line is None:
            error.line = line
            error.args = (error.cause, line)
        raise


class Refusals:
    """Gathers the first error of each line, so that one refusal can list them all."""

    def __init__(self) -> None:
        self._errors: dict[int, NotationError] = {}
        self._lines: list[int] = []  # of the open contexts, which are too many for a generator

    def __contains__(self, line: int) -> bool:
        return line in self._errors

    def __len__(self) -> int:
        return len(self._errors)

    def on_line(self, line: int) -> Refusals:
        """A context that keeps any notation error as this line's, and goes on."""
        self._lines.append(line)
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> bool:
        line = self._lines.pop()
        if not isinstance(error, NotationError):
            return False
        self.add(error, line)
        return True

    def add(self, error: NotationError, line: int) -> None:
        """Keep an error as this line's, unless it names its own."""
        error.line = error.line or line
        error.args = (error.cause, error.line)
        self._errors.setdefault(error.line, error)
        if len(self._errors) >= MAX_REFUSALS:
            self.raise_any()

    def raise_any(self) -> None:
        """Raise the first line's error, with the others attached."""
        if self._errors:
            first, *others = (self._errors[line] for line in sorted(self._errors))
            first.others = tuple(others)
            raise first from None
