"""Sizes a puzzle before anything is allocated: what is refused, and what the local search takes."""

from __future__ import annotations

from oddcoin._model.errors import TooLargeError
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.limits import MAX_FAKES, MAX_LEAVES, MAX_PLAN_ENDS, MAX_WEIGHINGS
from oddcoin._model.puzzles.puzzle import has_one_fake
from oddcoin._model.words import counted
from oddcoin._solvers.bounds import counting as bounds
from oddcoin._solvers.bounds.counting import Bound
from oddcoin._solvers.classes.space import has_classes

# The compiled search packs two loads into 64 bits, so that the counting bound may be at most this.
MOST_COUNTED = 19
_FAKES_AT_FULL_SIZE = 4


def ends_of(knowledge: Knowledge) -> int:
    """The ends of the least tree that tells all scenarios apart, with every way of lying."""
    scenarios = bounds.scenario_demand(knowledge)
    return bounds.load(scenarios, bounds.least_weighings(scenarios))


def most_ends(knowledge: Knowledge, as_plan: bool) -> int:
    """The limit on ends, which is lower where each holds many fakes."""
    fakes = max(*map(len, knowledge.patterns), _FAKES_AT_FULL_SIZE)
    return (MAX_PLAN_ENDS if as_plan else MAX_LEAVES) * _FAKES_AT_FULL_SIZE // fakes


def refuse_too_large(knowledge: Knowledge, bound: Bound, as_plan: bool) -> None:
    """Raise TooLargeError, with the bound, if no search could hold the strategy or plan."""
    puzzle, most = knowledge.puzzle, most_ends(knowledge, as_plan)
    whole = puzzle.goal in ("full", "which") and (as_plan or not has_one_fake(puzzle))
    what = "plan" if as_plan else "strategy"
    if bound.weighings > MAX_WEIGHINGS:
        cause = f"oddcoin looks for a {what} of up to {MAX_WEIGHINGS}"
    elif whole and (ends := ends_of(knowledge)) > most:
        cause = f"its {what} would have {counted(ends, 'end')}, and the limit is {most:,}"
    else:
        return
    raise TooLargeError(
        f"This puzzle needs at least {counted(bound.weighings, 'weighing')} ({bound.reason}), "
        f"but is too large to attempt: {cause}.",
        bound.weighings,
    )


def suits_local_search(knowledge: Knowledge, as_plan: bool) -> bool:
    """Whether the compiled search can take the puzzle. It needs fakes that are all off by 1."""
    puzzle = knowledge.puzzle
    if not has_classes(puzzle) or (puzzle.goal == "one-genuine" and not as_plan):
        return False
    if ends_of(knowledge) > most_ends(knowledge, as_plan):
        return False
    return bounds.least_weighings(bounds.scenario_demand(knowledge)) <= MOST_COUNTED and all(
        len(pattern) <= MAX_FAKES and all(abs(offset) == 1 for _, offset in pattern)
        for pattern in knowledge.patterns
    )
