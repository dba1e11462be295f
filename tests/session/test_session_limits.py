"""Each limit in docs/playing.md, at its edge and just past it."""

import json
import subprocess
import sys

import pytest

from oddcoin import Game, Puzzle, demo, demo_all
from oddcoin._model.result import Result, Status
from oddcoin._session.coaching import advice, plans


def capped(line):
    """Run a command with 1 GB of memory and a minute."""

    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))

    command = [sys.executable, "-m", "oddcoin", *line.split()]
    return subprocess.run(
        command, input="", capture_output=True, text=True, timeout=60, preexec_fn=cap, check=False
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("demo 10001 --all", "10,000"),
        ("guide 2000001 --fixed", "2,000,000"),
        (f"numbers {10**18 + 1}", "at most"),
        (f"numbers 12 {10**9 + 1}", "at most"),
    ],
)
def test_past_a_limit_is_refused(line, cause):
    result = capped(line)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr


def test_the_edges_themselves_are_taken():
    assert capped(f"numbers {10**18} {10**9}").returncode == 0
    assert next(iter(demo_all(10_000))).answer


def test_letters_end_after_26_coins():
    assert (demo(26).name(26), demo(27).name(26)) == ("Z", "26")


def test_numbers_lists_up_to_200_coins():
    for coins in (200, 201):
        one_on_each_pan = f" {coins * (coins - 1)}, "
        assert (one_on_each_pan in capped(f"numbers {coins} 6").stdout) == (coins == 200)


def test_numbers_are_exact_below_10_to_the_300():
    # 3^628 is the last power of three below it.
    exact, rounded = (capped(f"numbers {coins} 7 --format json").stdout for coins in (628, 629))
    assert 3**628 in json.loads(exact).values()
    assert "1.286e+300" in json.loads(rounded).values()


def test_the_seconds_that_each_search_gets(monkeypatch):
    asked = []

    def give_up(knowledge, settings):
        asked.append((round(settings.time_limit, 2), settings.first_limit))
        return Result(knowledge.puzzle, Status.UNDECIDED, 1, "")

    assert [advice.patience(Puzzle(coins), None) for coins in (120, 121)] == [0.12, 2]
    monkeypatch.setattr(advice, "find", give_up)
    for limit, expected in ((None, [(2, 0), (10, 60)]), (0.5, [(0.5, 0), (0.5, 0.5)])):
        asked.clear()
        assert not Game(Puzzle(29, fakes=3), 12, time_limit=limit).hint().sure
        assert asked == expected


@pytest.mark.parametrize(("coins", "tried"), [(3000, True), (3001, False)])
def test_a_players_plan_is_completed_for_up_to_3000_scenarios(coins, tried, monkeypatch):
    calls = []
    monkeypatch.setattr(plans, "_completions", lambda *arguments: calls.append(arguments) or ())
    hint = Game(Puzzle(coins, weight="light", fixed=True), 12).weigh("1 v 3").hint()
    assert (bool(calls), hint.sure) == (tried, False)
