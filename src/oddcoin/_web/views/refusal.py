"""Requests that the server turns down."""

from __future__ import annotations

from http import HTTPStatus

from oddcoin._model.errors import InputError, OddcoinError
from oddcoin._notation.text.errors import NotationError

# The library's advice names options of the command line, which the page does not have.
_ADVICE = {
    "give --coins": "set the coins under Options",
    ", or --summary for the verdict alone": "",
}


def for_the_page(words: str) -> str:
    """The library's words, with advice that a visitor can follow."""
    for terminal, page in _ADVICE.items():
        words = words.replace(terminal, page)
    return words


class Refusal(OddcoinError):
    """One sentence for the visitor, its HTTP status, and the line of their text at fault."""

    def __init__(
        self, message: str, status: int = HTTPStatus.BAD_REQUEST, line: int | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.line = line
        self.details: dict[str, object] = {}  # whatever else the view shows of it

    @classmethod
    def of(cls, error: OddcoinError) -> Refusal:
        """Any oddcoin error as a refusal."""
        if isinstance(error, Refusal):
            return error
        if not isinstance(error, InputError):
            return cls.fault(str(error))
        line = error.line if isinstance(error, NotationError) else None
        return cls(for_the_page(str(error)), line=line)

    @classmethod
    def fault(cls, details: str) -> Refusal:
        """The apology for a fault in oddcoin itself."""
        message = f"oddcoin could not do that. The fault is its own, and not yours. {details}"
        return cls(message, HTTPStatus.INTERNAL_SERVER_ERROR)
