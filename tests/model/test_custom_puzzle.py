"""Custom puzzles from Python, and their way through JSON and back."""

import json
import pickle
from itertools import count, repeat

import numpy as np
import pytest

from oddcoin import CustomPuzzle, InputError, Puzzle, Scenario
from oddcoin._notation.puzzles.stored import missing_rule, puzzle_from_dict
from oddcoin._tasks.gallery import gallery

TWO = [{1: 1}, {2: -1}]


def through_json(puzzle):
    return json.loads(json.dumps(puzzle.to_dict()))


def test_every_way_to_give_a_scenario():
    given = [{"B": -1}, {2: -1, 1: 0}, (0, -1), np.array([0, -1]), Scenario.of(light=[2])]
    assert list(CustomPuzzle(["A", "B"], iter(given)).scenarios()) == [Scenario.of(light=[2])]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"coins": "AB"}, "whole number"),
        ({"coins": {"A", "B"}}, "whole number"),
        ({"coins": [1, 2]}, "must be text"),
        ({"coins": ["A", "\ud800"]}, "must be text"),
        ({"coins": map(str, count())}, "at most 1,000"),
        ({"scenarios": None}, "list of scenarios"),
        ({"scenarios": {1: 1}}, "list of scenarios"),
        ({"scenarios": []}, "no scenarios"),
        ({"scenarios": repeat({})}, "too many scenarios"),
        ({"scenarios": [1, 2]}, "must map coins"),
        ({"scenarios": [{1, 2}]}, "must map coins"),
        ({"scenarios": ["10"]}, "must map coins"),
        ({"scenarios": [(1, 0, 0)]}, "each of the 2 coins"),
        ({"scenarios": [{3: 1}]}, "at most 2"),
        ({"scenarios": [{"Z": 1}]}, "not a suspect"),
        ({"scenarios": [{1: 1, "1": -1}]}, "twice"),
        ({"scenarios": [{1: 0.5}]}, "whole number"),
        ({"goal": lambda scenario: {"a": 1}}, "hashable"),
        ({"goal": lambda scenario: ([],)}, "hashable"),
        ({"goal": lambda scenario: float("nan")}, "NaN"),
        ({"goal": lambda scenario: count()}, "more than 2,000,000 answers"),
        ({"legal": True}, "function"),
        ({"nominal": 3}, "one entry for each"),
        ({"kinds": "ab"}, "one entry for each"),
        ({"kinds": [1, 2]}, "must be text"),
        ({"absolute": True, "goal": "order", "spare": 1}, "spare coins have no meaning"),
        ({"ranks": True}, "needs 'absolute'"),
        ({"title": None}, "must be text"),
    ],
)
def test_bad_input(changes, cause):
    with pytest.raises(InputError, match=cause):
        CustomPuzzle(**({"coins": 2, "scenarios": TWO} | changes))


def test_ranks_keep_one_coin_to_a_pan_even_through_json():
    with pytest.raises(InputError, match="pan limit must be 1"):
        puzzle_from_dict(through_json(gallery()["sort-five"].puzzle)).replace(pan_limit=2)


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(10**18),
        Puzzle(9, (0, 2), "same", "count", 1, 1, 3, True),
        CustomPuzzle(["a", "b"], TWO, spare=["c"], nominal=[1, 2, 3], kinds=["x", "y", "x"]),
        *(one.puzzle for one in gallery().values()),
    ],
    ids=repr,
)
def test_json_gives_the_same_puzzle(puzzle):
    assert puzzle_from_dict(through_json(puzzle)) == puzzle
    assert missing_rule(through_json(puzzle)) is None


def test_a_goal_function_is_stored_as_its_answers():
    puzzle = CustomPuzzle(2, TWO, goal=lambda s: [s.heavy, "any", None, 1.5, (1, (2, 3))])
    stored = pickle.loads(pickle.dumps(puzzle_from_dict(through_json(puzzle))))
    for scenario in puzzle.scenarios():
        assert list(stored.answers(scenario)) == list(puzzle.answers(scenario))
    assert stored.replace(lies=1).to_dict() == puzzle.replace(lies=1).to_dict()


def test_a_reader_is_told_of_a_rule_that_was_not_stored():
    fields = through_json(CustomPuzzle(2, TWO, legal=lambda left, right: False))
    assert "rule for legal weighings" in missing_rule(fields)
    assert "rule for legal weighings" in missing_rule(through_json(puzzle_from_dict(fields)))


JUNK = [None, True, -1, 10**30, 1.5, "x", "\ud800", {}, {"a": 1}, [], [[]], [None, None], [[[]]]]
JUNK += [[[[1]]], [[[1, 1], [1, 1]]], [[[9, 1]]], [[["1", 1]]], [[{}], [{}]], [["a"], ["b"]]]


@pytest.mark.parametrize("puzzle", [Puzzle(3), CustomPuzzle(2, TWO, goal=len)], ids=repr)
def test_damaged_json_gives_an_input_error_or_a_whole_puzzle(puzzle):
    fields = through_json(puzzle)
    damaged = [fields | {key: junk} for key in [*fields, "self"] for junk in JUNK]
    damaged += [{key: fields[key] for key in fields if key != lost} for lost in fields]
    for one in (*damaged, *JUNK):
        try:
            read = puzzle_from_dict(one)
        except InputError:
            continue
        assert puzzle_from_dict(through_json(read)) == read
