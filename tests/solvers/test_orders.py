"""Orders of different weights, against published values, brute force and a full replay."""

import json
import random
from itertools import combinations, permutations
from math import factorial

import pytest
from brute import Brute, fewest_weighings
from proofs.truth import accepts

from oddcoin import CustomPuzzle, Knowledge, TooLargeError, read_puzzle, solve, verify
from oddcoin._checker.orders import check_sorting
from oddcoin._checker.replay import replay
from oddcoin._checker.report import Failure
from oddcoin._model.order_knowledge import OrderKnowledge
from oddcoin._model.result import Settings
from oddcoin._model.strategies.renamed import Renamed, Renaming
from oddcoin._model.strategies.strategy import Branch, Node
from oddcoin._model.weighing import Reading, Weighing
from oddcoin._notation.puzzles.stored import puzzle_from_dict
from oddcoin._proofs.verifier import PROOF_FORMAT
from oddcoin._solvers.bounds.counting import counting_bound
from oddcoin._solvers.find import find

SORTING = [0, 1, 3, 5, 7, 10, 13, 16, 19, 22, 26, 30]  # OEIS A036604
MEDIAN = [0, 1, 3, 4, 6, 8, 10]  # OEIS A215476


def sorting(coins):
    return read_puzzle(f'coins = {coins}\nweights = "different"\npan_limit = 1')


def ranked(coins, goal="order", orders=None, **options):
    orders = orders or permutations(range(1, coins + 1))
    return CustomPuzzle(coins, orders, goal=goal, absolute=True, ranks=True, pan_limit=1, **options)


def selecting(coins, *ranks):
    return ranked(coins, lambda s: tuple(coin for r in ranks for coin, own in s if own == r))


def by_orders(puzzle, fails):
    return {"format": PROOF_FORMAT, "puzzle": puzzle.to_dict(), "fails": fails, "by": "orders"}


@pytest.mark.parametrize("coins", [2, 5, 6, 7, 9, 10, 11])
def test_sorting(coins):
    solution = solve(sorting(coins))
    assert (solution.status, solution.weighings) == ("optimal", SORTING[coins - 1])
    assert solution.verified
    draw = random.Random(coins)
    for _ in range(20):
        weights = {coin: draw.random() for coin in range(1, coins + 1)}
        answer = solution.run(lambda a, b, of=weights: "lr"[of[a.first] < of[b.first]])
        assert [coin for (coin,) in answer.order] == sorted(weights, key=weights.get)


def test_twelve_weights_get_the_best_strategy():
    assert solve(sorting(12), 30).weighings == SORTING[11]


