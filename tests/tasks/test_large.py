"""Large input gets its verdict, or a refusal at once."""

import random
import subprocess
import sys
from functools import cache
from itertools import islice

import pytest
from sweeps import WHOLE, so_many

from oddcoin import Puzzle, TooLargeError, check, deduce, solve
from oddcoin._model.patterns import refinement_count, refinements
from oddcoin._notation.puzzles.given import Given
from oddcoin._notation.read import strategy_reader
from oddcoin._tasks.check import faults as check_faults
from oddcoin._tasks.deduce import deduce as deducing

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from oddcoin._cli.main import main
main(sys.argv[1:])
"""


def capped(text, *words):
    """Run a command in 1 GiB and 20 s of processor time."""
    command = [sys.executable, "-c", CAPPED, words[0], "-", *words[1:]]
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def random_plan(coins, length):
    draw = random.Random(coins)
    pans = (draw.sample(range(1, coins + 1), coins // 3 * 2) for _ in range(length))
    return "\n".join(f"{pan[::2]} v {pan[1::2]}" for pan in pans)


@pytest.mark.parametrize("coins", [300, 460] if WHOLE else [460])
def test_a_plan_that_counting_rules_out(coins):
    options = ("--coins", str(coins), "--fakes", "3", "--weight", "light")
    code, printed = capped(random_plan(coins, 12), "check", *options)
    assert (code, "The plan is wrong, with at least" in printed) == (1, True)


def test_the_faults_of_a_sample_are_real():
    result = check(random_plan(150, 9), coins=150, fakes=3, weight="light")
    for fault in result.faults[:50]:
        outcomes = {"".join(s.outcome(w) for w, _ in fault.readings) for s in fault.scenarios}
        assert (outcomes, len(set(fault.scenarios))) == ({fault.path}, 2)


@pytest.mark.parametrize("options", [{"fakes": 2}, {"fakes": (0, 2), "goal": "which", "spare": 2}])
def test_hashed_outcomes_give_the_verdict_of_a_replay(options, monkeypatch):
    monkeypatch.setattr(check_faults.Inspection, "_sampled", lambda _: [])
    seen = set()
    for length in range(4, 22):
        found = []
        for listed in (0, 10**6):
            monkeypatch.setattr(check_faults, "_MOST_LISTED", listed)
            result = check(random_plan(9, length), coins=9, time_limit=1e-9, **options)
            found.append((result.verdict, result.weighings))
        assert found[0] == found[1]
        seen.add(found[0][0])
    assert seen == {"correct", "wrong"}


def test_a_sample_never_makes_a_verdict_of_correct():
    # Only the few scenarios with coin 1 among the fakes break this one.
    text = "start: 1 v 2\nl: 1 is genuine\nb: 1 is genuine\nr: 2 is genuine"
    assert check(text, coins=10**6, fakes=2, weight="light", goal="one-genuine").verdict == "wrong"


def test_a_clash_of_a_thousand_lines():
    log = "".join(f"{coin} = {coin + 1}\n" for coin in range(1, 2000, 2))
    assert deduce(log + "1 = 3", coins=2000).conflict == tuple(range(1, 1001))


def test_refinements_are_counted_rightly():
    draw = random.Random(0)
    for _ in range(300):
        pieces = [tuple(draw.choices(range(1, 4), k=draw.randint(1, 3))) for _ in range(2)]
        numbers = iter(range(6))
        parts = [list(islice(numbers, len(sizes))) for sizes in pieces]
        fakes = [
            (group, draw.choice((-1, 1)))
            for group, sizes in enumerate(pieces)
            for _ in range(draw.randint(0, sum(sizes)))
        ]
        listed = refinements(tuple(sorted(fakes)), parts, [*pieces[0], *pieces[1]])
        assert refinement_count(tuple(sorted(fakes)), pieces) == len(list(listed))


LONG = Puzzle(11_000, fakes=(0, 1), spare=1)
solved = cache(solve)


@cache
def text_of(puzzle):
    return solved(puzzle).render()


@pytest.mark.parametrize(
    "puzzle",
    [Puzzle(39), Puzzle(40, goal="which"), Puzzle(26, fakes=(0, 1), weight="light")],
    ids=repr,
)
def test_a_long_text_gets_the_verdict_of_a_short_one(puzzle, monkeypatch):
    draw, text = random.Random(1), text_of(puzzle)
    start, seen = text.index("start:") + 30, set()
    digits = [at for at in range(start, len(text)) if text[at].isdigit()]
    for _ in range(so_many(20, 60)):
        at = draw.choice(digits)
        end = text.index("\n", at)
        changed = draw.choice(
            [
                text[:at] + draw.choice("12") + text[at + 1 :],
                text[: text.rindex("\n", 0, at)] + text[end:] if "is" in text[at:end] else text,
                text[:at],
            ]
        )
        found = []
        for long in (0, 2**30):
            monkeypatch.setattr(strategy_reader, "_LONG", long)
            try:
                result = check(changed, weighings=4, time_limit=1e-9)
                found.append(
                    (result.verdict, result.faults[0].line if result.verdict == "wrong" else 0)
                )
            except ValueError:
                found.append(("wrong", None))
        assert found[0][0] == found[1][0], changed
        seen.add(found[0][0])
    assert seen == {"correct", "wrong", "incomplete"}


@pytest.mark.parametrize("puzzle", [*[Puzzle(12_000)] * WHOLE, LONG], ids=repr)
def test_a_long_text_is_swept(puzzle):
    text = text_of(puzzle)
    assert strategy_reader.read_strategy(text, Given()).steps
    result = check(text)
    assert (result.verdict, result.weighings) == ("correct", solved(puzzle).weighings)
    assert strategy_reader.read_strategy(text + "\n \n", Given()).steps
    assert check(text, weighings=3).faults[0].kind == "too-long"
    wrong = text.replace(": 777 is light", ": 777 is heavy")
    (fault,) = check(wrong).faults
    assert wrong.splitlines()[fault.line - 1].endswith(": 777 is heavy")


def test_an_edited_text_past_its_limit(monkeypatch):
    monkeypatch.setattr(strategy_reader, "MAX_TREE_TEXT", 2**20)
    with pytest.raises(TooLargeError, match="only JSON"):
        check(text_of(LONG).replace("weigh 1 v 2", "weigh 1 against 2"))


def test_a_log_with_too_much_to_follow(monkeypatch):
    log = "".join(f"{coin} = {coin + 1}\n" for coin in range(1, 40, 2))
    # After n of these readings, two light coins are one of the n pairs or both among the rest.
    kinds = sum(n + 1 for n in range(1, 21))
    monkeypatch.setattr(deducing, "MAX_FOLLOWED", kinds)
    assert deduce(log, coins=50, fakes=2, weight="light", time_limit=0.1).count == 20 + 45
    monkeypatch.setattr(deducing, "MAX_FOLLOWED", kinds - 1)
    with pytest.raises(TooLargeError, match="too many to follow"):
        deduce(log, coins=50, fakes=2, weight="light")


def names(count):
    return [f"n{number}x" for number in range(count)]


EDGES = {
    "bytes": (lambda: "#" * (8 * 2**20 - 5) + "\n1 v 2", "check", "limit is 8 MiB"),
    "plan": (lambda: "1 v 2\n" * 501, "check", "limit is 500"),
    "log": (lambda: "1 = 2\n" * 2001, "deduce", "limit is 2,000"),
    "cases": (lambda: "3 1\n1 1 2\n=\n" * 10_001, "deduce", "up to 10,000 cases"),
    "remarks": (lambda: "1 v 2\n" + "Press Enter\n" * 20_001, "check", "limit is 20,000"),
    "names": (lambda: " ".join(names(10_000)) + " v last", "check", "more than 10,000 names"),
    "answer": (lambda: "start: 1 v 2\nl: 1-10001 are heavy", "check", "up to 10,000 coins"),
    "lies": (lambda: "1 v 2\n" * 19, "check --lies 7", "16,000,000"),
    "kinds": (lambda: "1-30 > 31-60", "deduce --coins 100 --fakes 40", "kinds of scenario"),
    "scenarios": (
        lambda: random_plan(4001, 24),
        "check --fakes 2 --weight light --coins 4001",
        "kinds",
    ),
}


@pytest.mark.parametrize("limit", EDGES)
def test_just_past_each_limit(limit):
    text, words, cause = EDGES[limit]
    code, printed = capped(text(), *words.split())
    assert (code, cause in printed) == (2, True), printed[:300]
