"""The quick ones among the known results. The benchmark has the slow ones."""

import pytest
from outside import replay
from sweeps import WHOLE, sampled

from oddcoin import Puzzle, solve

# Options, the first number of weighings, and the coins for that many and for each one more.
REACHED = [
    ({"fakes": 2, "weight": "light"}, 2, [4, 7, 13, 22, 38, 66, 115, 198, 344, 595]),
    ({"fakes": 3, "weight": "light"}, 5, [12, 17, 24, 35, 49]),
    ({"fakes": 4, "weight": "light"}, 6, [13, 16, 21]),
    ({"fakes": 2, "weight": "opposite"}, 4, [9, 16, 27, 47, 81, 140]),
    ({"fakes": (0, 2)}, 5, [11, 18]),
    ({"lies": 1}, 5, [9, 27, 72, 192]),
    ({"lies": 1, "weight": "heavy"}, 3, [3, 9, 21]),
    ({"fakes": 2, "weight": "light", "fixed": True}, 3, [7, 11, 16, 24]),
    ({"lies": 1, "fixed": True}, 5, [6, 17]),
    ({"fakes": (0, 11), "weight": "light", "spare": 11}, 7, [11]),
]
RECORDS = [
    (Puzzle(coins, **options), weighings)
    for options, first, row in REACHED
    for weighings, coins in enumerate(row, first)
    if coins == row[-1] or coins in sampled(row[:-1], 0.4, options)
]


@pytest.mark.parametrize(("puzzle", "weighings"), RECORDS, ids=repr)
def test_a_known_result_is_reached(puzzle, weighings):
    solution = solve(puzzle, weighings)
    assert (solution.status, solution.weighings) == ("optimal", weighings)
    if WHOLE or puzzle.scenario_count < 50_000:  # larger trees are grown and written alike
        assert replay(solution)[0] == weighings


@pytest.mark.parametrize(
    ("puzzle", "too_few"),
    [
        (Puzzle(22, weight="heavy", lies=1), 5),
        (Puzzle(50, 3, "light"), 9),
        (Puzzle(19, (0, 2)), 6),
        (Puzzle(10, lies=1), 5),
        (Puzzle(11, lies=1), 5),
        (Puzzle(28, lies=1), 6),
    ],
    ids=repr,
)
def test_counting_allows_what_the_search_refutes(puzzle, too_few):
    refuted = solve(puzzle, too_few)
    assert (refuted.status, refuted.method) == ("impossible", "exact search")
    assert replay(solve(puzzle))[0] == too_few + 1


@pytest.mark.parametrize(
    ("puzzle", "weighings"),
    [
        (Puzzle(101, goal="direction"), 2),
        (Puzzle(100, 4, "light", "one-genuine"), 2),
        (Puzzle(239, 2, "same", "direction"), 3),
    ],
    ids=repr,
)
def test_olympiad_puzzles_with_partial_goals(puzzle, weighings):
    solution = solve(puzzle)
    assert (solution.status, solution.weighings) == ("optimal", weighings)
    if puzzle.scenario_count < 100_000:
        replay(solution)


def test_plans_with_a_lie_match_a_separate_search_over_all_codes():
    least = [solve(Puzzle(coins, lies=1, fixed=True)).lower_bound for coins in range(3, 8)]
    assert [weighings <= 5 for weighings in least] == [True, False, True, True, False]
