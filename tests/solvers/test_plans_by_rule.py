"""Plans by rule: what their check proves is held to a full replay, and forgeries fail it."""

import random
from itertools import product

import pytest
from outside import is_right, scenarios, split
from solvers import tiny

from oddcoin import Puzzle, solve
from oddcoin._checker.verify import approve
from oddcoin._model.errors import CheckError, TooLargeError
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.strategies import lazy_pans
from oddcoin._model.strategies.plan_rules.binary_field import BinaryField
from oddcoin._model.strategies.plan_rules.comparing import ComparingPlan
from oddcoin._model.strategies.plan_rules.grouped import GroupedPlan
from oddcoin._model.strategies.plan_rules.guarded import GuardedPlan
from oddcoin._model.strategies.plan_rules.twins import CubePlan, HalvesPlan
from oddcoin._solvers.bounds.never import Never, check_solvable
from oddcoin._solvers.construct.linear_codes import parity_checks
from oddcoin._solvers.construct.plan_rules import plan_by_rule

HUGE = 10**18


def ruled(coins, **options):
    puzzle = Puzzle(coins, fixed=True, **options)
    return puzzle, plan_by_rule(puzzle)


def replay_in_full(puzzle, plan, decoded=6):
    """The check passes it, its table is right outside oddcoin, and `decode` agrees with that."""
    approve(puzzle, plan)
    table = dict(plan.table())
    data, pans = puzzle.to_dict(), [[[*a], [*b]] for a, b in plan.weighings]
    for truth in scenarios(data):
        steps = [{"left": a, "right": b, "pans": [a, b]} for a, b in pans]
        honest = "".join(split(data, step, [(truth, 0)])[0][0] for step in steps)
        answers = {table[shown] for shown in puzzle.instrument.misreadings(honest, puzzle.lies)}
        assert all(is_right(data, answer.to_dict(), truth) for answer in answers), puzzle
    for outcomes in random.Random(0).sample(sorted(table), min(len(table), decoded)):
        assert plan.decode(outcomes) == table[outcomes], puzzle


@pytest.mark.parametrize(
    ("kind", "sizes", "options"),
    [
        (CubePlan, range(16, 20), {"fakes": 2, "weight": "light"}),
        (CubePlan, range(16, 20), {"fakes": (0, 2), "weight": "heavy", "goal": "one-fake"}),
        (CubePlan, [37], {"fakes": (1, 2), "weight": "light"}),
        (CubePlan, [14, 15], {"fakes": (0, 2)}),
        (CubePlan, [15, 18], {"fakes": 2, "weight": "opposite"}),
        (CubePlan, [17], {"fakes": (1, 2), "weight": "same", "goal": "direction"}),
        (HalvesPlan, range(14, 18), {"scale": "level", "goal": "which", "fakes": (0, 1)}),
        (HalvesPlan, [33], {"scale": "level", "weight": "light"}),
        (GuardedPlan, [5, 13, 14, 15, 40], {"lies": 1}),
        (GuardedPlan, [28, 29], {"lies": 1, "fakes": (0, 1), "weight": "light", "spare": 1}),
        (GuardedPlan, [16], {"lies": 2, "goal": "which"}),
        (GuardedPlan, [9], {"lies": 1, "fakes": 2, "weight": "heavy"}),
        (GuardedPlan, [4], {"lies": 2, "scale": "level", "weight": "heavy"}),
        (GroupedPlan, [23, 50], {"pan_limit": 4}),
        (GroupedPlan, [25], {"pan_limit": 5, "lies": 1, "weight": "heavy"}),
        (GroupedPlan, [20], {"goal": "one-genuine"}),
        (GroupedPlan, [32], {"pan_limit": 8, "fakes": 2, "weight": "light"}),
        (GroupedPlan, [40], {"pan_limit": 8, "scale": "level", "goal": "which"}),
        (ComparingPlan, [7], {"fakes": (2, 3)}),
        (ComparingPlan, [7], {"fakes": 3, "scale": "level", "goal": "which"}),
    ],
)
def test_a_rule_holds_in_a_full_replay(kind, sizes, options):
    for coins in sizes:
        puzzle, plan = ruled(coins, **options)
        assert type(plan) is kind
        replay_in_full(puzzle, plan)


def test_one_against_one_serves_every_small_puzzle_that_can_be_solved():
    options = {"spare": [0, 1], "scale": ["balance", "level"], "pan_limit": [1], "fixed": [True]}
    puzzles = [p for coins in range(2, 5) for p in tiny.every_puzzle(coins, **options)]
    for puzzle in random.Random(0).sample(puzzles, 100):
        try:
            solvable = check_solvable(Knowledge.of(puzzle))
        except Never:
            continue
        if plan := plan_by_rule(puzzle):
            replay_in_full(puzzle, plan, 2)
        assert plan or not solvable, puzzle


