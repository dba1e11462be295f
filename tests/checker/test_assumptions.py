"""The checker of templates, against a replay of every scenario on spoiled strategies."""

import random
from collections import Counter

import pytest
from solvers.test_partial import searched

from oddcoin import Puzzle, Weighing
from oddcoin._checker.assumptions import check_assumptions
from oddcoin._checker.replay import replay
from oddcoin._checker.report import Failure, no_limit
from oddcoin._model.goals.goal import Answer
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.strategies.assuming import Assuming, Trimmed
from oddcoin._model.strategies.renamed import Renamed, Renaming
from oddcoin._model.strategies.strategy import Branch
from oddcoin._model.weighing import Pan

PUZZLES = [
    Puzzle(11, (0, 3), "light", "one-fake"),
    Puzzle(7, 2, "light", "one-fake", lies=1),
    Puzzle(9, (0, 3), "light", "count", spare=1),
    Puzzle(7, 2, "same", "direction", lies=1),
    Puzzle(7, 2, "either", "one-genuine", spare=2),
]


def branches_of(here, found):
    here = here.template if isinstance(here, Renamed) else here
    if isinstance(here, Branch) and here not in found:
        found[here] = None
        for _, child in here.branches():
            branches_of(child, found)
    return list(found)


def spoiled_child(child, draw):
    if isinstance(child, Answer) and child.groups:
        return child.renamed(lambda coin: coin + draw.choice([-1, 1, 2]))
    if isinstance(child, Renamed):
        coins = list(child.renaming)
        i, j = draw.randrange(len(coins)), draw.randrange(len(coins))
        coins[i], coins[j] = draw.choice([coins[j], draw.randint(1, 9)]), coins[i]
        return Renamed(child.template, Renaming(range(coin, coin + 1) for coin in coins))
    return None


def spoil(node, draw):
    """Change one thing, and give back how to undo it."""
    children, (left, right) = list(node._children), node.weighing
    field, how = "_children", draw.randrange(5 if isinstance(node, Assuming) else 4)
    if how == 0:
        value = draw.sample(children, 3)
    elif how == 1:
        field, value = "weighing", Weighing(left, right - Pan([right.last]) | Pan([right.last + 1]))
    elif how == 4:
        field, value = "cases", dict(node.cases)
        value[draw.choice(list(value))] -= 1
        value = {case: lies for case, lies in value.items() if lies >= 0}
    else:
        at = draw.choice([i for i, child in enumerate(children) if child is not None])
        value = [*children[:at], spoiled_child(children[at], draw), *children[at + 1 :]]
    undo = field, getattr(node, field)
    setattr(node, field, value)
    return undo


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_what_it_accepts_passes_a_full_replay(puzzle):
    whole, draw = searched(puzzle).result().strategy.whole, random.Random(0)
    nodes, verdicts = branches_of(whole, {}), Counter()
    for trial in range(40):
        node = draw.choice(nodes)
        undo = spoil(node, draw) if trial else ("weighing", node.weighing)
        strategy = Trimmed(whole, Knowledge.of(puzzle))
        try:
            report, _ = check_assumptions(puzzle, strategy, (), no_limit)
        except Failure:
            assert trial
            verdicts["caught"] += 1
        else:
            assert report[:3] == replay(puzzle, strategy)[:3] == replay(puzzle, whole)[:3]
        setattr(node, *undo)
    assert verdicts["caught"] >= 20


def test_a_strategy_that_is_trimmed_for_other_knowledge_fails():
    puzzle = PUZZLES[0]
    whole, start = searched(puzzle).result().strategy.whole, Knowledge.of(puzzle)
    less = Knowledge(puzzle, (), start.classes, dict(list(start.patterns.items())[1:]))
    with pytest.raises(Failure, match="other knowledge"):
        check_assumptions(puzzle, Trimmed(whole, less), (), no_limit)


def test_a_spare_coin_cannot_be_named_through_a_template():
    puzzle = Puzzle(3, 1, "light", "one-genuine", spare=1)
    top = Branch(Weighing.of([1], [2]), [Answer(puzzle.goal, genuine=(4,))] * 3, "lbr")
    template = Assuming(top, (3, 1), 0, {(((0, -1),), None): 0})
    strategy = Trimmed(Renamed(template, Renaming([range(1, 5)])), Knowledge.of(puzzle))
    with pytest.raises(Failure, match="for a suspect"):
        check_assumptions(puzzle, strategy, (), no_limit)
