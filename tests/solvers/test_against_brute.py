"""Random small custom puzzles need just the weighings that the naive brute force finds."""

import random
from itertools import product

import pytest
from brute import fewest_weighings
from sweeps import so_many

import oddcoin

GOALS = ["full", "full", "which", "count", "one-genuine", "one-fake", "function", "function"]
RULES = {
    "coin 1 is never on the right": lambda left, right: 1 not in right,
    "coins 1 and 2 are never weighed at once": lambda left, right: not {1, 2} <= {*left, *right},
    "the left pan holds the lower coins": lambda left, right: max(left) < min(right),
    "three coins or more are weighed": lambda left, right: len(left) + len(right) >= 3,
    "the last coin weighed is odd": lambda left, right: max(*left, *right) % 2 == 1,
}


def random_scenarios(draw, coins, values, most):
    """Rows of values. Half of the time they are closed under a swap, which makes coins alike."""
    rows = draw.sample(list(product(values, repeat=coins)), draw.randint(2, most))
    if draw.random() < 0.5:
        rows = rows[: most // 2]
        rows += [(row[1], row[0], *row[2:]) for row in rows]
    return rows


def random_puzzle(seed):
    draw = random.Random(seed)
    coins = draw.randint(3, 5)
    style = draw.choice(["plain", "nominal", "kinds", "both", "absolute"])
    options = {
        "lies": int(draw.random() < 0.15),
        "fixed": draw.random() < 0.25,
        "pan_limit": draw.choice([None, None, None, 1, 2]),
        "legal": RULES[draw.choice(list(RULES))] if draw.random() < 0.3 else None,
    }
    if options["lies"]:
        coins = min(coins, 4)
    if style == "absolute":
        values = draw.choice([(1, 2), (1, 2, 3), (5, 6, 7)])
        options |= {"absolute": True, "goal": draw.choice(["order", "one-weight", "function"])}
    else:
        values = draw.choice([(0, 1), (0, -1), (-1, 0, 0, 1), (-2, 0, 0, 1, 3)])
        options |= {"spare": draw.randint(0, 1 + (coins < 5)), "goal": draw.choice(GOALS)}
        every = range(coins + options["spare"])
        if style in ("nominal", "both"):
            options["nominal"] = [draw.choice([1, 1, 2, 3]) for _ in every]
        if style in ("kinds", "both"):
            options["kinds"] = [draw.choice("aab") for _ in every]
    if options["goal"] == "function":

        def overlapping(scenario):
            own = random.Random(f"{seed} {scenario}")
            return set(own.sample(range(5), own.randint(1, 3)))

        options["goal"] = overlapping
    most = 4 if options["lies"] else 8
    return oddcoin.CustomPuzzle(coins, random_scenarios(draw, coins, values, most), **options)


def random_file(seed):
    """Files give far more symmetry than random rows do."""
    draw = random.Random(seed)
    sizes = draw.choice([[4], [5], [6], [2, 2], [2, 3], [3, 3], [1, 2, 3], [2, 2, 2]])
    lines = [
        draw.choice(
            ["fakes = 1", "fakes = '0-1'", "light = 2", "heavy = '0-2'", "weight = 'opposite'"]
        ),
        draw.choice(["amounts = 'equal'", "amounts = 'may differ'"]),
        f"goal = '{draw.choice(GOALS[:-2])}'",
        draw.choice(["", "", "unrelated = true"]),
        draw.choice(["", "", "pan_limit = 1", "pan_limit = 2", "fixed = true"]),
        "[groups]",
    ]
    nominal = draw.choice([[1], [1], [1, 2]])
    for number, size in enumerate(sizes):
        keys = f"coins = {size}, spare = {int(sum(sizes) < 6 and draw.random() < 0.4)}"
        keys += f", nominal = {draw.choice(nominal)}" if len(nominal) > 1 else ""
        keys += ", fakes = '0-1'" if number == 1 and draw.random() < 0.4 else ""
        lines.append(f"g{number} = {{ {keys} }}")
    return oddcoin.read_puzzle("\n".join(lines))


@pytest.mark.parametrize(
    ("make", "seed"),
    [
        *product([random_puzzle], range(so_many(150, 300))),
        *product([random_file], range(so_many(40, 80))),
    ],
)
def test_the_engine_proves_what_brute_force_finds(make, seed):
    puzzle = make(seed)
    fewest = fewest_weighings(puzzle)
    solution = oddcoin.solve(puzzle, time_limit=20)
    status = "impossible" if fewest is None else "optimal"
    assert (solution.status, solution.weighings) == (status, fewest), puzzle.to_dict()
