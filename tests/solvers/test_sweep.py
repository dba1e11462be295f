"""Every combination of options for tiny puzzles, and refutations past six coins."""

import random
from itertools import product

import pytest
from brute import Brute
from solvers import tiny
from sweeps import sampled, so_many

from oddcoin import solve


def assert_agrees(puzzle, most, monkeypatch):
    """Both searches give the verdict of the brute force on up to `most` weighings."""
    brute = Brute(puzzle)
    fewest = next((w for w in range(most + 1) if brute.within(brute.root, w, puzzle.fixed)), None)
    solutions = [solve(puzzle, most if fewest is None else None)]
    if solutions[0].method != "counting":
        with monkeypatch.context() as patch:
            tiny.use_classes(patch)
            solutions.append(solve(puzzle, most if fewest is None else None, method="search"))
    for solution in solutions:
        assert (solution.lower_bound is not None) == brute.solvable(brute.root), puzzle
        if fewest is None:
            assert solution.status == "impossible", puzzle
        else:
            assert (solution.status, solution.weighings) == ("optimal", fewest), puzzle


@pytest.mark.parametrize(("coins", "lies"), list(product([1, 2, 3], [0, 1])))
def test_every_combination_of_options(coins, lies, monkeypatch):
    options = {"spare": [0, 1], "lies": [lies], "pan_limit": [None, 1], "fixed": [False, True]}
    share = {1: 1, 2: 0.2, 3: 0.1}[coins]
    for puzzle in sampled(tiny.every_puzzle(coins, **options), share, lies):
        if puzzle.all_coins > 3 or puzzle.pan_limit is None:  # else the limit cannot bind
            assert_agrees(puzzle, 2 if coins == 3 else 3, monkeypatch)


@pytest.mark.parametrize("coins", [4, 5])
def test_many_fakes_among_few_coins_with_overlapping_answers(coins, monkeypatch):
    every = tiny.every_puzzle(
        coins,
        fakes=[coins - 2, coins - 1, (coins - 2, coins - 1), (coins - 1, coins)],
        weight=["light", "same"],
        goal=["one-fake", "one-genuine"],
        spare=[0, 1],
        lies=[0, 1],
        fixed=[False, True],
    )
    for puzzle in sampled(every, 0.5 if coins == 4 else 0.2, coins):
        assert_agrees(puzzle, 2, monkeypatch)


@pytest.mark.parametrize(("coins", "sample"), [(7, so_many(10, 20)), (8, so_many(2, 4))])
def test_refutations_past_six_coins(coins, sample, monkeypatch):
    """Only puzzles that counting leaves open, so that the search has to refute them."""
    puzzles = list(
        tiny.every_puzzle(
            coins,
            fakes=[1, 2, (0, 2), 3, coins - 2, coins - 1],
            weight=["light", "same"],
            pan_limit=[None, 2],
            fixed=[False, True],
        )
    )
    random.Random(coins).shuffle(puzzles)
    for puzzle in puzzles:
        solution = solve(puzzle, 2, method="search")
        if (solution.status, solution.method) == ("impossible", "exact search"):
            assert_agrees(puzzle, 2, monkeypatch)
            if not (sample := sample - 1):
                return
    pytest.fail("too few puzzles were refuted by the search")
