"""Runs the searches in turns, each turn with twice the work, until the bounds meet.

Turns are measured in work and not in time, so that the same seed gives the same result.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from contextlib import nullcontext
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING

from oddcoin._model.limits import MAX_WEIGHINGS
from oddcoin._model.puzzles.puzzle import has_one_fake
from oddcoin._solvers.bounds import reasons
from oddcoin._solvers.bounds.reach import ends_of, suits_local_search
from oddcoin._solvers.classes.space import ClassSpace, has_classes
from oddcoin._solvers.construct.repetition import by_repetition
from oddcoin._solvers.exact.engines import (
    Exhaustive,
    Found,
    Plans,
    Strategies,
    check_custom_solvable,
    space_for,
)
from oddcoin._solvers.standing import Standing

if TYPE_CHECKING:
    from oddcoin._solvers.local.plans import LocalPlans
    from oddcoin._solvers.local.strategies import LocalSearch

_FIRST_SHARE = 60_000
_SECOND_OPINION_TURN = 2
_REPETITION_TURN = 2
# With less time than this, loading Numba would take it all.
_LOADING_SECONDS = 0.9
_COMPILING = "Compiling the local search. This is done once, and takes about half a minute."


class Rounds:
    """The search for the fewest weighings in the worst case."""

    def __init__(self, standing: Standing, as_plan: bool) -> None:
        self._standing, self._as_plan = standing, as_plan
        self._space = space_for(standing, as_plan)
        greedy = check_custom_solvable(standing, self._space)
        self._exact: Exhaustive = (
            Plans(standing, self._space) if as_plan else Strategies(standing, self._space, greedy)
        )
        self._breadths: defaultdict[tuple[Exhaustive, int], int] = defaultdict(lambda: 1)

    @cached_property
    def _second_opinion(self) -> Exhaustive | None:
        """A search for plans by class, beside one by listing: each is slow on different ones."""
        knowledge = self._standing.knowledge
        listing_plans = self._as_plan and not isinstance(self._space, ClassSpace)
        if not (listing_plans and has_classes(knowledge.puzzle)):
            return None
        return Plans(self._standing, ClassSpace(knowledge, self._standing.effort))

    def run(self) -> None:
        """Search until the question is answered, or the effort raises OutOfTime."""
        standing, head_start = self._standing, self._head_start()
        for turn in count():
            if head_start is not None and turn >= head_start:
                self._local_turn(turn - head_start)
            self._exact_turn(share := _FIRST_SHARE << turn)
            if turn >= _SECOND_OPINION_TURN and not standing.done and self._second_opinion:
                self._offer(self._exact_within(self._second_opinion, None, share // 2))
            if turn == _REPETITION_TURN and standing.weighings is None and not standing.done:
                self._repetition_turn()
            if standing.done or standing.bound.weighings > MAX_WEIGHINGS:
                return

    def _head_start(self) -> int | None:
        """The turns that the exact search has to itself, so that small puzzles need no Numba."""
        knowledge, settings = self._standing.knowledge, self._standing.settings
        loaded = "oddcoin._compiled.loading" in sys.modules
        if settings.method == "search" or (settings.time_limit < _LOADING_SECONDS and not loaded):
            return None
        if not suits_local_search(knowledge, self._as_plan):
            return None
        ends = ends_of(knowledge)
        if self._as_plan:
            return 4 if knowledge.puzzle.coins <= 12 else 2 if ends <= 3000 else 0
        if ends <= 750 or has_one_fake(knowledge.puzzle):
            return 4
        return 2 if ends <= 3000 or knowledge.puzzle.goal not in ("full", "which") else 0

    def _targets(self) -> list[int]:
        """Weighings above the lower bound that would be a gain: the nearest, halfway, the most."""
        standing = self._standing
        least, best = standing.bound.weighings, standing.weighings
        if standing.enough > least:
            return [standing.enough]
        if best is None:
            return [least + 1]
        return sorted({least + 1, (least + best) // 2, best - 1} - {least, best})

    def _exact_turn(self, share: int) -> None:
        standing = self._standing
        self._offer(self._exact_within(self._exact, None, share))
        for i, weighings in enumerate(self._targets()):
            if weighings < (standing.weighings or MAX_WEIGHINGS + 1):
                self._offer(self._exact_within(self._exact, weighings, share // (4 if i else 2)))
        if standing.weighings is None and not standing.done:
            standing.doing, found = "looking for any strategy", None
            with standing.effort.share(share):
                found = self._exact.greedy()
            self._offer(found)

    def _exact_within(self, search: Exhaustive, weighings: int | None, share: int) -> Found | None:
        """Search ever wider within `weighings`; if None, within the lower bound as it rises."""
        standing = self._standing
        with standing.effort.share(share):
            while not standing.done:
                target = weighings or standing.bound.weighings
                if not standing.bound.weighings <= target <= MAX_WEIGHINGS:
                    break
                standing.doing = f"searching exhaustively within {target}"
                found = search.within(target, self._breadths[search, target])
                if found is True:
                    what = "plan" if self._as_plan else "strategy"
                    bound = reasons.by_search(standing.knowledge, target, what)
                    standing.prove(bound, "exact search")
                elif found is False:
                    self._breadths[search, target] *= 4
                    standing.effort.spend(100)
                else:
                    return found
        return None

    def _offer(self, found: Found | None) -> None:
        if found:
            self._standing.offer(found(), "exact search")

    def _repetition_turn(self) -> None:
        standing = self._standing
        standing.doing = "repeating each weighing"
        if not self._as_plan and (found := by_repetition(standing.knowledge, standing.effort)):
            standing.offer(found, "construction")

    def _local_turn(self, turn: int) -> None:
        standing, least = self._standing, self._standing.bound.weighings
        if standing.weighings is None:
            # Most puzzles meet their bound, and finding that costs no more than finding less.
            slacks = (0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144) if self._as_plan else (0,)
            ceilings = [*(least + slack for slack in slacks), MAX_WEIGHINGS]
            any(self._local_within(w, turn) for w in ceilings if w <= MAX_WEIGHINGS)
        elif standing.weighings > standing.enough + 1:
            self._local_within(standing.enough, turn)
        while standing.weighings and not standing.done:
            if not self._local_within(standing.weighings - 1, turn + 1):
                break

    def _local_within(self, weighings: int, turn: int) -> bool:
        standing, search = self._standing, self._local
        within = f"within {weighings}" if weighings < MAX_WEIGHINGS else "for any strategy"
        standing.doing = f"searching locally {within}"
        if found := search.within(weighings, turn):
            standing.offer(found, "local search")
        return found is not None

    @cached_property
    def _local(self) -> LocalSearch | LocalPlans:
        from oddcoin._compiled.loading import load_kernels

        standing = self._standing
        search: LocalSearch | LocalPlans
        if self._as_plan:
            from oddcoin._solvers.local.plans import LocalPlans

            search = LocalPlans(standing)
        else:
            from oddcoin._solvers.local.strategies import LocalSearch

            space = self._space
            if not isinstance(space, ClassSpace):
                space = ClassSpace(standing.knowledge, standing.effort)
            search = LocalSearch(space, standing)
        standing.doing = "compiling"
        effort = standing.effort
        with effort.pause() if standing.settings.patient else nullcontext():
            load_kernels(
                search.kernels, lambda: standing.report(_COMPILING, notice=True), effort.look
            )
        return search
