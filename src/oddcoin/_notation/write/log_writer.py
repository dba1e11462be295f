"""Writes a session as a log."""

from __future__ import annotations

import json
from collections.abc import Iterable

from oddcoin._model.instruments.instrument import Instrument
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.weighing import Reading
from oddcoin._model.words import Namer
from oddcoin._notation.text.quoting import quoted
from oddcoin._notation.text.sentence import pan_words
from oddcoin._notation.write.log_header import Header, header_line


def typeable(puzzle: Rules) -> Namer:
    """The puzzle's names for its coins, as the readers take them back."""
    return lambda coin: quoted(puzzle.name(coin))


def reading_words(reading: Reading, scale: Instrument, name: Namer, most: int | None = None) -> str:
    """A reading such as "1-4 > 5-8"; `most` is as for `pan_words`."""
    words, _, sign, _ = scale.shown[reading.outcome]
    pans = [pan_words(pan, name, most) for pan in reading.weighing]
    return f" {sign} ".join(pans) if sign else f"{' v '.join(pans)}: {words}"


def log_text(header: Header, history: Iterable[Reading]) -> str:
    """The header, then a line for each reading."""

    scale = header.puzzle.instrument

    def name(coin: int) -> str:
        # In quotes, so that no word which a later reader knows can be taken for a name. A long
        # run needs its ranges, and its names end in digits.
        own, names = header.puzzle.name(coin), header.puzzle.own_names
        if names is None or own == str(coin) or names.in_long_run(own):
            return own
        return json.dumps(own, ensure_ascii=not own.isprintable())

    lines = [header_line(header), *(reading_words(reading, scale, name) for reading in history)]
    return "".join(f"{line}\n" for line in lines)
