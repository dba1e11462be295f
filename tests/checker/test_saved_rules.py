"""Rule files: they are read back, and a spoiled one is never called correct unless it is."""

import json
import random
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from solvers.test_rules import VAST, engine_for, first_rule
from sweeps import so_many

from oddcoin import InputError, Knowledge, Puzzle, Solution, Status, check, solve
from oddcoin._checker.replay import replay
from oddcoin._model.strategies.strategy import Plan
from oddcoin._notation.puzzles.given import Given
from oddcoin._notation.saved_rules.reading import read_rule
from oddcoin._solvers.construct.plan_rules import plan_by_rule
from oddcoin._solvers.dividing.engines import Bundling
from oddcoin._solvers.partial.engines import PartialSearch

SAVED = Path(__file__).parents[1] / "data" / "formats"


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(100_000, 2, "heavy"),
        Puzzle(10**6, 4),
        Puzzle(10**9, 2, "opposite", lies=1),
        Puzzle(VAST),
        Puzzle(VAST, fixed=True),
        Puzzle(VAST, lies=1, fixed=True),
        Puzzle(10**9, 2, fixed=True),
        Puzzle(VAST, 3, "same", "direction"),
        Puzzle(12),
        Puzzle(7, 2, "light"),
    ],
    ids=repr,
)
def test_a_saved_rule_is_checked_again(puzzle, tmp_path):
    solution = solve(puzzle, 500)
    solution.save(path := tmp_path / "saved.rule")
    checked = check(path, time_limit=0.01)
    assert (checked.verdict, checked.weighings, checked.puzzle) == (
        "correct",
        solution.weighings,
        puzzle,
    )
    assert path.stat().st_size < 2_000_000


@pytest.mark.parametrize(
    "name, weighings",
    [("bundles", 21), ("seek", 39), ("tree", 5), ("sketches", 4), ("plan", 18), ("cubes", 78)],
)
def test_a_file_of_the_first_format_holds(name, weighings):
    checked = check(SAVED / f"rule-1-{name}.rule", time_limit=0.01)
    assert (checked.verdict, checked.weighings) == ("correct", weighings)


def test_a_comment_may_stand_above_a_rule():
    assert check("// mine\n" + (SAVED / "rule-1-tree.rule").read_text()).verdict == "correct"


def test_a_rule_is_not_proved_for_another_puzzle_or_fewer_weighings():
    for options in (
        {"coins": 99_999},
        {"fakes": 3},
        {"weight": "same"},
        {"weighings": 20},
        {"fixed": True},
    ):
        assert check(SAVED / "rule-1-bundles.rule", **options).verdict == "incomplete"


@pytest.mark.parametrize(
    "path", sorted(SAVED.with_name("broken-rules").iterdir()), ids=lambda path: path.stem
)
def test_a_rule_whose_parts_do_not_go_together_is_not_correct(path):
    with suppress(InputError):
        assert check(path, time_limit=1e-9).verdict == "incomplete"


def test_a_result_with_no_weighing_is_written_at_any_size():
    solution = solve(Puzzle(VAST, goal="count"))
    assert "there is 1 fake" in str(solution)
    assert check(solution.render("rule")).verdict == "correct"


@cache
def small_file(kind):
    if kind == "bundles":
        made = (
            engine_for(Bundling, Knowledge.of(puzzle := Puzzle(14, 2, "light"))).within(5, 0).make()
        )
    elif kind == "sketches":
        made = (
            engine_for(PartialSearch, Knowledge.of(puzzle := Puzzle(14, 2, "light", "one-fake")))
            .at_all()
            .make()
        )
    elif kind == "tree":
        made = solve(puzzle := Puzzle(12)).strategy
    else:
        made = plan_by_rule(puzzle := kind) if kind.fixed else first_rule(puzzle := kind)
    held = {"plan" if puzzle.fixed else "strategy": made}
    return Solution(puzzle, Status.SOLVED, 0, "", 1, **held).render("rule")


def numbers_in(value):
    """The holder and the key of each whole number or word."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, list | dict):
            yield from numbers_in(inner)
        elif isinstance(inner, int | str) and key != "is":
            yield value, key


def spoiled(text, chance):
    file = json.loads(text)
    holder, key = chance.choice(list(numbers_in(file["rule"])))
    if isinstance(old := holder[key], str):
        at = chance.randrange(len(old) or 1)
        holder[key] = old[:at] + chance.choice("LRog") + old[at + 1 :]
    elif chance.random() < 0.15:
        del holder[key]
    else:
        holder[key] = (
            not old if isinstance(old, bool) else chance.choice([old + 1, old - 1, 0, -old])
        )
    return json.dumps(file)


@pytest.mark.parametrize(
    "kind",
    [
        "bundles",
        "tree",
        "sketches",
        Puzzle(16, 2, "opposite"),
        Puzzle(5, (2, 3), spare=1),
        Puzzle(7, 2, "light", lies=1, pan_limit=2),
        Puzzle(45, lies=1, fixed=True),
        Puzzle(19, 2, "light", fixed=True),
        Puzzle(20, goal="which", scale="level", fixed=True),
        Puzzle(14, pan_limit=3, fixed=True),
    ],
    ids=str,
)
def test_a_spoiled_rule_passes_only_if_a_full_replay_agrees(kind):
    chance, refused = random.Random(0), 0
    for _ in range(so_many(25, 1000)):
        text = spoiled(small_file(kind), chance)
        try:
            checked = check(text, time_limit=1e-9)
        except InputError:
            checked = None
        if checked is None or checked.verdict != "correct":
            refused += 1
        elif json.loads(text) != json.loads(small_file(kind)):
            puzzle, made, _ = read_rule(text, Given.of(None, {}))
            report = replay(puzzle, made.as_strategy() if isinstance(made, Plan) else made)
            assert not report.faults, text
            assert report.weighings <= checked.weighings
    assert refused > 5
