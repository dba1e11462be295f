"""The time limit covers listing and counting, and leaves out compiling.

The clock here moves with the work, so that no test depends on the machine's speed.
"""

import time
from itertools import count
from types import SimpleNamespace

import pytest

from oddcoin import Puzzle, read_puzzle, solve, table
from oddcoin._compiled import loading
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.result import Settings
from oddcoin._solvers import effort, find
from oddcoin._tasks.table.row import Round, counted_row


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(effort, "monotonic", lambda: clock.now)
    return clock


@pytest.mark.parametrize("limit", [10, 800])
@pytest.mark.parametrize(
    "text",
    [
        "weights = [1, 2, 3, 4, 5, 6]",
        'weights = [1, 2, 3, 4, 5, 6]\ngoal = "one-weight"',
        "light = 2\nunrelated = true\namounts = 'equal'\n[groups]\na = 30\nb = 30",
        'light = 2\ngoal = "one-genuine"\nnominal = 1\n[groups]\na = 30\nb = 30',
    ],
)
def test_listing_stops_at_the_limit(monkeypatch, clock, text, limit):
    def cases(knowledge):
        for case in true(knowledge):
            clock.now += 1
            yield case

    true = Knowledge.cases
    monkeypatch.setattr(Knowledge, "cases", cases)
    assert solve(read_puzzle(text), time_limit=limit).status == "undecided"
    assert clock.now <= limit + 2


def test_ctrl_c_while_counting_gives_a_result(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(find.reasons, "by_counting", interrupt)
    try:
        solution = solve(Puzzle(12))
    except KeyboardInterrupt:
        pytest.fail("nothing was returned")
    assert (solution.status, solution.lower_bound, solution.interrupted) == ("undecided", 0, True)
    assert "Undecided" in str(solution)


def test_a_table_stops_counting_at_the_limit(monkeypatch):
    monkeypatch.setattr(time, "time", count().__next__)
    found = table(40, time_limit=5)
    assert found.rows[2].bound == 13
    assert (found.rows[-1].bound, found.rows[-1].proved) == (None, False)
    assert "not counted" in str(found)


@pytest.fixture
def slow_compiler(monkeypatch, clock):
    def load(kernels, announce, wait):
        clock.now += 1000
        wait()

    monkeypatch.setattr(loading, "load_kernels", load)


def test_compiling_does_not_count(slow_compiler):
    assert solve(Puzzle(198, 2, "light"), time_limit=10).status == "optimal"


def test_compiling_does_not_count_in_a_table(slow_compiler, monkeypatch, clock):
    monkeypatch.setattr(time, "time", lambda: clock.now)
    puzzle = Puzzle(fakes=2, weight="light")
    assert Round(puzzle, counted_row(puzzle, 9), Settings(patient=True), 10).run().row.coins == 198