@pytest.mark.parametrize(
    ("coins", "options", "most"),
    [
        (HUGE, {"lies": 1}, 44),
        (HUGE - 1, {"lies": 2, "weight": "heavy"}, 48),
        (HUGE - 2, {"lies": 8, "fakes": (0, 1)}, 200),
        (HUGE - 1, {"fakes": 2, "weight": "light"}, 120),
        (HUGE - 1, {"fakes": (0, 2)}, 159),
        (HUGE - 1, {"scale": "level", "goal": "which"}, 63),
        (10**9, {"pan_limit": 10**8, "lies": 1}, 100),
        (500, {"fakes": 40, "weight": "same"}, 499),
    ],
)
def test_a_large_plan_runs(coins, options, most):
    puzzle, draw = Puzzle(coins, fixed=True, **options), random.Random(0)
    solution = solve(puzzle, most)
    assert solution.weighings <= most
    for _ in range(3):
        truth = dict(puzzle.drawn(lambda _, count: draw.randrange(count)))
        lies = iter(draw.sample([True] * puzzle.lies + [False] * most, most))

        def scale(left, right, truth=truth, lies=lies):
            assert len(left) == len(right) <= (puzzle.pan_limit or coins)
            tilt = sum(way * ((coin in left) - (coin in right)) for coin, way in truth.items())
            shown = "btt" if puzzle.scale == "level" else "blr"
            return shown[((tilt > 0) - (tilt < 0) + next(lies)) % 3]

        assert is_right(puzzle.to_dict(), solution.run(scale).to_dict(), truth)


@pytest.mark.parametrize(
    "options", [{"lies": 2}, {"fakes": 2}, {"scale": "level", "goal": "which"}, {"pan_limit": 12}]
)
def test_a_lazy_pan_agrees_with_its_list(options, monkeypatch):
    monkeypatch.setattr(lazy_pans, "_FEW", 0)
    for pan in (pan for weighing in ruled(101, **options)[1].weighings for pan in weighing):
        coins = [coin for coin in range(104) if coin in pan]
        assert (list(pan), len(pan), pan.first, pan.last) == (
            coins,
            len(coins),
            coins[0],
            coins[-1],
        )


def test_a_table_that_is_too_long_is_refused_or_left_out():
    solution = solve(Puzzle(5000, fakes=2, fixed=True))
    for form in ("json", "csv", "text", "table"):
        with pytest.raises(TooLargeError, match="decoding table"):
            solution.render(form)
    assert "table is left out" in solution.render(depth=500)
    assert "table is left out" in str(solution)
    assert "left out" in solution.render("svg")


@pytest.mark.parametrize(("length", "distance"), [*product([4, 5, 7], [3, 5])])
def test_parity_checks_have_their_distance(length, distance):
    checks = parity_checks(length, distance)
    for word in product(range(3), repeat=length):
        sums = [sum(a * b for a, b in zip(word, check, strict=True)) % 3 for check in checks]
        assert not any(word) or sum(map(bool, [*word, *sums])) >= distance


def test_the_fields_are_as_many_as_published():
    """OEIS A001037 counts the polynomials that have no factor."""
    counts = [
        sum(BinaryField(m).is_field() for m in range(2**n, 2 ** (n + 1))) for n in range(2, 9)
    ]
    assert counts == [1, 2, 3, 6, 9, 18, 30]


def forgeries():
    puzzle, plan = ruled(100, lies=1)
    yield puzzle, GuardedPlan(puzzle, plan.honest, 2)
    yield puzzle, GuardedPlan(puzzle, plan.honest, 0, plan.checks[1:], 3, 1)
    yield puzzle.replace(lies=2), plan
    yield (more := puzzle.replace(lies=2)), GuardedPlan(more, plan.honest, 0, plan.checks, 5, 1)
    puzzle, plan = ruled(67, fakes=2, weight="light")
    yield puzzle, CubePlan(puzzle, plan.twins, plan.field, None, [])
    for modulus in (0b100001, 0b1011, 0b1000011):  # no field; too small; of even degree
        yield puzzle, CubePlan(puzzle, plan.twins, BinaryField(modulus), None, plan.tail)
    for other in (puzzle.replace(weight="same"), puzzle.replace(fakes=3)):
        yield other, CubePlan(other, plan.twins, plan.field, None, plan.tail)
    puzzle = Puzzle(32, scale="level", fixed=True)
    yield puzzle, HalvesPlan(puzzle, 16, [])
    puzzle, plan = ruled(48, pan_limit=4)
    yield puzzle, GroupedPlan(puzzle, plan.parts[1:])
    yield (two := puzzle.replace(fakes=2)), GroupedPlan(two, plan.parts)
    yield (lying := puzzle.replace(lies=1)), GroupedPlan(lying, plan.parts)


def test_a_rule_that_does_not_hold_fails_the_check():
    for puzzle, plan in forgeries():
        with pytest.raises(CheckError):
            approve(puzzle, plan)


def test_comparisons_pass_the_check_only_if_they_tell_the_answers_apart():
    draw, passed = random.Random(0), 0
    options = {"spare": [1], "scale": ["balance", "level"], "fixed": [True]}
    puzzles = [p for coins in (3, 5) for p in tiny.every_puzzle(coins, **options)]
    for puzzle in draw.sample(puzzles, 200):
        hub, coins = draw.choice([1, puzzle.all_coins, None]), range(1, puzzle.all_coins + 1)
        share = draw.choice([0, 0.8, 1])
        pairs = [
            (a, b) for b in coins for a in range(1, b) if hub in (a, b) or draw.random() < share
        ]
        plan = ComparingPlan(puzzle, pairs, hub, draw.random() < 0.7)
        try:
            approve(puzzle, plan)
        except CheckError:
            continue
        passed += 1
        for truth in scenarios(data := puzzle.to_dict()):
            tilts = [truth.get(a, 0) - truth.get(b, 0) for a, b in pairs]
            shown = "btt" if puzzle.scale == "level" else "blr"
            answer = plan.decode("".join(shown[(t > 0) - (t < 0)] for t in tilts))
            assert is_right(data, answer.to_dict(), truth), puzzle
    assert passed > 50
