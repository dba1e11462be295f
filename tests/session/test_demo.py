from collections import Counter

import pytest
from click.testing import CliRunner
from sweeps import so_many

from oddcoin._cli.main import main
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._pictures.scale import draw_scale
from oddcoin._session.demo import demo, demo_all

CASES = [f"{letter} is {way}" for letter in "ABCDEFGHIJKL" for way in ("heavy", "light")]

# After a path: the weighing, then the answers for left heavier, balanced and right heavier.
TEXTBOOK = {
    "": "ABCD EFGH",
    "b": "IJ KA",
    "l": "ABE CFI",
    "r": "EFA GBI",
    "bb": "L A L+ - L-",
    "bl": "I J I+ K- J+",
    "br": "I J J- K+ I-",
    "lb": "G H H- D+ G-",
    "ll": "A B A+ F- B+",
    "lr": "C I C+ E- -",
    "rb": "C D D- H+ C-",
    "rl": "E F E+ B- F+",
    "rr": "G I G+ A- -",
}


def run(words):
    return CliRunner().invoke(main, f"demo {words}")


def verdicts(output):
    return [line.removeprefix("Fake coin: ") for line in output.splitlines() if "Fake" in line]


def test_the_three_drawings():
    assert draw_scale("ABCD", "EFGH", 0) == "ABCD__-*-__EFGH"
    assert draw_scale("IJ", "KA", -1) == "IJ____\n      \\\n       *\n        \\\n         ____KA"
    assert draw_scale("I", "J", 1) == "         _____J\n        /\n       *\nI_____/"


def test_one_whole_run():
    scales = [("ABCD", "EFGH", "r"), ("EFA", "GBI", "l"), ("E", "F", "r")]
    drawn = "".join(draw_scale(a, b, BALANCE.lean(o)) + "\n\n" for a, b, o in scales)
    rule = "-" * 30 + "\n"
    expected = f"{rule}{drawn}Fake coin: F is heavy\n{rule}"
    assert run("--fake f --heavy --no-shuffle").stdout == expected


def test_unshuffled_runs_follow_the_textbook():
    for one in demo_all():
        path = ""
        for left, right, outcome in one.steps:
            row = TEXTBOOK[path].split()
            assert ["".join(map(one.name, pan)) for pan in (left, right)] == row[:2]
            path += outcome
        named = [f"{one.name(c)}+" for c in one.answer.heavy]
        named += [f"{one.name(c)}-" for c in one.answer.light]
        assert named == [row[2 + "lbr".index(path[2])]]


@pytest.mark.parametrize("words", ["", "--no-shuffle", "--shuffle", "--shuffle --seed 5"])
def test_all_24_cases_in_order(words):
    output = run(f"--all {words}").stdout
    assert verdicts(output) == CASES
    assert output.splitlines().count("-" * 30) == 48
    assert (output == run("--all").stdout) == (not words.startswith("--shuffle"))


def test_only_the_first_eight_coins_are_shuffled():
    firsts = {demo(seed=seed).steps[0][:2] for seed in range(30)}
    assert len(firsts) > 25
    assert all(sorted(left + right) == list(range(1, 9)) for left, right in firsts)


def test_the_fake_is_drawn_evenly():
    each = so_many(40, 100)
    counts = Counter(demo(seed=seed).fake for seed in range(24 * each))
    assert len(counts) == 24
    assert sum((count - each) ** 2 / each for count in counts.values()) < 49.7  # chi-square, 0.1%


def test_what_is_not_picked_is_drawn():
    assert {demo(fake="c", seed=seed).fake for seed in range(20)} == {((3, 1),), ((3, -1),)}
    assert len({demo(heavy=False, seed=seed).fake.light for seed in range(100)}) == 12
    assert run("--seed 4").stdout == run("--seed 4").stdout


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize(("coins", "weighings"), [(3, 2), (13, 4), (26, 4), (39, 4), (40, 5)])
def test_other_counts(coins, weighings, shuffle):
    runs = list(demo_all(coins, shuffle, seed=1))
    assert len(runs) == 2 * coins
    assert max(len(one.steps) for one in runs) == weighings
    for one in runs:
        assert (one.answer.heavy, one.answer.light) == (one.fake.heavy, one.fake.light)
        assert not any(one.puzzle.objection(weighing) for weighing, _ in one.history)


def test_the_most_coins():
    assert verdicts(run(f"{10**18} --fake 1,234,567 --light").stdout) == ["1234567 is light"]


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        ("--fake M", 2, "A to L"),
        ("--fake AB", 2, "A to L"),
        ("--fake ''", 2, "A to L"),
        ("--fake 13", 2, "at most 12"),
        ("--heavy --light", 2, "contradict"),
        ("--shuffle --no-shuffle", 2, "contradict"),
        ("--all --fake A", 2, "--all"),
        ("1000000 --all", 2, "10,000"),
        ("0", 2, "at least 1"),
        ("--seed x", 2, "seed"),
        ("2", 1, "No number of weighings"),
    ],
)
def test_refusals(words, code, cause):
    result = run(words)
    assert (result.exit_code, result.stdout) == (code, "")
    assert cause in result.stderr
