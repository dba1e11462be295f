"""What a log shows."""

import json
import random
from pathlib import Path

import pytest
from click.testing import CliRunner
from sweeps import so_many

from oddcoin import CustomPuzzle, Game, Guide, Puzzle, deduce, load_puzzle, resume
from oddcoin._cli.main import main
from oddcoin._model.weighing import Weighing

DATA = Path(__file__).parents[1] / "data"


def run(name, *args):
    return CliRunner().invoke(main, ["deduce", str(DATA / "samples" / name), *args])


@pytest.mark.parametrize(
    ("name", "coins", "code", "words"),
    [
        ("log-judge.txt", "12", 0, ["settled: G is light"]),
        ("log-open.txt", "12", 0, ["1 is heavy", "2 is heavy", "6 is light", "1 more weighing"]),
        ("log-contradiction.txt", "6", 1, ["lines 1 and 2 cannot both hold"]),
    ],
)
def test_samples(name, coins, code, words):
    result = run(name, "--coins", coins)
    assert result.exit_code == code
    assert all(word in result.stdout for word in words)


def test_json():
    settled = json.loads(run("log-judge.txt", "--coins", "12", "--format", "json").stdout)
    assert (settled["answer"], settled["next"]) == ({"heavy": [], "light": [7]}, None)
    opened = json.loads(run("log-open.txt", "--coins", "12", "--format", "json").stdout)
    assert (opened["verdict"], opened["answer"], opened["needed"]) == ("open", None, 1)
    weighing = Weighing.of(**opened["next"])
    scenarios = deduce(DATA / "samples" / "log-open.txt", coins=12).scenarios
    assert {scenario.outcome(weighing) for scenario in scenarios} == set("lbr")


def fitting(puzzle, readings):
    return [
        scenario
        for scenario in puzzle.scenarios()
        if sum(scenario.outcome(weighing) != shown for weighing, shown in readings) <= puzzle.lies
    ]


def test_random_logs_agree_with_listing_every_scenario():
    draw, seen = random.Random(1), set()
    for _ in range(so_many(150, 300)):
        puzzle = Puzzle(6, fakes=draw.choice([1, (0, 1), 2]), lies=draw.randint(0, 1))
        log = {}
        for line in range(1, draw.randint(2, 8)):
            coins = draw.sample(range(1, 7), 2 * draw.randint(1, 3))
            log[line] = Weighing.of(coins[::2], coins[1::2]), draw.choice("lbr")
        signs = {"l": ">", "b": "=", "r": "<"}
        text = "\n".join(f"{list(a)} {signs[o]} {list(b)}" for (a, b), o in log.values())
        result, fits = deduce(text, puzzle, time_limit=1e-9), fitting(puzzle, log.values())
        assert result.verdict == {0: "contradictory", 1: "settled"}.get(len(fits), "open")
        assert set(result.scenarios) == set(fits)
        if fits:
            wrong = [n for n, (w, o) in log.items() if all(s.outcome(w) != o for s in fits)]
            assert [lie.line for lie in result.lies] == wrong
        else:
            assert not fitting(puzzle, [log[line] for line in result.conflict])
            for spared in result.conflict:
                assert fitting(puzzle, [log[line] for line in result.conflict if line != spared])
        seen.add((result.verdict, bool(result.lies)))
    assert len(seen) == 5


def test_the_wrong_reading_is_named():
    result = deduce("1 > 2\n1 < 2\n1 > 2\n", coins=3, weight="heavy", lies=1)
    assert "line 2 was wrong; it should have been 'left heavier'" in str(result)
    assert "not known which" in str(deduce("1 > 2\n1 < 2", coins=3, weight="heavy", lies=1))


@pytest.mark.parametrize("coins", [10**6, 10**18])
def test_very_many_coins(coins):
    third = coins // 3
    result = deduce(f"1-{third} > {third + 1}-{2 * third}", coins=coins)
    assert (result.count, result.needed) == (2 * third, {10**6: 13, 10**18: 38}[coins])
    assert len(str(result)) < 1000
    assert ("left" in result.to_dict()["next"]) == (coins == 10**6)


def test_coins_that_the_log_never_names():
    assert "Maybe heavy: I J K L" not in str(deduce("ABCD EFGH even", coins=12))
    assert "L is light" in str(deduce("ABCD EFGH even", coins=12))


def test_a_position_that_nothing_settles():
    result = deduce("1 > 2", coins=2)
    assert (result.verdict, result.next, result.lower_bound) == ("open", None, None)


def test_a_puzzles_own_names():
    pairs = load_puzzle("coloured-pairs")
    first, second = pairs.names[:2]
    assert deduce(f"{first} > {second}", pairs).count == 4


@pytest.mark.parametrize(
    "path", sorted((DATA / "formats").glob("*.log")), ids=lambda path: path.name
)
def test_saved_sessions_need_no_options(path):
    result = deduce(path)
    assert result.verdict != "contradictory"
    assert not result.notes
    assert deduce(path.read_text().splitlines()[0]).count == result.puzzle.scenario_count


AWKWARD = CustomPuzzle(["a b", "v", '"x"', "\u91d1", "# 1"], [{c: -1} for c in range(1, 6)])


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(5, lies=1),
        Puzzle(12, fixed=True),
        Puzzle(6, fakes=(0, 2), weight="light", spare=1, goal="count"),
        AWKWARD,
        AWKWARD.replace(goal=lambda scenario: f"is {scenario.fakes[0] % 2}", lies=1),
        *map(load_puzzle, ["medals", "coins-1-2-3-5", "name-one-weight"]),
    ],
    ids=repr,
)
def test_whatever_a_session_saves_is_deduced_alike(puzzle):
    guide = Guide(puzzle)
    game = Game(puzzle, guide.weighings, seed=3)
    while guide.weighing:
        game = game.weigh(guide.weighing)
        guide = guide.record(game.fake.outcome(guide.weighing))
        for session in (guide, game):
            found = deduce(session.to_log(), time_limit=1e-9)
            assert (found.readings, found.count) == (session.history, session.knowledge.count)
    assert deduce(guide.to_log()).answer == guide.answer


@pytest.mark.parametrize(
    "change",
    [str.upper, lambda text: text.replace(" ", "\u00a0"), lambda text: f"```\n{text}```"],
)
def test_an_edited_log_keeps_its_puzzle(change):
    guide = Guide(Puzzle(20, weight="light")).record("l")
    assert deduce(change(guide.to_log())).puzzle == guide.puzzle
    assert resume(change(guide.to_log())) == guide


def test_a_line_that_ends_in_an_outcome_is_no_title():
    with pytest.raises(ValueError, match="Line 1"):
        deduce("The first four balanced\n9 10 < 11 1", coins=12)
    assert deduce("Notes from our balance\n1-4 = 5-8", coins=12).count == 8


def test_a_stray_letter_gets_a_note():
    assert "also has Z" in str(deduce("ABCD EFGH even\nIJ KZ up", coins=12))
    assert deduce("ABCD EFGH even\nIJ KL up", coins=12).notes == ()


def test_a_contradiction_that_more_coins_would_mend_says_so():
    assert "never weighed" in str(deduce("1-4 = 5-8"))
    assert "never weighed" not in str(deduce("1-4 = 5-8", coins=8))
    assert "never weighed" not in str(deduce("1 > 2\n1 < 2"))
