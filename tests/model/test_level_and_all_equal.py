"""The scale `level` and the goal `all-equal`, in every task."""

import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from outside import replay

import oddcoin
from oddcoin import (
    Game,
    Guide,
    InputError,
    Puzzle,
    check,
    deduce,
    read_puzzle,
    resume,
    solve,
    table,
)
from oddcoin._cli.main import main
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.result import Settings
from oddcoin._solvers.bounds.counting import Bound
from oddcoin._solvers.local.engines import LocalSearch
from oddcoin._solvers.standing import Standing

with (Path(__file__).parents[1] / "data" / "small-scales.csv").open() as file:
    LEVEL = [
        row
        for row in csv.reader(file)
        if "--scale level" in row[0] and "--uses" not in row[0] and "--stack" not in row[0]
    ]
FOUR = Puzzle(4, weight="light", scale="level")
EQUAL = Puzzle(4, (0, 4), "heavy", "all-equal")


def run(line, typed=None):
    return CliRunner().invoke(main, line.split(), input=typed)


@pytest.mark.parametrize(("arguments", "fewest"), LEVEL)
def test_the_table_made_elsewhere(arguments, fewest):
    found = json.loads(run(f"solve {arguments} --format json").stdout)
    assert (
        found["lower_bound"] == found["weighings"] == (None if fewest == "never" else int(fewest))
    )


def test_published_values():
    """Halving finds one of 2^w coins, and ten coins of two weights are compared in three."""
    assert [row.coins for row in table(5, weight="light", scale="level").rows][1:] == [4, 8, 16, 32]
    assert solve(Puzzle(2**59 + 1, goal="which", scale="level")).lower_bound == 60
    assert replay(solve(Puzzle(10, (0, 10), "heavy", "all-equal")))[0] == 3
    assert solve(Puzzle(10**9, scale="level")).lower_bound is None


@pytest.mark.parametrize("form", ["text", "table", "json", "csv", "svg", "html", "dot", "mermaid"])
@pytest.mark.parametrize("fixed", [False, True])
@pytest.mark.parametrize(
    "puzzle",
    [FOUR.replace(coins=6, lies=1), EQUAL, EQUAL.replace(scale="level", spare=1)],
    ids=repr,
)
def test_every_format_reads_back(puzzle, fixed, form):
    puzzle = puzzle.replace(fixed=fixed, lies=0 if fixed else puzzle.lies)
    solution = solve(puzzle, 6 if puzzle.lies else None)
    checked = check(solution.render(form), time_limit=0.01)
    assert (checked.verdict, checked.weighings, checked.puzzle) == (
        "correct",
        replay(solution)[0],
        puzzle,
    )


def test_large_trees_are_written_in_bulk():
    solution = solve(Puzzle(1100, weight="light", scale="level"))
    assert replay(solution)[0] == 11


def test_the_local_search_knows_when_all_are_fake():
    """A subtree sees only some of the coins, and the spare ones too."""
    puzzle = Puzzle(7, (0, 7), "heavy", "all-equal", spare=2)
    standing = Standing(Knowledge.of(puzzle), Settings(), Bound(0, ""))
    standing.take(engine := LocalSearch(standing), engine.within(7, 0))
    assert replay(oddcoin.Solution(**vars(standing.result())))[0] <= 7


OUTLINE = """Weigh 1 v 2.
If they {level}, weigh 1 v 3.
  If they {level}, 4 is light.
  If {tilt}, 3 is light.
If {tilt}, weigh 1 v 3.
  If they {level}, 2 is light.
  Otherwise, {last} is light.
"""


@pytest.mark.parametrize("tilt", ["tilted", "unbalanced", "they don't balance", "it tips", "t"])
def test_a_strategy_as_people_write_it(tilt):
    assert check(OUTLINE.format(level="balance", tilt=tilt, last=1), FOUR).optimal
    wrong = check(OUTLINE.format(level="are equal", tilt=tilt, last=2), FOUR)
    assert [(fault.line, fault.path) for fault in wrong.faults] == [(7, "tt")]


