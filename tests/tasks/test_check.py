"""Verdicts, counterexamples and budgets."""

import json
import random
from itertools import product
from pathlib import Path

import pytest
from click.testing import CliRunner

from oddcoin import InputError, Puzzle, Scenario, check, load_puzzle, solve
from oddcoin._cli.main import main
from oddcoin._model.knowledge import Knowledge

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
TREE = (SAMPLES / "tree-paths.txt").read_text()


def run(*args, text=None):
    return CliRunner().invoke(main, ["check", *map(str, args)], input=text)


@pytest.mark.parametrize(
    ("name", "code", "verdict", "words"),
    [
        ("plan-words.txt", 0, "correct", "12 coins"),
        ("plan-halves.txt", 1, "wrong", "'1 is heavy' and '8 is light' give the same outcomes"),
        ("tree-paths.txt", 0, "correct", "3 weighings at worst, and that is optimal"),
        ("tree-unfinished.txt", 1, "incomplete", "nothing is given after 'r'"),
        ("tree-table.txt", 1, "wrong", "Line 8: after 'lr' it says that 2 is heavy"),
    ],
)
def test_samples(name, code, verdict, words):
    result = run(SAMPLES / name)
    assert (result.exit_code, words in result.stdout) == (code, True)
    piped = run("-", "--format", "json", text=(SAMPLES / name).read_bytes())
    assert json.loads(piped.stdout)["verdict"] == verdict


def test_every_pair_that_looks_alike_is_listed():
    assert [fault.kind for fault in check(SAMPLES / "plan-halves.txt").faults] == ["alike"] * 12


def test_a_counterexample_uses_the_writers_names():
    (fault, *_) = check("red v blue\nred v green\n", coins=4).faults
    assert fault.message == "Line 2: '#4 is heavy' and '#4 is light' give the same outcomes, bb."
    assert "'L is heavy' and 'L is light'" not in str(check("MADO LIKE\nMETO FIND"))
    assert "'M is heavy'" in str(check("MADO LIKE\nMETO FIND"))


@pytest.mark.parametrize(
    ("weighing", "cause"),
    [
        ("7 v 8 9", "uneven"),
        ("7 8 v 8 9", "coin 8 is on both pans"),
        ("7 7 v 8 9", "coin 7 is twice on the left pan"),
        ("7 7 v 8", "twice"),
    ],
)
def test_an_illegal_weighing_is_wrong_even_where_it_is_never_reached(weighing, cause):
    for text, line in ((TREE.replace("7 v 8", weighing), 8), (f"{TREE}\nbbb: {weighing}", 12)):
        result = check(text.replace("\n\n", "\n"))
        assert (result.verdict, result.faults[0].line) == ("wrong", line)
        assert cause in result.faults[0].message


def test_a_bad_last_weighing_is_wrong_and_a_missing_one_is_a_gap():
    assert check(TREE.replace("ll: 1 v 2", "ll: 1 v 3")).verdict == "wrong"
    assert check(TREE.replace("ll: 1 v 2\n", "")).verdict == "incomplete"
    assert check(TREE.replace("l:  1 2 5 v 3 4 6\n", "")).verdict == "incomplete"
    assert check("start: 1-4 v 5-8", coins=12).verdict == "incomplete"


def test_a_mirror_exchanges_heavy_and_light():
    assert check(TREE + "\nlll: 1 heavy\nllb: 6-").verdict == "correct"
    paths = [fault.path for fault in check(TREE + "\nlll: 1 light").faults]
    assert paths == ["lll", "rrr"]


def test_an_outcome_called_impossible_must_be():
    assert check(TREE + "\nbbb: impossible").verdict == "correct"
    assert check(TREE + "\nbbl: impossible").verdict == "wrong"


def test_what_an_answer_says_beside_the_goal_must_be_true():
    assert check(TREE + "\nbbl: 12 heavy", goal="which").verdict == "correct"
    assert check(TREE + "\nbbl: 12 light", goal="which").verdict == "wrong"
    assert check(TREE + "\nbbl: 12 is fake").verdict == "correct"
    assert check(TREE + "\nbbl: 11 is fake").verdict == "wrong"
    assert check(TREE + "\nbbb: 13 is fake").verdict == "wrong"
    assert check(TREE + "\nbbb: 13 is fake", goal="which").verdict == "correct"


def test_a_slow_strategy_is_correct_but_not_optimal():
    slow = "\n".join(f"1 v {coin}" for coin in range(2, 13))
    result = check(slow)
    assert (result.verdict, result.weighings, result.optimal) == ("correct", 11, False)
    assert "3 would do" in result.summary


def test_optimal_past_the_counting_bound():
    result = check(solve(Puzzle(13)).to_json())
    assert (result.weighings, result.optimal) == (4, True)


def test_a_budget_finds_the_first_weighing_that_lost():
    result = check(SAMPLES / "plan-halves.txt", weighings=3)
    assert (result.lost.line, result.lost.path) == (1, "")
    assert [part.count for part in Knowledge.of(Puzzle(12)).split(result.lost.better).values()] == [
        8
    ] * 3
    late = check(TREE.replace("9 10 11 v 1 2 3", "9 10 v 11 12"), weighings=3)
    assert (late.verdict, late.lost.line, late.lost.path) == ("wrong", 3, "b")


def test_a_budget_tells_a_gap_from_a_dead_end():
    assert check(SAMPLES / "tree-unfinished.txt", weighings=3).verdict == "incomplete"
    assert check("start: 1-6 v 7-12", weighings=3).verdict == "wrong"
    assert check("start: 1-6 v 7-12", weighings=4).verdict == "incomplete"


