"""Anneals a plan that tells every scenario apart, whatever the goal."""

from itertools import combinations, product

import numpy as np

from oddcoin._compiled.jit import Ints, Longs
from oddcoin._model.strategies.strategy import Plan
from oddcoin._solvers.exact.decoding import plan_of, weighings_by_sides
from oddcoin._solvers.local.kernels.plan_anneal import anneal_plan
from oddcoin._solvers.standing import Standing

_TABLE_BITS = 24  # longer codes are hashed, which can only add clashes
_MOST_TILTS = 20_000_000
_WORK = 15_000_000  # cases looked at in the first turn
_SLICE = 2_000_000  # and between two looks at the clock
# The temperatures at the start and at the end. Lies make each clash count several times over.
_HONEST, _LYING = (0.5, 0.2), (0.95, 0.6)


class PlanAnnealer:
    """Each attempt starts from a random plan and cools."""

    kernels = (anneal_plan,)

    def __init__(self, standing: Standing) -> None:
        self._standing, self._puzzle = standing, standing.knowledge.puzzle
        self._count = self._puzzle.scenario_count
        fakes = [
            (coin - 1, case, offset)
            for case, scenario in enumerate(self._puzzle.scenarios())
            for coin, offset in scenario
        ]
        self._fakes = np.array(sorted(fakes), np.int32)
        self._starts = np.searchsorted(self._fakes[:, 0], np.arange(self._puzzle.coins + 1))

    def within(self, weighings: int, turn: int) -> Plan | None:
        """A plan, if one turns up. Each later `turn` draws anew, and works twice as hard."""
        puzzle, effort = self._puzzle, self._standing.effort
        if weighings * len(self._fakes) > _MOST_TILTS:
            return None
        errors = _errors(weighings, puzzle.lies)
        chance = np.random.default_rng([self._standing.settings.seed, abs(turn), weighings])
        pan_limit = min(puzzle.pan_limit or puzzle.coins, puzzle.coins)
        sides = self._random_sides(weighings, pan_limit, chance)
        tilts, units = self._tilts(sides), _units(weighings, chance)
        codes = (np.sign(tilts) + 1) @ units
        table = np.zeros(1 << min((3**weighings).bit_length(), _TABLE_BITS), np.int32)
        arrays = sides, tilts, codes, self._fakes[:, 1:].copy(), self._starts, units, errors, table
        step_work = 10 + len(errors) * len(self._fakes) // puzzle.coins
        steps = int(max(_WORK // step_work, 30 * sides.size) * 2.0 ** min(turn, 20))
        slices, clashes, state = (
            max(steps * step_work // _SLICE, 20),
            -1,
            int(chance.integers(2**62)),
        )
        hot, cold = _LYING if puzzle.lies else _HONEST
        for done in range(slices):
            effort.look()
            heat = hot * (cold / hot) ** (done / slices)
            clashes, state = anneal_plan(
                *arrays,
                min(puzzle.spare, pan_limit),
                pan_limit,
                clashes,
                heat,
                steps // slices,
                state,
            )
            if clashes == 0:
                found = weighings_by_sides(sides[:, :-2].tolist())
                return plan_of(self._standing.knowledge, found, effort)
        return None

    def _random_sides(self, weighings: int, pan_limit: int, chance: np.random.Generator) -> Ints:
        coins = self._puzzle.coins
        size = min((coins + 1) // 3, pan_limit)
        row = [1] * size + [-1] * size + [0] * (coins - 2 * size)
        return np.array(
            [[*chance.permutation(row), size, size] for _ in range(weighings)], np.int32
        )

    def _tilts(self, sides: Ints) -> Ints:
        coin, case, offset = self._fakes.T
        rows = [np.bincount(case, row[coin] * offset, self._count) for row in sides]
        return np.ascontiguousarray(np.transpose(rows), np.int32)


def _units(weighings: int, chance: np.random.Generator) -> Longs:
    exact = [3**row for row in range(weighings) if 3 ** (row + 1) < 2**_TABLE_BITS]
    return np.array(
        [*exact, *chance.integers(2**_TABLE_BITS, size=weighings - len(exact))], np.int64
    )


def _errors(weighings: int, lies: int) -> Ints:
    """Every way of lying, as the kernel takes them."""
    ways: list[list[int]] = []
    for wrong in range(lies + 1):
        for rows, turns in product(
            combinations(range(weighings), wrong), product((1, 2), repeat=wrong)
        ):
            ways.append([n for pair in zip(rows, turns, strict=True) for n in pair])
            ways[-1] += [0, 0] * (lies - wrong)
    return np.array(ways, np.int32)
