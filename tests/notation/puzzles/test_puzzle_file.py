"""What puzzle files mean, against scenarios listed the slow way."""
# ruff: noqa: RUF001

import random
from itertools import permutations, product

import pytest

from oddcoin import CustomPuzzle, InputError, Puzzle
from oddcoin._model.weighing import Weighing
from oddcoin._notation.puzzles.file import read_puzzle, read_puzzle_file
from oddcoin._tasks.gallery import gallery


def rows(puzzle):
    coins = range(1, puzzle.coins + 1)
    return sorted(tuple(map(scenario.offset, coins)) for scenario in puzzle.scenarios())


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("coins = 12", Puzzle(12)),
        ("version = 1\ntitle = 'Big'\ncoins = 1_000_000_000\nspare = 1", Puzzle(10**9, spare=1)),
        ("coins = '1,000,000'", Puzzle(10**6)),
        ("coins = 1000\nlight = 2", Puzzle(1000, 2, "light")),
        ("coins = 9\nheavy = 1\nlight = 1", Puzzle(9, 2, "opposite")),
        ("coins = 9\nweight = 'opposite'", Puzzle(9, 2, "opposite")),
        ("coins = 9\nfakes = '0-2'\nweight = 'SAME'", Puzzle(9, (0, 2), "same")),
        ("coins = 9\nfakes = [0, 2]\ngoal = 'one fake'", Puzzle(9, (0, 2), goal="one-fake")),
        ("coins = 9\nheavy = '0\u20131'", Puzzle(9, (0, 1), "heavy")),
        ("coins = 9\namounts = 'may differ'", Puzzle(9)),
        ("coins = 2000\nunrelated = false", Puzzle(2000)),
        (
            "Coins = 9\nPan-Limit = 2\nlies = 1\nfixed = true",
            Puzzle(9, 1, "either", "full", 0, 1, 2, True),
        ),
    ],
)
def test_what_options_can_say_is_a_plain_puzzle(text, puzzle):
    assert read_puzzle(text) == puzzle


def random_rule(draw, coins):
    """TOML lines that state a rule on the fakes, and a test of a row of offsets against it."""
    least = draw.randint(0, min(coins, 2))
    most = draw.randint(max(least, 1), min(coins, 3))
    light = draw.randint(0, 1)
    counted = f'fakes = "{least}-{most}"'
    return draw.choice(
        [
            (counted, lambda h, n: least <= h + n <= most),
            (f"{counted}\nweight = 'light'", lambda h, n: not h and least <= n <= most),
            (f"{counted}\nweight = 'same'", lambda h, n: not h * n and least <= h + n <= most),
            (f"{counted}\nlight = {light}", lambda h, n: n == light and least <= h + n <= most),
            (f"heavy = [{least}, {most}]", lambda h, n: not n and least <= h <= most),
            (f"heavy = '0-1'\nlight = {light}", lambda h, n: h <= 1 and n == light),
        ]
    )


def in_one_run(row, shape):
    marks = "".join("x" if offset else " " for offset in row)
    turns = range(len(row)) if shape == "ring" else [0]
    return any(len((marks[turn:] + marks[:turn]).split()) <= 1 for turn in turns)


@pytest.mark.parametrize("seed", range(150))
def test_counts_give_the_scenarios_that_a_filter_over_all_rows_gives(seed):
    draw = random.Random(seed)
    sizes = draw.choice([[6], [2, 4], [3, 3], [1, 2, 3], [4, 1]])
    text, overall = random_rule(draw, sum(sizes)) if seed % 2 else ("", None)
    parts = []
    for number, size in enumerate(sizes):
        lines, fits = random_rule(draw, size)
        if overall and draw.random() < 0.4:
            lines, fits = "", lambda h, n: True
        shape = draw.choice([None, "row", "ring"]) if size > 2 else None
        text += f"\n[groups.g{number}]\ncoins = {size}\n{lines}\n"
        text += f"neighbours = '{shape}'" if shape else ""
        every = product((-1, 0, 1), repeat=size)
        every = (row for row in every if not shape or in_one_run(row, shape))
        parts.append([row for row in every if fits(row.count(1), row.count(-1))])
    expected = (sum(part, ()) for part in product(*parts))
    expected = [row for row in expected if not overall or overall(row.count(1), row.count(-1))]
    try:
        assert rows(read_puzzle(text)) == sorted(expected)
    except InputError as error:
        pointless = "needs two fakes" in str(error) or "allows none" in str(error)
        assert pointless or (not expected and "no scenarios" in str(error))


def test_a_group_may_give_only_the_direction():
    puzzle = read_puzzle(
        "[groups]\na = {coins = 2, weight = 'heavy'}\nb = {coins = 1, weight = 'light'}"
    )
    assert rows(puzzle) == [(0, 0, -1), (0, 1, 0), (1, 0, 0)]


