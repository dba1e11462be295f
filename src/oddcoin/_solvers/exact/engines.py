"""The exact searches behind one face: each can find, refute, and be greedy."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

from oddcoin._model.limits import MAX_WEIGHINGS
from oddcoin._model.puzzles.puzzle import Puzzle, has_one_fake
from oddcoin._model.strategies.strategy import Plan, Strategy
from oddcoin._model.weighing import Weighing
from oddcoin._solvers.bounds.never import rule_out, sorting_settles
from oddcoin._solvers.classes.plans import ClassPlans
from oddcoin._solvers.classes.space import ClassSpace, has_classes
from oddcoin._solvers.exact.decoding import plan_of, table_fits
from oddcoin._solvers.exact.search import ExactSearch, Stuck
from oddcoin._solvers.exact.space import Space, Step
from oddcoin._solvers.listed.plans import ListedPlans, greedy_plan
from oddcoin._solvers.listed.space import ListedSpace
from oddcoin._solvers.standing import Standing

# Makes what a search has found. That is put off, so that it takes none of the search's share.
Found = Callable[[], Strategy | Plan]


class Exhaustive(Protocol):
    """A search for strategies, or one for plans."""

    def within(self, weighings: int, breadth: int) -> Found | bool:
        """What was found; or True if there is proved to be nothing, and False if unsure."""

    def greedy(self) -> Found | None:
        """Something, by taking the best-looking weighing everywhere."""


def space_for(standing: Standing, as_plan: bool) -> Space[Any]:
    """Listed scenarios are faster for a few coins; classes reach further."""
    knowledge, puzzle = standing.knowledge, standing.knowledge.puzzle
    live = sum(map(len, knowledge.classes))
    few = puzzle.coins <= 12 and knowledge.count <= 3000 and live <= 10
    if not has_classes(puzzle) or (few and (as_plan or not has_one_fake(puzzle))):
        return ListedSpace(knowledge, standing.effort)
    return ClassSpace(knowledge, standing.effort)


def check_custom_solvable(standing: Standing, space: Space[Any]) -> Step | None:
    """Raise Never if no number of weighings solves a custom puzzle. May give a greedy step."""
    knowledge, puzzle = standing.knowledge, standing.knowledge.puzzle
    if isinstance(puzzle, Puzzle):
        return None
    if has_classes(puzzle) and sorting_settles(knowledge, standing.effort.look):
        return None
    listed = space if isinstance(space, ListedSpace) else ListedSpace(knowledge, standing.effort)
    try:
        step = ExactSearch(listed, standing.effort).greedy(listed.root, MAX_WEIGHINGS)
    except Stuck as stuck:
        rule_out(puzzle, listed.scenarios(stuck.args[0]))
        raise
    return step if listed is space else None


class Strategies:
    """The `Exhaustive` search for strategies."""

    def __init__(self, standing: Standing, space: Space[Any], greedy: Step | None) -> None:
        self._space, self._greedy = space, greedy
        self._search = ExactSearch(space, standing.effort, standing.settings.trace)
        standing.searches.append(self._search)

    def within(self, weighings: int, breadth: int) -> Found | bool:
        self._search.breadth = breadth
        step = self._search.within(self._space.root, weighings)
        return step if isinstance(step, bool) else lambda: self._space.strategy(step)

    def greedy(self) -> Found | None:
        step = self._greedy or self._search.greedy(self._space.root, MAX_WEIGHINGS)
        return step and (lambda: self._space.strategy(step))


class Plans:
    """The `Exhaustive` search for plans."""

    def __init__(self, standing: Standing, space: Space[Any]) -> None:
        self._standing, self._space = standing, space
        knowledge, effort = standing.knowledge, standing.effort
        self._search: ListedPlans | ClassPlans | None = None
        if isinstance(space, ListedSpace):
            self._search = ListedPlans.of(space, effort)
        if self._search is None and has_classes(knowledge.puzzle):
            classes = space if isinstance(space, ClassSpace) else ClassSpace(knowledge, effort)
            self._search = ClassPlans(knowledge, classes, effort)
        # A plan is a strategy, so refuting strategies refutes plans too, and is often easier.
        self._strategies = Strategies(standing, space, None)
        standing.searches += filter(None, [self._search])

    def within(self, weighings: int, breadth: int) -> Found | bool:
        if self._search is None:
            return self._strategies.within(weighings, breadth) is True
        self._search.breadth = breadth
        found = self._search.within(weighings)
        return found if isinstance(found, bool) else self._made(found) or False

    def greedy(self) -> Found | None:
        if not isinstance(self._space, ListedSpace):
            return None
        found = greedy_plan(self._space, self._standing.effort)
        return self._made(found) if len(found) <= MAX_WEIGHINGS else None

    def _made(self, weighings: list[Weighing]) -> Found | None:
        if not table_fits(self._standing.knowledge, len(weighings)):
            return None
        return lambda: plan_of(self._standing.knowledge, weighings, self._standing.effort)
