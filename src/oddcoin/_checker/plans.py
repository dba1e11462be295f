"""Checks a plan scenario by scenario, which is faster than walking it as a tree."""

from oddcoin._checker.report import Failure, Look, Report
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.strategies.strategy import Plan


def replay_plan(puzzle: Rules, plan: Plan, look: Look) -> Report:
    """Decode the outcomes of every scenario, with every way of lying. Raises Failure."""
    if any(puzzle.objection(weighing) for weighing in plan.weighings):
        raise Failure("a weighing is not legal")
    instrument = puzzle.instrument
    sides = [instrument.arm_of(weighing, few=True) for weighing in plan.weighings]
    count = 0
    for count, scenario in enumerate(puzzle.scenarios(), 1):
        if count % 100 == 0:
            look()
        tilts = [sum([side(coin, 0) * offset for coin, offset in scenario]) for side in sides]
        shown = instrument.misreadings("".join(map(instrument.shows, tilts)), puzzle.lies)
        for answer in set(map(plan.decode, shown)):
            if answer is None or not puzzle.accepts(answer, scenario):
                raise Failure("an answer is wrong")
    return Report((), len(sides), count, len(sides) * count)