@pytest.mark.parametrize(
    "text",
    [
        OUTLINE.format(level="balance", tilt="the left is heavier", last=1),
        "start: 1 v 2\nl: 2 light\nr: 1 light\nb: 3 v 4",
        "start: 1 v 2\nb: 1 v 3\nt: mirror",
        solve(FOUR.replace(scale="balance")).to_json(),
        solve(FOUR.replace(scale="balance")).render(),
    ],
)
def test_a_strategy_that_needs_the_side_is_refused(text):
    with pytest.raises(InputError, match=r"never shows|no outcome|no opposite"):
        check(text, FOUR)


@pytest.mark.parametrize(
    "log",
    [
        "1 != 2\n1 = 3",
        "1 \u2260 2\n3 = 1",
        "1 v 2: tilted\n1 v 3: balanced",
        "1 v 2 t\n1 v 3 b",
        "1 <> 2\n1 == 3",
        "1 =/= 2\n1 = 3",
        "1 v 2 different\n1 v 3 even",
        "1 does not balance 2\n1 balances 3",
    ],
)
def test_a_log(log):
    assert deduce(log, FOUR).answer.light == (2,)


@pytest.mark.parametrize(
    ("log", "puzzle"),
    [
        ("1 > 2", FOUR),
        ("1 v 2: right heavier", FOUR),
        ("1 != 2", EQUAL),
        ("1 is not equal to 2", EQUAL),
    ],
)
def test_a_log_of_another_scale_is_refused(log, puzzle):
    with pytest.raises(InputError):
        deduce(log, puzzle)


def test_sessions_and_their_transcripts():
    guide = Guide(FOUR).record("tilted")
    assert resume(guide.to_log()) == guide
    with pytest.raises(InputError, match="never shows 'left heavier'"):
        guide.record("l")
    for line, typed in (("guide", "t\nb\n"), ("play", "1 v 2\n1 v 3\n")):
        shown = run(f"{line} 4 --weight light --scale level{' --seed 1' * (line == 'play')}", typed)
        assert "heavier" not in shown.stdout
        assert (deduce(shown.stdout).verdict, deduce(shown.stdout).puzzle) == ("settled", FOUR)


@pytest.mark.parametrize("seed", range(6))
def test_hints_win_against_a_lying_level(seed):
    game = Game(FOUR.replace(lies=1), seed=seed or None)
    while (hint := game.hint()).answer is None:
        game = game.weigh(hint.weighing)
    assert game.answer(hint.answer).proved


@pytest.mark.parametrize(
    ("text", "equal"),
    [
        *(
            (text, True)
            for text in (
                "yes",
                "Yes, all equal",
                "same",
                "all equal",
                "They all weigh the same.",
                "no fake",
            )
        ),
        *(
            (text, False)
            for text in (
                "no",
                "No, they differ",
                "the weights are different",
                "not all equal",
                "they are not all the same",
                "they differ",
            )
        ),
    ],
)
def test_answers_in_words(text, equal):
    verdict = Game(EQUAL, history=[(([1], [2]), "l")]).answer(text)
    assert (verdict.answer.equal, verdict.proved) == (equal, not equal)
    assert verdict.answer.to_dict() == {"equal": equal}


@pytest.mark.parametrize(
    "wrong",
    ["the weights are different", "No, they differ", "answer no.", "one is off", "yes, unequal"],
)
def test_a_wrong_end_is_never_passed_over(wrong):
    text = f"weigh 1 v 2\nif they do not balance: not all equal\nif they balance: {wrong}"
    assert run("check - --coins 2 --fakes 0-1 --goal all-equal", text).exit_code in (1, 2)


def test_a_log_that_draws_its_own_answer():
    assert deduce("1 = 2\n1 2 = 3 4\nThey all weigh the same.", EQUAL).notes == ()
    assert "do not prove" in deduce("1 = 2\nAnswer: all are equal", EQUAL).notes[0]


def test_in_a_puzzle_file():
    text = "scale = 'level'\ngoal = 'all-equal'\n"
    assert read_puzzle(text + "coins = 4\nheavy = '0-4'") == EQUAL.replace(scale="level")
    assert solve(read_puzzle(text + "coins = ['A', 'B', 'C', 'D']\nheavy = '0-4'")).weighings == 2
    with pytest.raises(InputError, match="no meaning"):
        read_puzzle(text + "nominal = [1, 2, 3]")
