"""The heuristic search for partial goals, against a replay of its JSON and values known by hand."""

import json
from types import SimpleNamespace

import outside
import pytest

from oddcoin import Puzzle
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.result import Settings
from oddcoin._notation.write.json_tree import TreeWriter
from oddcoin._solvers.bounds.counting import Bound
from oddcoin._solvers.partial.engines import PartialSearch
from oddcoin._solvers.standing import Standing


def searched(puzzle, weighings=None, **settings):
    """The standing after the first strategy, or after a few turns to reach so many weighings."""
    settings = Settings(weighings, time_limit=float("inf"), **settings)
    standing = Standing(Knowledge.of(puzzle), settings, Bound(0, ""))
    engine = PartialSearch(standing)
    standing.take(engine, engine.at_all())
    for turn in range(4) if weighings else ():
        if not standing.done:
            standing.take(engine, engine.within(weighings, turn))
    return standing


def assert_null_just_where_impossible(options, node, cases):
    if "answer" not in node:
        parts = dict(outside.split(options, node, cases))
        assert [outcome for outcome in "lbr" if node[outcome]] == list(parts)
        for outcome, part in parts.items():
            assert_null_just_where_impossible(options, node[outcome], part)


@pytest.mark.parametrize(
    ("puzzle", "weighings"),
    [
        (Puzzle(36, 2, "light", "one-fake"), 4),
        (Puzzle(21, 4, "light", "one-fake"), 4),
        (Puzzle(15, (0, 3), "heavy", "one-fake", lies=1), None),
        (Puzzle(11, 2, "light", "one-fake", lies=1), 6),
        (Puzzle(17, 2, "same", "one-fake", spare=1), None),
        (Puzzle(19, (0, 3), "light", "count"), 6),
        (Puzzle(9, (0, 2), "light", "count", lies=2), None),
        (Puzzle(25, 2, "same", "direction", lies=1), 6),
        (Puzzle(17, (0, 3), "light", "all-equal", lies=1), 5),
        (Puzzle(39, (0, 2), "either", "all-equal"), 4),
        (Puzzle(13, 2, "either", "one-genuine"), 4),
    ],
    ids=repr,
)
def test_the_written_strategy_passes_a_replay_from_outside(puzzle, weighings):
    result = searched(puzzle, weighings).result()
    assert result.weighings <= (weighings or result.weighings)
    tree = json.loads("".join(TreeWriter(result.strategy, puzzle).chunks(result.strategy)))
    options = puzzle.to_dict()
    data = {"puzzle": options, "strategy": tree, "weighings": result.weighings}
    outside.replay(SimpleNamespace(to_json=lambda: json.dumps(data)))
    cases = [(truth, puzzle.lies) for truth in outside.scenarios(options)]
    assert_null_just_where_impossible(options, tree, cases)


@pytest.mark.parametrize(
    ("options", "most"),
    [
        ((3, "light", "one-fake"), 60),  # halving: the lighter half holds a fake, or both do
        (((0, 2), "light", "count"), 61),
        ((3, "same", "direction"), 6),
        ((4, "same", "one-genuine"), 5),
        (((0, 4), "heavy", "all-equal"), 5),
    ],
)
def test_any_number_of_coins_gets_a_strategy_at_once(options, most):
    puzzle = Puzzle(10**18 - 7, *options)
    result = searched(puzzle).result()
    assert result.weighings <= most
    for seed in range(3):
        scenario, here = puzzle.drawn(lambda _, n, seed=seed: (7 + seed) ** 99 % n), result.strategy
        for _ in range(result.weighings):
            if hasattr(here, "branches"):
                here = here.after(scenario.outcome(here.weighing))
        assert puzzle.accepts(here, scenario)


def test_it_stays_out_of_a_search_for_the_least_average():
    """Its check gives no exact total."""
    assert searched(Puzzle(9, 2, "light", "one-fake"), 3, minimize="average").weighings is None