def test_going_over_the_budget_is_wrong():
    result = check(TREE + "\nbbl: 1 v 2", weighings=3)
    assert (result.verdict, result.faults[0].kind) == ("wrong", "too-long")
    assert "No strategy" in check(TREE, weighings=2).lost.message


def test_a_tree_is_no_plan():
    assert check(TREE, fixed=True).faults[0].kind == "not-fixed"
    assert check(SAMPLES / "plan-words.txt", fixed=True).optimal


@pytest.mark.parametrize("spare", ["5", "0", "G", "X", "spare"])
def test_the_spare_coin_under_any_name(spare):
    text = f"start: 1 2 v 3 {spare}\nb: 4 v {spare}\nl: 1 v 2\nr: sym"
    result = check(text, spare=1)
    assert (result.verdict, result.puzzle) == ("correct", Puzzle(4, spare=1))


def test_a_puzzle_file_gives_the_names(tmp_path):
    medals = load_puzzle("medals")
    text = "".join(line for line in str(solve(medals)).splitlines(True) if ": " in line[:40])
    body = text[text.index("start") :]
    assert run("-", "--puzzle", "medals", text=body.upper()).exit_code == 0
    result = run("-", "--puzzle", "medals", text=f"{medals.names[0]} v {medals.names[-1]}")
    assert (result.exit_code, "uneven" in result.stdout) == (1, True)
    assert "no coin 'tin'" in run("-", "--puzzle", "medals", text="tin v gold").stderr


def naive_verdict(plan, puzzle):
    """Whether every sequence of outcomes, lies included, leaves one answer that always fits."""
    truth = {
        s: [sum(o * ((c in a) - (c in b)) for c, o in s) for a, b in plan]
        for s in puzzle.scenarios()
    }
    for shown in product((1, 0, -1), repeat=len(plan)):
        fits = [
            set(puzzle.answers(scenario))
            for scenario, tilts in truth.items()
            if sum((t > 0) - (t < 0) != o for t, o in zip(tilts, shown, strict=True)) <= puzzle.lies
        ]
        if fits and not set.intersection(*fits):
            return "wrong"
    return "correct"


def test_random_plans_agree_with_a_naive_check():
    draw, seen = random.Random(4), set()
    for _ in range(200):
        puzzle = Puzzle(
            4,
            fakes=draw.choice([1, 1, (0, 1), 2]),
            weight=draw.choice(["light", "either"]),
            goal=draw.choice(["full", "which", "one-genuine", "one-fake"]),
            lies=draw.choice([0, 0, 1]),
        )
        plan = []
        for _ in range(draw.randint(1, 5)):
            coins = draw.sample(range(1, 5), 2 * draw.randint(1, 2))
            plan.append((coins[::2], coins[1::2]))
        result = check("\n".join(f"{a} v {b}" for a, b in plan), puzzle, time_limit=1e-9)
        assert result.verdict == naive_verdict(plan, puzzle)
        seen.add(result.verdict)
    assert seen == {"correct", "wrong"}


def damaged(change, **options):
    data = json.loads(solve(Puzzle(12, **options)).to_json())
    change(data)
    text = json.dumps(data, indent=1)
    return check(text), text.splitlines()


def test_damaged_json():
    result, lines = damaged(lambda d: d["strategy"]["b"]["left"].append(1))
    assert (result.verdict, lines[result.faults[0].line - 1]) == ("wrong", '  "b": {')
    assert damaged(lambda d: d["strategy"]["l"].update(b=None))[0].verdict == "incomplete"
    assert damaged(lambda d: d["strategy"].update(l=d["strategy"]["r"]))[0].verdict == "wrong"
    assert damaged(lambda d: d["strategy"].update(left=[0, 2, 3, 4]))[0].verdict == "wrong"
    assert damaged(lambda d: d.update(weighings=2))[0].weighings == 3
    result, lines = damaged(lambda d: d["plan"][1]["left"].pop(), fixed=True)
    assert lines[result.faults[0].line - 2] == "  },"
    assert damaged(lambda d: d["decoding"].popitem(), fixed=True)[0].verdict == "incomplete"
    assert damaged(lambda d: d.pop("decoding"), fixed=True)[0].verdict == "correct"
    with pytest.raises(InputError, match="unknown field `lft`"):
        damaged(lambda d: d["strategy"].update(lft=[1]))


def test_options_override_the_puzzle_in_a_file():
    result = check(solve(Puzzle(12)).to_json(), lies=1)
    assert result.verdict == "wrong"
    assert isinstance(result.faults[0].scenarios[0], Scenario)


def test_a_few_lines_about_very_many_coins():
    third = 10**17
    text = f"start: 1-{third} v {third + 1}-{2 * third}"
    assert check(text, coins=3 * third).verdict == "incomplete"


@pytest.mark.parametrize("between", [" vs ", " "])
def test_runs_of_letters_may_spell_words_in_small_letters_too(between):
    lines = "mado like\nmeto find\nfake coin".replace(" ", between)
    assert (check(lines).verdict, check(lines).weighings) == ("correct", 3)


def test_a_first_weighing_in_other_letters_is_no_title():
    assert not any("title" in note for note in check("mado like\nMETO FIND\nFAKE COIN").notes)


def test_a_coin_named_only_by_a_bare_answer_is_counted():
    assert check("1 v 2\n  =: 3\n  <: 1\n  >: 2", weight="light").verdict == "correct"
