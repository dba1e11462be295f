"""How far the search gets: the known results, the open ones, and a table of small puzzles."""

from __future__ import annotations

import csv
import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import oddcoin
from benchmarks.speed import TWO_LIGHT, Row, cost

# Options, the first number of weighings, and the coins for that many and for each one more.
KNOWN = [
    (TWO_LIGHT, 2, [4, 7, 13, 22, 38, 66, 115, 198, 344, 595, 1031, 1786, 3093, 5357]),
    ("--fakes 3 --weight light", 5, [12, 17, 24, 35, 49, 71]),
    ("--fakes 4 --weight light", 6, [13, 16, 21, 27]),
    ("--fakes 2 --weight opposite", 4, [9, 16, 27, 47, 81, 140, 243]),
    ("--fakes 0-2", 5, [11, 18]),
    ("--lies 1", 5, [9, 27, 72, 192]),
    ("--lies 1 --weight heavy", 3, [3, 9, 21]),
    (f"{TWO_LIGHT} --fixed", 3, [7, 11, 17, 26, 38, 57, 83, 116, 191, 257]),
    ("--lies 1 --fixed", 5, [6, 18, 42, 120, 363, 1092]),
    ("--lies 1 --weight heavy --fixed", 7, [85, 243, 729]),
    ("--lies 2 --fixed", 11, [363]),
    ("--lies 2 --weight heavy --fixed", 11, [729]),
    ("--fakes 0-11 --weight light --spare 11", 7, [11]),
]

QUESTIONS = [
    "50 9 --fakes 3 --weight light",
    "19 6 --fakes 0-2",
    "10 5 --lies 1",
    "11 5 --lies 1",
    "28 6 --lies 1",
    "22 5 --lies 1 --weight heavy",
    f"12 4 {TWO_LIGHT} --fixed",
    f"17 5 {TWO_LIGHT} --fixed",
    f"25 6 {TWO_LIGHT} --fixed",
    f"36 7 {TWO_LIGHT} --fixed",
    "7 5 --lies 1 --fixed",
    "18 6 --lies 1 --fixed",
    "19 6 --lies 1 --fixed",
    "40 7 --lies 1 --fixed",
    f"9260 16 {TWO_LIGHT}",
    f"9279 16 {TWO_LIGHT}",
    *(
        f"{n} {w} --fakes 0-{n} --weight light --spare {n}"
        for n, w in ((17, 11), (18, 12), (19, 12), (19, 13), (20, 13))
    ),
]
_STANDING = {0: "solved", 1: "proved impossible", 3: "open"}
_SMALL_PUZZLES = Path(__file__).parents[1] / "tests" / "data" / "small-puzzles.csv"


def known() -> Iterator[Row]:
    """Coins solved by `solve COINS WEIGHINGS OPTIONS --summary`"""
    yield ["Options", "Weighings", "Coins", "Slowest"]
    for options, first, counts in KNOWN:
        runs = [
            oddcoin(f"solve {coins} {weighings} {options} --summary", once=True)
            for weighings, coins in enumerate(counts, first)
        ]
        last = f" to {first + len(counts) - 1}" * (len(counts) > 1)
        yield [f"`{options}`", f"{first}{last}", ", ".join(map(str, counts)), cost(max(runs))[0]]


def questions() -> Iterator[Row]:
    """Questions that counting leaves open"""
    yield ["Command", "Standing", "By", "Time"]
    for question in QUESTIONS:
        run = oddcoin(f"solve {question} --summary --format json", True, list(_STANDING))
        method = json.loads(run.head)["method"] if run.code != 3 else ""
        yield [f"`solve {question}`", _STANDING[run.code], method, cost(run)[0]]


def small() -> Iterator[Row]:
    """Small puzzles, each solved and proved"""
    with _SMALL_PUZZLES.open() as file:
        lines = [row[0] for row in csv.reader(file)][1:]
    runs = sorted(oddcoin(f"solve {line}", True, (0, 1)) for line in lines)
    yield ["Puzzles", "Median", "Slowest"]
    yield [str(len(runs)), cost(runs[len(runs) // 2])[0], cost(runs[-1])[0]]
