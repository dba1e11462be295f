"""Each of the checkers rejects a damaged strategy, and nothing unchecked is shown."""

import random
from array import array
from functools import cache

import pytest

from oddcoin import (
    Answer,
    OddcoinError,
    Pan,
    Puzzle,
    TooLargeError,
    check,
    load_puzzle,
    read_puzzle,
    solve,
)
from oddcoin._checker import by_class, sample
from oddcoin._checker.by_class import replay_by_class
from oddcoin._checker.replay import replay
from oddcoin._checker.report import no_limit
from oddcoin._checker.verify import approve
from oddcoin._model.errors import CheckError
from oddcoin._model.strategies import strategy as trees
from oddcoin._model.strategies.coded_plan import CodedPlan
from oddcoin._model.strategies.flat_tree import PANS, FlatNode
from oddcoin._model.strategies.renamed import Renamed
from oddcoin._model.strategies.strategy import Node, Plan
from oddcoin._model.weighing import Weighing
from oddcoin._solvers.construct import one_fake


def branch(weighing, children):
    return trees.Branch(weighing, children, "lbr" if len(children) == 3 else "bt")


DAMAGE = {
    "outcomes swapped": lambda pans, after: branch(pans, after[::-1]),
    "a branch lost": lambda pans, after: branch(pans, [None, after[1], None][: len(after)]),
    "uneven pans": lambda pans, after: branch(
        Weighing(pans.left, pans.right - Pan([pans.right.last])), after
    ),
    "a coin on both pans": lambda pans, after: branch(Weighing(pans.left, pans.left), after),
    "coins that are not there": lambda pans, after: branch(
        Weighing(pans.left | Pan([10**7]), pans.right | Pan([10**7 + 1])), after
    ),
    "a guess": lambda pans, after: Answer("full", light=(1,)),
}


def damaged(here, damage, chance, depth):
    after = [here.after(outcome) for outcome in here.outcomes]
    deeper = [i for i, child in enumerate(after) if isinstance(child, Node)]
    if not (depth and deeper):
        return damage(here.weighing, after)
    i = chance.choice(deeper)
    after[i] = damaged(after[i], damage, chance, depth - 1)
    return branch(here.weighing, after)


@cache
def approved(puzzle, flat=False):
    strategy = solve(puzzle).strategy
    assert not approve(puzzle, strategy, flat=flat)[0].faults
    return strategy


@pytest.mark.parametrize("kind", DAMAGE)
@pytest.mark.parametrize(
    ("puzzle", "flat"),
    [
        (Puzzle(12), False),
        (Puzzle(9, lies=1), False),
        (Puzzle(10**6), False),
        (Puzzle(115, 2, "light"), True),
        (Puzzle(9, 1, "light", lies=1, scale="level"), False),
        (Puzzle(2**20, 1, "light", scale="level"), False),
        (
            read_puzzle("[groups]\nA = { coins = 81, heavy = 1 }\nB = { coins = 70, fakes = 1 }"),
            True,
        ),
    ],
    ids=repr,
)
def test_a_damaged_strategy_is_rejected(puzzle, flat, kind):
    strategy, chance = approved(puzzle, flat), random.Random(kind)
    for depth in (0, 1, 2, 20):
        with pytest.raises(CheckError):
            approve(puzzle, damaged(strategy, DAMAGE[kind], chance, depth), flat=flat)


@pytest.mark.parametrize("kind", DAMAGE)
@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(13, 2, "light"),
        Puzzle(12, 2, "same", "direction"),
        Puzzle(9, 2, "light", scale="level"),
        load_puzzle("two-piles"),
    ],
    ids=repr,
)
def test_one_scenario_of_each_kind_speaks_for_all(puzzle, kind):
    strategy = approved(puzzle)
    assert replay_by_class(puzzle, strategy) == replay(puzzle, strategy)
    for depth in range(4):
        broken = damaged(strategy, DAMAGE[kind], random.Random(depth), depth)
        sampled, listed = (
            {(fault.kind, fault.path) for fault in how(puzzle, broken, look=no_limit).faults}
            for how in (replay_by_class, replay)
        )
        assert sampled == listed


def flat_trees(here, history=()):
    """Each with the strategy that it stands for, and the readings that lead there."""
    template = here
    while isinstance(template, Renamed):
        template = template.template
    if isinstance(template, FlatNode):
        yield template.tree, here, history
    elif isinstance(here, Node):
        for outcome in here.outcomes:
            yield from flat_trees(here.after(outcome), (*history, (here.weighing, outcome)))


@pytest.mark.parametrize("puzzle", [Puzzle(115, 2, "light"), Puzzle(81, 2, "opposite")], ids=repr)
def test_the_compiled_replay_agrees_with_the_plain_one_on_damaged_cells(puzzle):
    strategy, chance = solve(puzzle).strategy, random.Random(1)
    assert approve(puzzle, strategy, flat=True)[0] == replay(puzzle, strategy)
    tree, below, history = next(flat_trees(strategy))
    sound, rejected = array("i", tree.cells), 0
    for _ in range(8):
        at = 0
        while (link := chance.choice([n for n in tree.cells[at : at + 3] if n])) > 0:
            at = link
        cell = chance.choice([-link, at + PANS])  # a coin of an answer, or of a pan
        tree.cells[cell] = abs(tree.cells[cell]) % tree.coins + 1
        if replay(puzzle, below, history).faults:
            rejected += 1
            with pytest.raises(CheckError):
                approve(puzzle, strategy, flat=True)
        tree.cells[:] = sound
    assert rejected >= 4


def test_a_damaged_plan_is_rejected():
    puzzle = Puzzle(7, 2, "light", fixed=True)
    plan = solve(puzzle).plan
    table = dict(plan.table())
    shifted = dict(zip(table, [*list(table.values())[1:], None], strict=True))
    for broken in (Plan(plan.weighings[::-1], table, "lbr"), Plan(plan.weighings, shifted, "lbr")):
        with pytest.raises(CheckError):
            approve(puzzle, broken)


def test_damaged_blocks_of_codes_are_rejected():
    puzzle = Puzzle(10**9, fixed=True)
    plan = solve(puzzle).plan
    first, *rest = plan.blocks
    mirrored = first.translate(str.maketrans("LR", "RL"))
    for blocks in (rest, [mirrored, *rest], [first, first, *rest]):
        with pytest.raises(CheckError):
            approve(puzzle, CodedPlan(puzzle, plan.length, blocks, plan.spare))


def test_a_solver_cannot_get_a_wrong_strategy_past_the_checker(monkeypatch):
    wrong = damaged(solve(Puzzle(12)).strategy, DAMAGE["outcomes swapped"], random.Random(0), 2)
    monkeypatch.setattr(one_fake, "construct", lambda knowledge: wrong)
    with pytest.raises(OddcoinError, match="failed the check"):
        solve(Puzzle(12))


def test_a_check_with_too_many_kinds_of_scenario_is_refused(monkeypatch):
    monkeypatch.setattr(by_class, "MAX_PATTERNS", 100)
    monkeypatch.setattr(sample, "_FAKES_REPLAYED", 10_000)  # a sample is tried first
    with pytest.raises(TooLargeError, match="kinds of scenario"):
        check("start: 1-100 v 101-200", Puzzle(1000, 40))
