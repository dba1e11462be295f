"""Lists a puzzle's scenarios as an array."""

from __future__ import annotations

from itertools import combinations, groupby, product
from typing import TYPE_CHECKING

import numpy as np

from oddcoin._model.patterns import pattern_size
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.traits import Trait

if TYPE_CHECKING:
    from oddcoin._compiled.jit import Ints


def list_cases(puzzle: Rules) -> Ints:
    """A row for each scenario: the lies allowed, then its fakes, the light ones negative."""
    width, classes = max(puzzle.fake_counts), puzzle.classes()
    if Trait.LISTED in puzzle.traits:
        rows = [[coin * offset for coin, offset in scenario] for scenario in puzzle.scenarios()]
        return np.array([[puzzle.lies, *row] + [0] * (width - len(row)) for row in rows], np.int32)
    cases, start = np.zeros((puzzle.scenario_count, 1 + width), np.int32), 0
    cases[:, 0] = puzzle.lies
    for pattern in puzzle.patterns():
        block = cases[start : start + pattern_size(pattern, list(map(len, classes)))]
        filled, repeats = 1, 1
        for group, fakes in groupby(pattern, lambda fake: fake[0]):
            offsets = [offset for _, offset in fakes]
            columns = _choices(classes[group], len(offsets))
            ways = list(combinations(range(len(offsets)), offsets.count(1)))
            # Each choice in this class meets each in the others, as the digits of a counter do.
            digits = block.reshape(repeats, len(ways), len(columns[0]), -1, 1 + width)
            for (way, heavies), (i, column) in product(enumerate(ways), enumerate(columns)):
                digits[:, way, :, :, filled + i] = (column if i in heavies else -column)[:, None]
            filled, repeats = filled + len(offsets), repeats * len(ways) * len(columns[0])
        start += len(block)
    return cases[:start]


def _choices(coins: range, fakes: int) -> list[Ints]:
    """Every choice of so many coins: a column of the lowest ones, one of the next, and so on."""
    columns: list[Ints] = []
    last = np.full(1, coins.start - 1, np.int32)
    for highest in coins[-fakes:]:
        options = highest - last
        ends = np.cumsum(options, dtype=np.int32)
        last = np.arange(ends[-1], dtype=np.int32) + np.repeat(highest + 1 - ends, options)
        columns = [*(np.repeat(column, options) for column in columns), last]
    return columns
