"""The one-fake puzzles against the published formulas, brute force and an outside replay."""

import random
from fractions import Fraction
from itertools import count, product

import pytest
from brute import fewest_weighings
from outside import replay
from sweeps import sampled, so_many

from oddcoin import Puzzle, solve
from oddcoin._model.strategies.strategy import walk
from oddcoin._solvers.construct.one_fake import Sizes, _Builder

VARIANTS = [
    {"fakes": fakes, "weight": weight, "spare": spare, "goal": goal, "fixed": fixed}
    for fakes, weight, spare, goal, fixed in product(
        (1, (0, 1)), ("either", "light", "heavy"), (0, 1), ("full", "which"), (False, True)
    )
]


def label(options):
    return "-".join(map(str, options.values()))


each_variant = pytest.mark.parametrize("options", VARIANTS, ids=label)


def published(coins, fakes, weight, spare, goal, fixed):
    """The fewest weighings by the known formulas; None where no number is enough."""
    maybe = fakes != 1
    if weight != "either":
        if coins == 1 and maybe and not spare:
            return None
        least = next(w for w in count() if coins <= 3**w - maybe)
        return least + (fixed and maybe and not spare and coins == 3**least - 2)
    unweighed = goal == "which" and not maybe
    if coins == 1 and unweighed:
        return 0
    if coins <= 2 and not spare:
        return None
    return next(w for w in count() if coins <= (3**w - 3) // 2 + spare + unweighed)


@each_variant
def test_up_to_130_coins_match_the_formulas_and_replay(options):
    fewest = [published(coins, **options) for coins in range(132)]
    edges = [n for n in range(1, 131) if n <= 4 or len(set(fewest[n - 1 : n + 2])) > 1]
    for coins in sorted({*edges, *sampled(range(5, 131), 0.03, options)}):
        solution, least = solve(Puzzle(coins, **options)), published(coins, **options)
        assert (solution.weighings, solution.lower_bound) == (least, least), coins
        assert solution.status == ("impossible" if least is None else "optimal")
        if least is not None:
            replay(solution)


@each_variant
def test_search_construction_and_brute_force_agree(options):
    larger = range(6, 10 if options["fixed"] else 15)
    for coins in (*range(1, 6), *sampled(larger, 0.2, options)):
        puzzle = Puzzle(coins, **options)
        searched = solve(puzzle, method="search")
        assert searched.method != "construction"
        assert searched.weighings == searched.lower_bound == solve(puzzle).weighings, coins
        if coins <= 5:
            assert searched.weighings == fewest_weighings(puzzle)


@pytest.mark.parametrize("options", sampled(VARIANTS, 0.5, "huge"), ids=label)
def test_huge_puzzles_are_optimal_and_can_be_followed(options):
    chance = random.Random(str(options))
    edges = [edge + step for edge in (3**37, (3**38 - 1) // 2) for step in (-2, -1, 0, 1)]
    for coins in (10**18, *chance.sample(edges, so_many(1, 3))):
        solution = solve(Puzzle(coins, **options))
        assert (solution.status, solution.weighings) == ("optimal", published(coins, **options))
        fake = chance.choice([1, coins, chance.randint(1, coins)])
        heavy = {"heavy": True, "light": False}.get(options["weight"], chance.random() < 0.5)
        used = []

        def scale(left, right, fake=fake, heavy=heavy, used=used):
            assert len(left) == len(right) > 0
            used.append(left)
            return "lr"[(fake in left) != heavy] if fake in left or fake in right else "b"

        answer = solution.run(scale)
        named = answer.fake if options["goal"] == "which" else (answer.light, answer.heavy)[heavy]
        assert named == (fake,)
        assert len(used) <= solution.weighings


@pytest.mark.parametrize("fixed", [False, True])
def test_what_is_written_for_thousands_of_coins_replays(fixed):
    assert replay(solve(Puzzle(3279, fixed=fixed)))[0] == 8
    assert replay(solve(Puzzle(2500, (0, 1), "light", "which", spare=1, fixed=fixed)))[0] == 8


def test_the_search_gives_its_reason_for_thirteen_coins():
    solution = solve(Puzzle(13), 3, method="search")
    assert (solution.status, solution.lower_bound) == ("impossible", 4)
    assert "4 against 4, leaves 8, 10 and 8" in solution.reason
    assert (solution.nodes, solution.tried) == (1, 6)


def test_the_search_reaches_a_thousand_coins():
    solution = solve(Puzzle(1092), 7, method="search")
    assert (solution.method, replay(solution)[0]) == ("exact search", 7)
    assert 0 < solution.nodes <= solution.tried


def test_two_coins_are_impossible_with_two_scenarios_that_look_alike():
    solution = solve(Puzzle(2))
    assert (solution.status, solution.lower_bound) == ("impossible", None)
    assert {(s.heavy, s.light) for s in solution.alike} == {((1,), ()), ((), (2,))}


TOTALS = dict(enumerate([12, 18, 24, 30, 38, 44, 52, 58, 66, 72, 80, 88, 96, 106], 3)) | {20: 142}


@pytest.mark.parametrize(("coins", "total"), TOTALS.items())
def test_the_least_average_matches_other_programs(coins, total):
    solution = solve(Puzzle(coins), minimize="average")
    assert (solution.status, solution.average) == ("optimal", Fraction(total, 2 * coins))
    assert replay(solution)[1] == total


@pytest.mark.parametrize("none", [False, True])
def test_the_construction_meets_counting_for_any_suspects(none):
    """Hints start from knowledge that the solver's own strategies never reach."""
    puzzle = Puzzle(60, (0, 1) if none else 1)
    for heavy, light in product(range(22), repeat=2):
        # "No fake" survives only balances, which never leave suspects of both kinds.
        if (heavy or light) and not (none and heavy and light):
            template = _Builder(puzzle).template(Sizes(0, heavy, light, 1, none))
            depth = max(len(path) for path, _ in walk(template))
            assert 3 ** (depth - 1) < heavy + light + none <= 3**depth or heavy + light + none == 1
