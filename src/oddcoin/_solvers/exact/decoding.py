"""Turns weighings into a plan with its decoding table."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from oddcoin._model.goals.goal import Answer
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.limits import MAX_PLAN_ENDS
from oddcoin._model.patterns import volume
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.strategy import Plan, misreadings
from oddcoin._model.weighing import Weighing
from oddcoin._solvers.effort import Effort

# A plan longer than the bound has more ends, so the limit leaves room for that.
_MOST_ROWS = 5 * MAX_PLAN_ENDS


def table_fits(knowledge: Knowledge, weighings: int) -> bool:
    """Whether the decoding table of a plan this long can be held."""
    if knowledge.count > MAX_PLAN_ENDS:
        return True  # it is made by class, with a row only for outcomes that can happen
    return knowledge.count * volume(weighings, knowledge.puzzle.lies) <= _MOST_ROWS


def plan_of(knowledge: Knowledge, weighings: Sequence[Weighing], effort: Effort) -> Plan:
    """The plan with these weighings. Its table leaves out what they do not settle."""
    if knowledge.count <= MAX_PLAN_ENDS:
        return Plan(weighings, _table_by_scenario(knowledge.puzzle, weighings, effort))
    return Plan(weighings, _table_by_class(knowledge, weighings, effort))


def _table_by_scenario(
    puzzle: Rules, weighings: Sequence[Weighing], effort: Effort
) -> dict[str, Answer]:
    possible: defaultdict[str, list[Scenario]] = defaultdict(list)
    for scenario in puzzle.scenarios():
        effort.spend(3 * len(weighings) + volume(len(weighings), puzzle.lies))
        for outcomes in misreadings("".join(map(scenario.outcome, weighings)), puzzle.lies):
            possible[outcomes].append(scenario)
    table: dict[str, Answer] = {}
    for outcomes in sorted(possible, key=lambda outcomes: outcomes.replace("l", "a")):
        effort.spend(5 * len(possible[outcomes]))
        if answer := puzzle.common_answer(possible[outcomes])[0]:
            table[outcomes] = answer
    return table


def _table_by_class(
    knowledge: Knowledge, weighings: Sequence[Weighing], effort: Effort
) -> dict[str, Answer]:
    table: dict[str, Answer] = {}
    stack = [("", knowledge)]
    while stack:
        path, here = stack.pop()
        effort.spend(30 + 10 * len(here.patterns))
        if len(path) < len(weighings):
            after = here.split(weighings[len(path)])
            stack += reversed([(path + outcome, left) for outcome, left in after.items() if left])
        elif here.answer:
            table[path] = here.answer
    return table
