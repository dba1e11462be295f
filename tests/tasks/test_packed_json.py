"""Large JSON is replayed as arrays. That passes no fault, and changes no word of a verdict."""

import json
import random
from functools import cache

import pytest

from oddcoin import CustomPuzzle, InputError, Puzzle, check, read_puzzle, solve
from oddcoin._checker import packed
from oddcoin._checker.replay import replay
from oddcoin._notation.puzzles.given import Given
from oddcoin._notation.read import json_reader
from oddcoin._tasks.check import faults

PUZZLES = [
    Puzzle(7, 2, "light"),
    Puzzle(4, (0, 2), spare=1),
    Puzzle(6, (1, 2), "same", "which", pan_limit=2),
    Puzzle(4, lies=1),
    Puzzle(2, weight="heavy", lies=2),
    read_puzzle("[groups]\na = { coins = 3, light = 1 }\nb = { coins = 4, heavy = 1 }"),
    CustomPuzzle(4, [{1: 1}, {2: -1, 3: 1}, {4: -1}, {1: -1, 2: -1}]),
]


@cache
def json_of(puzzle):
    return solve(puzzle).to_json()


@pytest.fixture
def as_if_large(monkeypatch):
    monkeypatch.setattr(json_reader, "_PACKED_FROM", 0)
    monkeypatch.setattr(packed, "_BATCH", 10)


def packed_report(text):
    written = json_reader.read_json(text, Given())
    return written.packed and packed.replay_packed(written.puzzle, written.packed)


def verdicts(text, monkeypatch, **options):
    """What `check` says with arrays, and without."""
    for least in (0, 2**30):
        monkeypatch.setattr(json_reader, "_PACKED_FROM", least)
        try:
            yield check(text, time_limit=1e-9, **options).to_dict()
        except InputError as error:
            yield str(error)


def parts_of(part):
    yield part
    for child in filter(None, map(part.get, "lbr")):
        yield from parts_of(child)


def spoil_an_end(end, draw, coins):
    answer = end["answer"]
    named = answer[field := draw.choice(list(answer))]
    match draw.randrange(7):
        case 0:
            named.append(draw.choice([0, 1, *named, coins + 1]))
        case 1:
            named[:1] = []
        case 2:
            named[:1] = [draw.randint(1, coins)]
        case 3:
            named[:1] = [coin + draw.choice([2**32, 2**64]) for coin in named[:1]]
        case 4:
            ways = [[draw.choice([1, -1]) * coin for coin in way] for way in answer.values()]
            answer.update(zip(answer, reversed(ways), strict=True))
        case 5:
            del answer[field]
        case 6:
            end.update(draw.choice([{"left": [1]}, {"b": {}}, {"pans": [[1], [2]]}]))


def spoil_a_weighing(node, draw, coins):
    left, right, (one, other) = node["left"], node["right"], draw.sample("lbr", 2)
    match draw.randrange(9):
        case 0:
            draw.choice([left, right])[0] = draw.randint(-1, coins + 1)
        case 1:
            left.append(draw.randint(1, coins))
        case 2:
            left.append(draw.choice([left[0], draw.randint(1, coins)]))
            right.append(draw.choice([right[0], left[-1], draw.randint(1, coins)]))
        case 3:
            node.update(left=right, right=left)
        case 4:
            node[one], node[other] = node[other], node[one]
        case 5:
            node[one] = None
        case 6:  # often where no scenario leads
            node[one if node[other] else other] = {"left": [1], "right": draw.choice([[1], [2]])}
        case 7:
            node.update(left=[], right=[], l=None, b=dict(node), r=None)
        case 8:
            node["after"] = {one: node[one]}


@pytest.mark.parametrize("puzzle", PUZZLES, ids=range(len(PUZZLES)))
def test_a_right_tree_gets_the_report_of_the_plain_replay(puzzle, as_if_large):
    assert packed_report(json_of(puzzle)) == replay(puzzle, solve(puzzle).strategy)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=range(len(PUZZLES)))
def test_a_spoiled_tree_is_caught_and_gets_the_same_words(puzzle, as_if_large, monkeypatch):
    draw, caught = random.Random(1), 0
    for _ in range(40):
        data = json.loads(json_of(puzzle))
        ends = draw.random() < 0.4
        part = draw.choice([p for p in parts_of(data["strategy"]) if ("answer" in p) == ends])
        (spoil_an_end if ends else spoil_a_weighing)(part, draw, puzzle.all_coins)
        fast, plain = verdicts(text := json.dumps(data, indent=1), monkeypatch)
        assert fast == plain, text
        caught += isinstance(plain, str) or plain["verdict"] != "correct"
    assert caught > 25


@pytest.mark.parametrize(
    "options",
    [
        {"coins": 8},
        {"coins": 5},
        {"pan_limit": 1},
        {"lies": 1},
        {"weight": "heavy"},
        {"fakes": (1, 2)},
        {"fixed": True},
        {"scale": "level"},
        {"goal": "one-genuine"},
        {"weighings": 2},
    ],
    ids=repr,
)
def test_a_tree_for_other_rules_is_caught(options, monkeypatch):
    fast, plain = verdicts(json_of(PUZZLES[0]), monkeypatch, **options)
    assert fast == plain
    assert isinstance(plain, str) or plain["verdict"] != "correct"


def test_a_tree_past_the_deepest_is_refused(monkeypatch):
    text = '{"puzzle": {"coins": 3}, "strategy": ' + '{"left": [1], "right": [2], "l": ' * 501
    fast, plain = verdicts(text + "null" + "}" * 502, monkeypatch)
    assert (fast, "nested too deeply" in plain) == (plain, True)


def test_a_large_tree_needs_no_other_replay_unless_it_is_wrong(monkeypatch):
    text = json_of(Puzzle(5000))
    wrong = text.replace('{"heavy":[77],"light":[]}', '{"heavy":[],"light":[77]}')
    assert (packed_report(wrong), len(check(wrong).faults)) == (None, 1)
    monkeypatch.delattr(faults, "examine")
    assert check(text).summary.endswith("correct: 9 weighings at worst, and that is optimal.")