@pytest.mark.parametrize("coins", range(2, 8))
def test_the_median(coins):
    solution = solve(selecting(coins, (coins + 1) // 2))
    assert (solution.status, solution.weighings) == ("optimal", MEDIAN[coins - 1])
    assert solution.verified


def test_the_heaviest_and_the_lightest():
    solution = solve(selecting(6, 1, 6))
    assert (solution.status, solution.weighings) == ("optimal", 7)  # Pohl: 3n/2 - 2
    assert "into blocks of 1, 4 and 1" in verify(solution.proof()).explanation[0]


@pytest.mark.parametrize("ranks", [r for n in (1, 2, 3) for r in combinations((1, 2, 3, 4), n)])
def test_the_search_and_the_verifier_against_brute_force(ranks):
    puzzle, draw = selecting(4, *ranks), random.Random(str(ranks))
    brute, knowledge = Brute(puzzle), Knowledge.of(puzzle)
    fewest = brute.fewest(brute.root)
    assert accepts(by_orders(puzzle, fewest - 1))
    assert not accepts(by_orders(puzzle, fewest))
    for _ in range(4):
        result = find(knowledge, Settings())
        assert (
            result.lower_bound == result.weighings == brute.fewest(brute.after(knowledge.history))
        )
        parts = knowledge.split(Weighing.of(*draw.choice(list(brute.weighings))))
        knowledge = draw.choice([part for part in parts.values() if part])


@pytest.mark.parametrize("seed", range(30))
def test_any_goal_and_some_of_the_orders_against_brute_force(seed):
    """Such a goal seldom has cuts, but its outcomes are counted in twos all the same."""
    draw = random.Random(seed)
    coins, lies = (3, seed % 2) if seed < 20 else (4, 0)
    orders = list(permutations(range(1, coins + 1)))
    orders = orders if seed % 3 else draw.sample(orders, len(orders) // 2)

    def goal(scenario):
        own = random.Random(f"{seed} {scenario}")
        return set(own.sample(range(7), own.randint(1, 2)))

    puzzle = ranked(coins, goal, orders, lies=lies)
    solution = solve(puzzle)
    assert solution.lower_bound == solution.weighings == fewest_weighings(puzzle)
    assert solution.verified
    assert not accepts(by_orders(puzzle, solution.weighings))


def test_coins_that_may_tie_are_counted_in_threes():
    rows = [(1, 2), (2, 1), (1, 1)]
    solution = solve(CustomPuzzle(2, rows, goal="order", absolute=True, pan_limit=1))
    assert (solution.weighings, solution.lower_bound) == (1, 1)
    assert not accepts(json.loads(solution.proof()) | {"fails": 1})
    assert not accepts(by_orders(solution.puzzle, 1))


def test_pans_of_several_coins_are_counted_in_threes():
    puzzle = read_puzzle("weights = [1, 2, 3, 4]")
    assert counting_bound(Knowledge.of(puzzle)) == 3
    assert not accepts(by_orders(puzzle, 4))


@pytest.mark.parametrize("method", ["auto", "search"])
@pytest.mark.parametrize("coins", [3, 5, 6])
def test_the_check_over_partial_orders_agrees_with_a_full_replay(coins, method):
    puzzle = sorting(coins)
    for history in ((), (Reading(Weighing.of([3], [1]), "l"),)):
        strategy = find(Knowledge.of(puzzle, history), Settings(method=method)).strategy
        assert check_sorting(puzzle, strategy, history)[0] == replay(puzzle, strategy, history)


def damaged(here, draw):
    """The strategy with one change on some path."""
    if not isinstance(here, Node):
        return draw.choice([None, here._replace(order=here.order[::-1])])
    children, how = [here.after(outcome) for outcome in "lbr"], draw.random()
    if how < 0.1:
        return Renamed(here, Renaming(range(c, c + 1) for c in draw.sample(range(1, 6), 5)))
    if how < 0.2:
        return Branch(Weighing.of(*([c] for c in draw.sample(range(1, 6), 2))), children, "lbr")
    if how < 0.25:
        return children[0]
    side = draw.choice([0, 2])
    children[side] = damaged(children[side], draw)
    return Branch(here.weighing, children, "lbr")


def test_both_checks_judge_a_damaged_strategy_alike():
    puzzle, faulty = sorting(5), 0
    strategy = solve(puzzle).strategy
    for seed in range(50):
        changed = damaged(strategy, random.Random(seed))
        if (report := replay(puzzle, changed)).faults:
            faulty += 1
            with pytest.raises(Failure):
                check_sorting(puzzle, changed)
        else:
            assert check_sorting(puzzle, changed)[0] == report
    assert 30 < faulty < 50
    with pytest.raises(Failure, match="one to one"):
        check_sorting(puzzle, Renamed(strategy, Renaming([range(1, 5), range(1, 2)])))


def test_a_partial_order_knows_what_the_list_does():
    puzzle, draw = sorting(5), random.Random(0)
    for _ in range(15):
        listed = Knowledge.of(puzzle)
        while listed:
            pans = [[coin] for coin in draw.sample(range(1, 6), 2)]
            listed = listed.after(Weighing.of(*pans), draw.choice("llllrrrrb"))
            partial = OrderKnowledge(puzzle, listed.history)
            assert (bool(partial), partial.count) == (bool(listed), listed.count)
            assert sorted(partial.cases()) == sorted(listed.cases())
            assert all((s in partial) == (s in listed) for s in list(puzzle.scenarios())[::17])


def test_orders_that_are_too_many_to_list():
    puzzle = sorting(12)
    assert puzzle_from_dict(json.loads(json.dumps(puzzle.to_dict()))) == puzzle
    knowledge = Knowledge.of(puzzle)
    for coin in range(1, 12):
        assert (knowledge.count, knowledge.answer) == (factorial(12) // factorial(coin), None)
        knowledge = knowledge.after(Weighing.of([coin], [coin + 1]), "r")
    assert knowledge.answer.order == tuple((coin,) for coin in range(1, 13))
    assert Knowledge.of(puzzle).allows(knowledge.answer)
    assert Knowledge.of(puzzle).counterexample(knowledge.answer)
    with pytest.raises(TooLargeError):
        puzzle.scenarios()


def test_nine_weights_from_python():
    assert ranked(9).to_dict()["classes"] == sorting(9).to_dict()["classes"]


def test_counting_refutes_weights_that_no_search_takes():
    puzzle = read_puzzle("weights = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]")
    solution = solve(puzzle, 14)
    assert (solution.status, solution.lower_bound) == ("impossible", 15)  # 12! / 2^6 > 3^14
    assert verify(solution.proof())
    with pytest.raises(TooLargeError, match="at least 15"):
        solve(puzzle)
