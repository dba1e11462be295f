"""A game's moves as they stand in the page's address, such as "1-4v5-8l_1.2.5v3.4.6b".

People keep and share these addresses, so every later release must read them.
"""

import re
from collections.abc import Sequence

from oddcoin._model.errors import InputError
from oddcoin._model.weighing import Pan, Reading, Weighing

_RUN = re.compile(r"([0-9]{1,19})(?:-([0-9]{1,19}))?")
_MOVE = re.compile(r"([0-9.-]+)v([0-9.-]+)([a-z]?)")
_DAMAGED = "The game in this address is damaged. Start a new game."


def read_linked_pan(text: str, coins: int) -> Pan:
    """A pan of some of `coins` coins, from numbers and ranges joined by dots."""
    runs = []
    for word in text.split(".") if text else ():
        match = _RUN.fullmatch(word)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= coins:
            raise InputError(_DAMAGED)
        runs.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    return Pan.of_ranges(runs)


def read_moves(text: str, coins: int) -> tuple[list[Reading], list[Weighing]]:
    """The readings, and the weighings that are planned but have shown no outcome."""
    history, planned = [], []
    for word in text.split("_") if text else ():
        if not (match := _MOVE.fullmatch(word)):
            raise InputError(_DAMAGED)
        weighing = Weighing(read_linked_pan(match[1], coins), read_linked_pan(match[2], coins))
        if match[3]:
            history.append(Reading(weighing, match[3]))
        else:
            planned.append(weighing)
    return history, planned


def write_moves(history: Sequence[Reading], planned: Sequence[Weighing]) -> str:
    """The text that `read_moves` reads."""
    moves = [*history, *((weighing, "") for weighing in planned)]
    return "_".join(f"{_pan(left)}v{_pan(right)}{outcome}" for (left, right), outcome in moves)


def _pan(pan: Pan) -> str:
    return ".".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in pan.ranges())
