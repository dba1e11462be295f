import json
from itertools import product

import pytest
from click.testing import CliRunner

from oddcoin import InputError
from oddcoin._cli.main import main
from oddcoin._tasks.numbers import numbers as module
from oddcoin._tasks.numbers.magnitude import Magnitude
from oddcoin._tasks.numbers.numbers import numbers

DISTINCT = [6, 11, 26, 65, 168, 430, 1080, 2620, 6031, 12811, 24068, 36894]


def test_classic_figures_as_json():
    report = json.loads(CliRunner().invoke(main, "numbers --format json").stdout)
    assert report == {
        "coins": 12,
        "weighings": 3,
        "scenarios": 24,
        "outcome_sequences": 27,
        "weighing_nodes": 13,
        "placements": 531441,
        "naive_search": 531441**3 * 9,
        "even_placements_by_pan": [132, 2970, 18480, 34650, 16632, 924],
        "even_placements": 73788,
        "even_search": 73788**3 * 9,
        "distinct_placements": DISTINCT,
        "depths": [{"differing": d, "placements": DISTINCT[d], "levels": 1} for d in (0, 9, 3)],
        "distinct_search": 6 * 12811 * 65 * 9,
    }


@pytest.mark.parametrize(
    "figure",
    [
        *("24", "27", "13", "531441", "1.351e+18", "73788", "3.616e+15", "4.497e+07"),
        "132, 2970, 18480, 34650, 16632, 924",
        ", ".join(map(str, DISTINCT)),
        "0, 9, 3",
        "6 * 12811 * 65 * 9",
    ],
)
def test_classic_figures_as_text(figure):
    assert f"  {figure}\n" in CliRunner().invoke(main, "numbers 12 3").stdout


@pytest.mark.parametrize("coins", range(1, 9))
def test_agrees_with_enumeration(coins):
    def marks(count):
        return ["".join(places) for places in product("LRo", repeat=count)]

    pans = range(1, coins // 2 + 1)
    by_pan = [sum(p.count("L") == p.count("R") == m for p in marks(coins)) for m in pans]
    distinct = [
        sum(
            max(p.count("L"), p.count("R")) <= m and p.count("o") <= coins - 2 * m
            for m in pans
            for p in marks(d)
            if not p.lstrip("o").startswith("R")
        )
        for d in range(coins)
    ]
    report = numbers(coins, 4).to_dict()
    assert report["placements"] == len(marks(coins))
    assert report["even_placements_by_pan"] == by_pan
    assert report["even_placements"] == sum(by_pan)
    assert report["distinct_placements"] == distinct
    a, b, c = (distinct[min(d, coins - 1)] for d in (27, 9, 3))
    assert report["distinct_search"] == distinct[0] * a * b * c * 27


@pytest.mark.parametrize("coins", [6561, 6562, 6563, 6600, 7000, 15_000])
def test_series_agree_with_exact_sums(coins, monkeypatch):
    series = numbers(coins, 12)
    monkeypatch.setattr(module, "MAX_SUMMED_COINS", coins)
    exact = numbers(coins, 12)
    assert abs(series.even_search.log10 - exact.even_search.log10) < 1e-10
    assert abs(series.distinct_search.log10 - exact.distinct_search.log10) < 1e-7


def test_integral_takes_over_smoothly_from_the_sum():
    below, at, above = (module._mean_sizes(3**17, rest) for rest in (9_998, 10_000, 10_002))
    assert above - at == pytest.approx(at - below, rel=1e-3)


def test_logarithms_agree_with_whole_numbers():
    digits = str(3 ** (900 * 7 + 6))
    expected = f"{int(digits[:12]) / 10**11:.3f}e+{len(digits) - 1}"
    assert numbers(900, 7).naive_search.scientific == expected
    assert str(Magnitude.of(10**400 - 1)) == "1.000e+400"


def test_the_largest_input_is_answered():
    report = numbers(10**18, 10**9).to_dict()
    assert report["scenarios"] == 2 * 10**18
    assert report["placements"].endswith("e+477121254719662437")  # log10(3) = 0.477121254719662437
    assert sum(depth["levels"] for depth in report["depths"]) == 10**9


@pytest.mark.parametrize(("coins", "weighings"), [(3, 2), (12, 3), (13, 4), (39, 4), (40, 5)])
def test_default_weighings_are_the_fewest(coins, weighings):
    assert numbers(coins).weighings == weighings


@pytest.mark.parametrize("given", [(0, 3), (12, 0), (1.5, 3), (12, 10**9 + 1), (10**18 + 1, 3)])
def test_bad_input(given):
    with pytest.raises(InputError):
        numbers(*given)
