"""Finds faults among too many scenarios to list, by replaying only some of them.

Of n scenarios sent down to e ends, about n * n / 2e pairs share an end. So a strategy that
counting rules out shows its faults in a small sample.
"""

from __future__ import annotations

from math import comb
from random import Random

from oddcoin._checker.replay import replay
from oddcoin._checker.report import Report
from oddcoin._model.patterns import volume
from oddcoin._model.puzzles.puzzle import Puzzle
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.strategy import Plan, Strategy

_FAKES_REPLAYED = 1_500_000  # over all the weighings of all the sample's scenarios
_MOST_CLASHES = 10_000


def replay_sample(puzzle: Puzzle, strategy: Strategy | None, depth: int) -> Report:
    """Faults of a strategy that is `depth` weighings deep. Finding none proves nothing."""
    draw, mixes = Random(0), list(puzzle.mixes())
    counts = [comb(puzzle.coins, h) * comb(puzzle.coins - h, n) for h, n in mixes]
    size = _FAKES_REPLAYED // (
        max(depth, 10) * max(puzzle.fakes[1], 5) * volume(depth, puzzle.lies)
    )
    sample = set()
    for heavy, light in draw.choices(mixes, [n / max(counts) for n in counts], k=size + 2):
        fakes = draw.sample(range(1, puzzle.coins + 1), heavy + light)
        sample.add(Scenario.of(fakes[:heavy], fakes[heavy:]))
    return replay(puzzle, strategy, answers_optional=True, sample=sorted(sample))


def clashing(puzzle: Puzzle, plan: Plan) -> list[Scenario]:
    """The scenarios that may share their outcomes with another, on an honest scale; the first many.

    Each gets a hash of its outcomes, so equal outcomes are never missed. With none listed, the
    plan tells all scenarios apart.
    """
    import numpy as np

    from oddcoin._checker.scenario_arrays import list_cases

    fakes, draw = list_cases(puzzle)[:, 1:], Random(0)
    hashes = np.zeros(len(fakes), np.int64)
    for weighing in plan.weighings:
        sides = np.zeros(2 * puzzle.coins + 1, np.int8)  # a light coin counts from the end
        for side, pan in zip((1, -1), weighing, strict=True):
            coins = np.array([coin for coin in pan if coin <= puzzle.coins], np.intp)
            sides[coins], sides[-coins] = side, -side
        tilts = sum(sides[column] for column in fakes.T)
        hashes += np.sign(tilts).astype(np.int64) * draw.getrandbits(62)
    order = np.argsort(hashes)
    (same,) = np.nonzero(np.diff(hashes[order]) == 0)
    rows = fakes[order[np.union1d(same[:_MOST_CLASHES], same[:_MOST_CLASHES] + 1)]].tolist()
    return [Scenario.of([c for c in row if c > 0], [-c for c in row if c < 0]) for row in rows]
