"""Small puzzles with every option, against a table made elsewhere and against brute force."""

import csv
import random
import shlex
from fractions import Fraction
from pathlib import Path

import pytest
from brute import fewest_weighings, least_total
from outside import replay
from solvers.tiny import use_classes

from oddcoin import InputError, Puzzle, solve, verify

with (Path(__file__).parents[1] / "data" / "small-puzzles.csv").open() as file:
    ROWS = dict(list(csv.reader(file))[1:])

# The table says 3 for these. The outside replay confirms that 2 suffice.
BETTER = {
    "5 --fakes 0-1 --weight light --goal one-genuine --spare 1 --lies 1": 2,
    "8 --fakes 0-1 --weight heavy --goal one-genuine --lies 1 --pan-limit 1": 2,
    "9 --goal one-genuine --spare 2 --lies 1": 2,
}


def puzzle_of(arguments):
    coins, *words = shlex.split(arguments.replace("--fixed", ""))
    keys = (word[2:].replace("-", "_") for word in words[::2])
    return Puzzle(coins, fixed="--fixed" in arguments, **dict(zip(keys, words[1::2], strict=True)))


def assert_proved(solution, least):
    assert (solution.weighings, solution.lower_bound) == (least, least), solution
    assert solution.status == ("impossible" if least is None else "optimal")
    assert solution.verified
    if least is not None:
        replay(solution)


@pytest.mark.parametrize("arguments", ROWS)
def test_each_row_of_the_table_is_proved(arguments):
    least = None if ROWS[arguments] == "never" else int(ROWS[arguments])
    least = BETTER.get(arguments, least)
    assert_proved(solution := solve(puzzle_of(arguments)), least)
    read = verify(solution.proof())
    assert (read.verdict, read.fails) == ("holds", "all" if least is None else least - 1)


def random_puzzle(chance, lies=(0, 0, 0, 1), fixed=(False, False, True)):
    while True:
        told, plan = chance.choice(lies), chance.choice(fixed)
        coins = chance.randint(1, 3 if told else 4 if plan else 5)
        most = chance.randint(1, min(coins, 3))
        try:
            puzzle = Puzzle(
                coins,
                (chance.choice([most, chance.randint(0, most)]), most),
                chance.choice(["light", "heavy", "either", "same", "opposite"]),
                chance.choice(["full", "which", "direction", "count", "one-genuine", "one-fake"]),
                chance.choice([0, 0, 1, 2]),
                told,
                chance.choice([None, None, 1, 2]),
                plan,
            )
        except InputError:
            continue
        if puzzle.scenario_count <= (6 if told else 16 if plan else 32):
            return puzzle


@pytest.mark.parametrize("seed", range(150))
def test_random_options_agree_with_brute_force(seed, monkeypatch):
    puzzle = random_puzzle(random.Random(seed))
    least = fewest_weighings(puzzle)
    assert_proved(solve(puzzle), least)
    if least:
        assert solve(puzzle, least - 1).status == "impossible"
        assert solve(puzzle, least + 1).weighings <= least + 1
    use_classes(monkeypatch)
    assert_proved(solve(puzzle, method="search"), least)


@pytest.mark.parametrize("seed", range(30))
def test_the_least_average_agrees_with_brute_force(seed):
    puzzle = random_puzzle(random.Random(seed), lies=[0], fixed=[False])
    if (least := fewest_weighings(puzzle)) is None:
        assert solve(puzzle, minimize="average").status == "impossible"
        return
    for budget in (None, least):
        solution, total = solve(puzzle, budget, minimize="average"), least_total(puzzle, budget)
        assert (solution.status, solution.verified) == ("optimal", True)
        assert solution.average == Fraction(total, puzzle.scenario_count)
        assert replay(solution)[1] == total
