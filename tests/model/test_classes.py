"""A puzzle file keeps its classes, and means by them just what its scenarios say."""

import json
import random
import re

import pytest
from solvers import tiny
from sweeps import so_many

import oddcoin
from oddcoin import CustomPuzzle, Game, Guide, InputError, check, deduce, read_puzzle, resume, solve
from oddcoin._checker.scenario_arrays import list_cases
from oddcoin._model.puzzles.classes import Classes
from oddcoin._model.weighing import Pan
from oddcoin._notation.grammar.coins.naming import strict_naming
from oddcoin._notation.puzzles.stored import puzzle_from_dict
from oddcoin._notation.text.sentence import pan_words, puzzle_sentence


def piles(a, b, top=""):
    return read_puzzle(
        f"{top}\n[groups]\nA = {{ coins = {a}, heavy = 1 }}\nB = {{ coins = {b}, heavy = 1 }}"
    )


def test_two_piles_of_700_are_never_listed(monkeypatch):
    monkeypatch.delattr(Classes, "scenarios")
    solution = solve(piles(700, 700))
    assert (solution.status, solution.weighings) == ("optimal", 12)
    answer = solution.run(lambda *pans: oddcoin.Scenario.of([5, 1399]).outcome(pans))
    assert answer.heavy == (5, 1399)


def test_groups_past_the_limit_of_the_searches_get_a_rule():
    solution = solve(piles(10**6, 10**6))
    assert (solution.status, solution.weighings) == ("optimal", 26)
    answer = solution.run(lambda *pans: oddcoin.Scenario.of([5, 1_999_999]).outcome(pans))
    assert answer.heavy == (5, 1_999_999)


def test_groups_that_nothing_tells_apart_are_one_class():
    solution = solve(read_puzzle("fixed = true\n[groups]\nA = 1500\nB = 1500"))
    assert (solution.status, solution.weighings, solution.method) == ("optimal", 8, "construction")


@pytest.mark.parametrize("name", ["v", "L", "x", "step", "gold bar", "\u91d1"])
def test_any_name_of_a_group_reads_back(name):
    puzzle = read_puzzle(f'light = 1\n[groups]\n"{name}" = 40\nR = 40')
    assert check(solve(puzzle).render()).optimal


def test_one_fake_among_groups_of_any_size():
    text = f"fakes = 1\nspare = 1\n[groups]\ngold = {{ coins = {10**17}, weight = 'light' }}\n"
    puzzle = read_puzzle(text + f"lead = {{ coins = {10**17}, weight = 'heavy' }}")
    solution, guide = solve(puzzle), Guide(puzzle).record("l").record("b")
    assert (solution.status, solution.weighings, solution.method) == ("optimal", 37, "construction")
    assert re.search(r"weigh gold1-gold\d+ lead1-lead\d+ v ", str(solution))
    assert resume(guide.to_log()) == guide
    assert deduce(guide.to_log()).needed == 35
    game = Game(puzzle, seed=3).weigh("gold1-gold5000 v lead7-lead5006")
    assert resume(game.to_log()).fake == game.fake


@pytest.mark.parametrize("form", ["text", "json", "csv", "table"])
def test_what_is_written_reads_back(form):
    # A row of a table has a mark for each coin, and a thousand such rows are slow to read.
    puzzle = piles(so_many(101, 1001) if form == "table" else 1001, 1)
    checked = check(solve(puzzle).render(form))
    assert (checked.verdict, checked.puzzle) == ("correct", puzzle)


def test_marks_and_hints_keep_one_fake_in_each_group():
    game = Game(piles(3, 4), history=[(([1], [2]), "l")])
    assert (list(game.marks["heavy"]), list(game.marks["genuine"])) == ([1, 4, 5, 6, 7], [2, 3])
    assert game.knowledge.count == 4
    with pytest.raises(InputError, match="do not allow"):
        game.answer("A1 and A2 are heavy")
    while game.knowledge.answer is None:
        game = game.weigh(game.hint().weighing)
    assert game.answer(game.hint().answer).proved


def test_classes_are_the_puzzle_that_lists_them():
    draw = random.Random(0)
    for puzzle in (tiny.with_groups(draw) for _ in range(so_many(80, 150))):
        fields = json.loads(json.dumps(puzzle.to_dict()))
        released = puzzle_from_dict(
            {k: v for k, v in fields.items() if k not in ("classes", "setting")}
        )
        assert (
            released == puzzle == puzzle_from_dict(fields) == puzzle_from_dict(puzzle.to_dict(True))
        )
        assert Game(released, 3, seed=7).fake == Game(puzzle, 3, seed=7).fake
        rows = [
            sorted((abs(c), c // abs(c)) for c in row[1:] if c)
            for row in list_cases(puzzle).tolist()
        ]
        assert sorted(rows) == sorted(map(list, released.scenarios()))
        assert isinstance(puzzle, CustomPuzzle)


@pytest.mark.parametrize(
    "change",
    [
        {"classes": {"sizes": [3, 3], "patterns": [[[0, 1], [1, -1]]]}},
        {"classes": {"sizes": [3, 4], "patterns": [[[0, 1], [1, 1]]]}},
        {"classes": {"sizes": [3, 3], "patterns": [[[0, 1], [2, 1]]]}},
        {"classes": {"sizes": [3, 3], "patterns": [[[0, 1]] * 4]}},
        {"classes": {"sizes": [3, 3], "patterns": []}},
        {"classes": []},
        {"names": [["A", 1, 7]]},
        {"names": [["A", 1, 3], ["A", 3, 5]]},
    ],
)
def test_stored_classes_are_not_trusted(change):
    with pytest.raises(InputError):
        puzzle_from_dict(piles(3, 3).to_dict() | change)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "[groups]\nA = { coins = 3, heavy = 1 }\nB = { coins = 4, light = '0-2' }",
            "The groups are A (3) and B (4). In A, one is fake, heavier than the rest. "
            "In B, at most 2 are fake, lighter than the rest.",
        ),
        (
            "coins = 9\nheavy = '1-2'\nlight = 1",
            "2 or 3 are fake, of which 1 or 2 are heavy and 1 is light.",
        ),
        ("coins = 6\nlight = 2\nneighbours = 'ring'", "they are neighbours in a ring"),
        ("weights = [1, 1, 2]", "The weights are 1, 1 and 2, in unknown order."),
        (
            "coins = ['A', 'B']\nscenarios = [{}, { light = 'B' }]",
            'is "there is no fake" or "B is light".',
        ),
    ],
)
def test_a_file_is_restated(text, words):
    assert words in puzzle_sentence(read_puzzle(text))


def test_runs_of_names_are_written_as_they_are_read():
    puzzle = read_puzzle("[groups]\nA = 5000\nB = 12\nx = ['B13', 'B15', 'C1']")
    pan = Pan(range(3, 5016))
    assert pan_words(pan, puzzle.name) == "A3-A5000 B1-B13 B15 C1"
    assert strict_naming(puzzle).coins((("A3", "A5000"), ("B1", "B13"), "B15", "C1")) == pan
    with pytest.raises(InputError, match="reads like"):
        read_puzzle("[groups]\nA = 5000\nx = ['A5002']")
