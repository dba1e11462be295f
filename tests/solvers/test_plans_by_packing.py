"""Plans for one or two fakes from the packing of words."""

from itertools import islice
from random import Random

import pytest
from outside import replay

from oddcoin import Puzzle, solve
from oddcoin._checker.verify import approve
from oddcoin._model.knowledge import Knowledge
from oddcoin._solvers.effort import Effort
from oddcoin._solvers.exact.decoding import plan_of, weighings_by_sides
from oddcoin._solvers.local.packing import Packing, groups_for


@pytest.mark.parametrize("length", range(1, 16))
def test_the_symmetries_are_groups(length):
    for group in groups_for(3 * length, length):
        assert {tuple(a[i] for i in b) for a in group for b in group} == set(group)
        assert len(set(group)) == len(group)


@pytest.mark.parametrize(
    ("coins", "length", "options"),
    [
        (20, 6, {"fakes": 2, "weight": "light"}),
        (25, 7, {"fakes": (0, 2), "weight": "heavy", "spare": 1}),
        (14, 7, {"fakes": 2, "weight": "opposite"}),
        (16, 7, {"fakes": (1, 2), "weight": "same"}),
        (12, 7, {"fakes": (0, 2)}),
        (9, 8, {"fakes": 2, "weight": "heavy", "lies": 1}),
        (12, 6, {"fakes": (0, 1), "lies": 1}),
        (6, 7, {"weight": "heavy", "lies": 2}),
    ],
)
def test_every_packing_is_a_plan_whatever_its_group(coins, length, options):
    puzzle, effort, found = Puzzle(coins, fixed=True, **options), Effort(600), 0
    for group in groups_for(coins, length):
        rounds = Packing(puzzle, group, Random(0), effort).rounds
        for sides in islice(filter(None, islice(rounds, 30)), 2):
            approve(puzzle, plan_of(Knowledge.of(puzzle), weighings_by_sides(sides), effort))
            found += 1
    assert found


@pytest.mark.parametrize(
    ("coins", "options", "weighings"),
    [(50, {"fakes": 2, "weight": "light"}, 8), (85, {"lies": 1, "weight": "heavy"}, 7)],
)
def test_packing_beats_the_rules_and_the_linear_codes(coins, options, weighings):
    solution = solve(Puzzle(coins, fixed=True, **options), weighings)
    assert (solution.weighings, solution.method) == (weighings, "local search")
    replay(solution)
