"""Writes a session as a log."""

from __future__ import annotations

import json
from collections.abc import Iterable

from oddcoin._model.puzzles.rules import Namer, Rules
from oddcoin._model.weighing import Reading
from oddcoin._notation.text.quoting import quoted
from oddcoin._notation.text.sentence import pan_words
from oddcoin._notation.write.log_header import Header, header_line

_SIGNS = {"l": ">", "b": "=", "r": "<"}


def typeable(puzzle: Rules) -> Namer:
    """The puzzle's names for its coins, as the readers take them back."""
    return lambda coin: quoted(puzzle.name(coin))


def reading_words(reading: Reading, name: Namer, most: int | None = None) -> str:
    """A reading such as "1-4 > 5-8"; `most` is as for `pan_words`."""
    left, right = (pan_words(pan, name, most) for pan in reading.weighing)
    return f"{left} {_SIGNS[reading.outcome]} {right}"


def log_text(header: Header, history: Iterable[Reading]) -> str:
    """The header, then a line for each reading."""

    def name(coin: int) -> str:
        # Always in quotes, so that no word which a later reader knows can be taken for a name.
        own = header.puzzle.name(coin)
        return own if own == str(coin) else json.dumps(own, ensure_ascii=not own.isprintable())

    return "".join([f"{header_line(header)}\n", *(f"{reading_words(r, name)}\n" for r in history)])
