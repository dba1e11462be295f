"""Checks a plan scenario by scenario, which is faster than walking it as a tree."""

from __future__ import annotations

from oddcoin._checker.report import Failure, Look, Report
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.strategies.strategy import Plan, misreadings
from oddcoin._model.weighing import outcome_of


def replay_plan(puzzle: Rules, plan: Plan, look: Look) -> Report:
    """Decode the outcomes of every scenario, with every way of lying. Raises Failure."""
    if any(puzzle.objection(weighing) for weighing in plan.weighings):
        raise Failure("a weighing is not legal")
    sides = [dict.fromkeys(left, 1) | dict.fromkeys(right, -1) for left, right in plan.weighings]
    count = 0
    for count, scenario in enumerate(puzzle.scenarios(), 1):
        if count % 100 == 0:
            look()
        tilts = [sum([side.get(coin, 0) * offset for coin, offset in scenario]) for side in sides]
        shown = misreadings("".join(map(outcome_of, tilts)), puzzle.lies)
        for answer in set(map(plan.decode, shown)):
            if answer is None or not puzzle.accepts(answer, scenario):
                raise Failure("an answer is wrong")
    return Report((), len(sides), count, len(sides) * count)
