"""Lists a puzzle's scenarios as an array."""

from __future__ import annotations

from itertools import combinations

import numpy as np

from oddcoin._compiled.jit import Ints
from oddcoin._model.puzzles.puzzle import Puzzle
from oddcoin._model.puzzles.rules import Rules


def list_cases(puzzle: Rules) -> Ints:
    """A row for each scenario: the lies allowed, then its fakes, the light ones negative."""
    if not isinstance(puzzle, Puzzle):
        rows = [[coin * offset for coin, offset in scenario] for scenario in puzzle.scenarios()]
        width = max(map(len, rows))
        return np.array([[puzzle.lies, *row] + [0] * (width - len(row)) for row in rows], np.int32)
    cases = np.zeros((puzzle.scenario_count, 1 + puzzle.fakes[1]), np.int32)
    cases[:, 0], start = puzzle.lies, 0
    for heavy, light in puzzle.mixes():
        columns = _choices(puzzle.coins, heavy + light)
        count = len(columns[0]) if columns else 1
        for heavies in combinations(range(heavy + light), heavy):
            for i, column in enumerate(columns):
                cases[start : start + count, 1 + i] = column if i in heavies else -column
            start += count
    return cases[:start]


def _choices(coins: int, fakes: int) -> list[Ints]:
    """Every choice of so many coins: a column of the lowest ones, one of the next, and so on."""
    columns: list[Ints] = []
    last = np.zeros(1, np.int32)
    for highest in range(coins - fakes + 1, coins + 1):
        options = highest - last
        ends = np.cumsum(options, dtype=np.int32)
        last = np.arange(ends[-1], dtype=np.int32) + np.repeat(highest + 1 - ends, options)
        columns = [*(np.repeat(column, options) for column in columns), last]
    return columns
