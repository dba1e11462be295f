"""Plans for one fake under lies or a pan limit, and the bound that such plans meet."""

import random
from itertools import combinations, product

import pytest
from brute import Brute, fewest_weighings
from outside import replay
from solvers import tiny

from oddcoin import Puzzle, read_puzzle, solve
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.result import Settings
from oddcoin._solvers.bounds.counting import Bound
from oddcoin._solvers.bounds.placings import WordsNeeded, words_needed
from oddcoin._solvers.construct.correcting import CorrectingCodes
from oddcoin._solvers.construct.linear_codes import linear_code
from oddcoin._solvers.effort import Effort
from oddcoin._solvers.standing import Standing


# The sizes of the ternary Hamming and Golay codes, whole and shortened.
@pytest.mark.parametrize(
    ("length", "distance", "size"),
    [(4, 3, 9), (7, 3, 81), (8, 3, 243), (5, 5, 3), (9, 5, 81), (11, 5, 729), (4, 5, 1)],
)
def test_a_code_has_the_published_size_and_its_distance(length, distance, size):
    code = linear_code(length, distance, Effort(60))
    assert len(set(code)) == len(code) == size
    assert {side for word in code for side in word} <= {-1, 0, 1}
    assert {tuple(-side for side in word) for word in code} == set(code)
    pairs = combinations(code[:250], 2)
    assert all(sum(a != b for a, b in zip(*pair, strict=True)) >= distance for pair in pairs)
    assert all(length - word.count(0) >= distance for word in code if any(word))


@pytest.mark.parametrize(
    ("coins", "options", "weighings"),
    [
        (39, {"lies": 1}, 7),
        (119, {"lies": 1}, 8),
        (120, {"lies": 1}, 8),
        (363, {"lies": 1}, 9),
        (1092, {"lies": 1}, 10),
        (121, {"lies": 1, "spare": 1}, 8),
        (243, {"lies": 1, "weight": "heavy"}, 8),
        (39, {"lies": 2}, 9),
        (363, {"lies": 2}, 11),
    ],
)
def test_the_published_plans_with_lies_are_found(coins, options, weighings):
    solution = solve(Puzzle(coins, fixed=True, **options), weighings)
    assert (solution.weighings, solution.method) == (weighings, "construction")
    if coins < 50:
        replay(solution)


def test_a_code_gives_every_solvable_small_puzzle_a_short_plan():
    options = {"fakes": [1, (0, 1)], "weight": ["light", "either"], "goal": ["full", "which"]}
    for coins in range(1, 15):
        for puzzle in tiny.every_puzzle(coins, **options, spare=[0, 1], lies=[1], fixed=[True]):
            if coins > 2 or fewest_weighings(puzzle.replace(lies=0)):
                standing = Standing(Knowledge.of(puzzle), Settings(), Bound(0, ""))
                engine = CorrectingCodes(standing)
                assert any(standing.take(engine, engine.within(w, 0)) for w in range(3, 8)), puzzle


@pytest.mark.parametrize(("mirrors", "idle"), [*product([False, True], repeat=2)])
@pytest.mark.parametrize("weighings", range(6))
def test_the_fewest_placings_against_a_list_of_all_words(weighings, mirrors, idle):
    words = {w for w in product((-1, 0, 1), repeat=weighings) if idle or any(w)}
    if not mirrors:
        words = {max(word, tuple(-side for side in word)) for word in words}
    times = sorted(weighings - word.count(0) for word in words)
    for coins in range(1, len(times) + 3):
        fewest = sum(times[:coins]) if coins <= len(times) else None
        assert WordsNeeded(coins, mirrors, idle).placings(weighings) == fewest


def small_pan_puzzles():
    options = {"fakes": [1, (0, 1), (1, 2)], "weight": ["light", "either"], "spare": [0, 1]}
    for coins, scale in product(range(2, 7), ["balance", "level"]):
        rules = {"goal": ["full", "which"], "pan_limit": [1, 2], "fixed": [True], "scale": [scale]}
        yield from tiny.every_puzzle(coins, **options, **rules)
    groups = '[groups]\nA = { coins = 4, weight = "heavy" }\nB = { coins = 2, weight = "either" }'
    yield read_puzzle(f"fakes = 1\npan_limit = 1\nfixed = true\n{groups}")


def test_the_bound_on_placings_against_brute_force():
    met = 0
    for puzzle in small_pan_puzzles():
        needs = words_needed(Knowledge.of(puzzle))
        least = max((own.least_weighings(puzzle.pan_limit) for own in needs), default=0)
        if least and puzzle.scenario_count <= 13:
            brute = Brute(puzzle)
            assert not brute.within(brute.after(()), least - 1, as_plan=True), puzzle
            met += least < 4 and brute.within(brute.after(()), least, as_plan=True)
    assert met > 50


def test_the_bound_on_placings_is_for_plans_that_name_the_fake():
    assert words_needed(Knowledge.of(Puzzle(9, pan_limit=1, fixed=True)))
    assert not words_needed(Knowledge.of(Puzzle(9, pan_limit=1)))
    assert not words_needed(Knowledge.of(Puzzle(9, goal="direction", pan_limit=1, fixed=True)))


@pytest.mark.parametrize(
    ("coins", "limit", "weighings"), [(92, 5, 16), (44, 2, 15), (1000, 10, 91)]
)
def test_plans_with_small_pans_are_proved_optimal(coins, limit, weighings):
    solution = solve(Puzzle(coins, weight="heavy", pan_limit=limit, fixed=True))
    assert (solution.status, solution.weighings) == ("optimal", weighings)
    assert "the pans have room for only" in solution.reason
    replay(solution)


@pytest.mark.parametrize("seed", range(12))
def test_a_plan_with_small_pans_comes_within_one_of_the_bound(seed):
    draw = random.Random(seed)
    puzzle = Puzzle(
        draw.randint(30, 200),
        draw.choice([1, (0, 1)]),
        draw.choice(["light", "either"]),
        draw.choice(["full", "which"]),
        spare=draw.randint(0, 1),
        pan_limit=draw.randint(2, 12),
        fixed=True,
    )
    least = solve(puzzle, 0).lower_bound
    solution = solve(puzzle, least + 1)
    assert solution.method == "construction"
    assert least <= solution.weighings <= least + 1
    replay(solution)


def test_a_plan_with_small_pans_is_repeated_against_lies():
    solution = solve(Puzzle(20, weight="heavy", lies=1, pan_limit=1, fixed=True), 39)
    assert solution.weighings <= 39
    assert solution.checked.endswith("then repeated, with every way of lying")
    replay(solution)