def test_a_ring_joins_its_ends():
    text = "coins = 4\nlight = 2\nneighbors = '{}'"
    row, ring = (set(rows(read_puzzle(text.format(shape)))) for shape in ("row", "ring"))
    assert ring - row == {(-1, 0, 0, -1)}


def test_known_weights_come_in_every_order():
    puzzle = read_puzzle("weights = [31, 31, 32, 33.0, 33]")
    assert rows(puzzle) == sorted(set(permutations([31, 31, 32, 33, 33])))
    assert puzzle.goal == "order"
    assert puzzle.objection(Weighing.of([1, 2], [3])) is None


def test_each_group_has_its_own_weights():
    puzzle = read_puzzle("[groups]\na.weights = [1, 2]\nb.weights = [5, 5, 6]")
    assert rows(puzzle) == sorted(
        a + b for a in [(1, 2), (2, 1)] for b in set(permutations([5, 5, 6]))
    )


def test_listed_scenarios():
    start = "coins = ['A', 'B', 5]\nscenarios = "
    assert rows(read_puzzle(start + "[{}, {heavy = 5}, {heavy = ['A'], light = 'B'}]")) == [
        (0, 0, 0),
        (0, 0, 1),
        (1, -1, 0),
    ]
    assert rows(read_puzzle(start + "[{offsets = {A = 2, 5 = -1}}]")) == [(2, 0, -1)]
    assert rows(read_puzzle(start + "[{weights = [1, 2, 4]}]")) == [(1, 2, 4)]
    uneven = read_puzzle(start + "[{heavy = 'A', light = 'B'}]\namounts = 'may differ'")
    assert rows(uneven) == [(1, -2, 0), (1, -1, 0), (2, -1, 0)]


@pytest.mark.parametrize(
    ("text", "nominal"),
    [
        ("nominal = [2.5, 5, 7.25]", (2.5, 5, 7.25)),
        ("nominal = [0.1, 0.2, 0.3]", (0.1, 0.2, 0.3)),
        ("nominal = [100.0, 200]", (100, 200)),
        ("[nominal]\npenny = 2.5\nnickel = 5", (2.5, 5)),
        ("coins = 2\nspare = 1\nnominal = [1, 2, 3]", (1, 2, 3)),
        ("[groups]\na = {coins = 1, spare = 1, nominal = 3}\nb.nominal = [1, 2]", (3, 1, 2, 3)),
    ],
)
def test_nominal_weights(text, nominal):
    assert read_puzzle(text).nominal == nominal


def test_decimal_weights_add_up_exactly_and_are_shown_as_written():
    coins = read_puzzle("nominal = [0.1, 0.2, 0.3, 2.5]")
    assert coins.objection(Weighing.of([1, 2], [3])) is None
    assert coins.objection(Weighing.of([1, 2], [4])).endswith("0.3 against 2.5")


def test_pans_match_by_nominal_weight_and_kind_by_kind():
    coins = gallery()["coins-1-2-3-5"].puzzle
    assert coins.objection(Weighing.of([1, 2], [3])) is None
    assert "nominal weight" in coins.objection(Weighing.of([1], [2]))
    medals = gallery()["medals"].puzzle
    assert medals.objection(Weighing.of([2, 5], [3, 6])) is None
    assert "silver" in medals.objection(Weighing.of([2], [5]))


def test_groups_may_share_a_kind_and_hold_spares():
    puzzle = read_puzzle(
        "[groups]\nold = {coins = 1, kind = 'tin'}\nnew = {coins = 1, kind = 'tin'}\n"
        "pile1 = {coins = 2, spare = 1, kind = 'lead'}"
    )
    assert puzzle.names == ("old", "new", "pile1_1", "pile1_2", "pile1_spare")
    assert puzzle.kinds == ("tin", "tin", "lead", "lead", "lead")


def test_spares_do_not_take_a_listed_name():
    assert read_puzzle("coins = [1, 2, 3, 5]\nspare = 1").names == ("1", "2", "3", "5", "spare")
    assert read_puzzle("coins = 3\nspare = 1\nheavy = 2\nlight = 1").names == ("1", "2", "3", "4")


def test_a_group_may_be_named_like_a_key():
    assert read_puzzle("[groups]\nheavy = {coins = 2}").names == ("heavy1", "heavy2")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_script_however_it_was_saved(encoding, end):
    text = 'title = "Монеты"\nstory = """\nа\nб"""\n[groups]\n"金" = 2\nx = ["ذهب", "<b>", "🪙"]\n'
    title, story, puzzle = read_puzzle_file(text.replace("\n", end).encode(encoding))
    assert (title, story) == ("Монеты", "а б")
    assert isinstance(puzzle, CustomPuzzle)
    assert puzzle.names == ("金1", "金2", "ذهب", "<b>", "🪙")


def test_a_file_pasted_from_a_web_page():
    assert read_puzzle("```toml\ncoins\u00a0=\u00a09\n\u00a0 light = 1\n```") == Puzzle(
        9, weight="light"
    )
