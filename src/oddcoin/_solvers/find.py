"""Picks among the solvers."""

from __future__ import annotations

from functools import partial

from oddcoin._model.errors import InputError
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.limits import allow_deep_trees
from oddcoin._model.puzzles.puzzle import Puzzle
from oddcoin._model.result import Result, Settings, Status
from oddcoin._model.strategies.strategy import Plan
from oddcoin._solvers.bounds import reasons
from oddcoin._solvers.bounds.counting import Bound, confirm
from oddcoin._solvers.bounds.never import Never, check_solvable
from oddcoin._solvers.construct.one_fake import construct, is_constructible
from oddcoin._solvers.effort import OutOfTime
from oddcoin._solvers.standing import Standing

# Counting may run this far past the time limit, so that even the shortest search has a bound.
_COUNTING_GRACE = 0.5


def find(knowledge: Knowledge, settings: Settings) -> Result:
    """The best that can be found and proved in time, from `knowledge` onwards.

    Weighings are counted from here on. A fixed puzzle gets a plan only before the first
    weighing; after that it gets a strategy.
    """
    puzzle = knowledge.puzzle
    if not knowledge:
        raise InputError("The weighings so far contradict each other.")
    if settings.minimize == "average" and puzzle.lies:
        raise InputError(
            "Minimizing the average has no meaning with lies, since nothing says how often "
            "the scale lies."
        )
    allow_deep_trees()
    standing = Standing(knowledge, settings, Bound(0, "the search ended before any count"))
    try:
        _solve(standing)
    except Never as never:
        confirm(None, standing.weighings)
        reason = never.reason(puzzle)
        return Result(
            puzzle, Status.IMPOSSIBLE, None, reason, budget=settings.weighings, alike=never.alike
        )
    except OutOfTime:
        pass
    except MemoryError:
        if standing.weighings is None:
            raise
        standing.report("Memory ran out, so the search ends here.", notice=True)
    except KeyboardInterrupt:
        return standing.result(interrupted=True)
    return standing.result()


def _solve(standing: Standing) -> None:
    knowledge, settings = standing.knowledge, standing.settings
    puzzle = knowledge.puzzle
    as_plan = puzzle.fixed and not knowledge.history
    look = partial(standing.effort.look, _COUNTING_GRACE)
    standing.start_from(reasons.by_counting(knowledge, look))
    if isinstance(puzzle, Puzzle):
        check_solvable(knowledge, puzzle, look)
    if standing.bound.weighings == 0 and (answer := knowledge.answer) is not None:
        standing.offer(Plan([], {"": answer}) if as_plan else answer, "counting")
    elif settings.method == "auto" and isinstance(puzzle, Puzzle) and is_constructible(puzzle):
        standing.prove(reasons.by_one_fake(knowledge, as_plan), "counting")
        if as_plan and not standing.hopeless:
            from oddcoin._solvers.construct.codes import construct_plan

            standing.offer(construct_plan(puzzle, standing.bound.weighings), "construction")
        elif not standing.hopeless:
            standing.offer(construct(knowledge), "construction")
    elif not standing.hopeless or not isinstance(puzzle, Puzzle):
        from oddcoin._solvers.bounds.reach import refuse_too_large
        from oddcoin._solvers.rounds import Rounds

        if not standing.hopeless:
            refuse_too_large(knowledge, standing.bound, as_plan)
        Rounds(standing, as_plan).run()
    if settings.minimize == "average" and not standing.hopeless:
        from oddcoin._solvers.exact.average import search_average

        search_average(standing, as_plan)
