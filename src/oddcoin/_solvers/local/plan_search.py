"""The local search for plans: which lengths to try, and whether by packing or by annealing."""

from functools import cache, cached_property, partial
from random import Random

from oddcoin._model.strategies.strategy import Plan
from oddcoin._solvers.exact.decoding import plan_of, table_fits, weighings_by_sides
from oddcoin._solvers.local.packing import (
    LONGEST_PACKING,
    PACKING_KERNELS,
    Packing,
    groups_for,
    suits_packing,
)
from oddcoin._solvers.local.plans import PlanAnnealer
from oddcoin._solvers.standing import Standing

_SLACKS = (0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144)
_NEAR, _GLANCE = 3, 4  # weighings; and the turns of work by which a glance falls short
_WORK = 300_000  # in the first turn
_GROWTH = {1: 3.0, 2: 1.42}  # by the fakes: about how many times the coins one more weighing takes
_HOPELESS = 0.75  # a length is given up if its packings stay under this share of the coins


class PlanSearch:
    """Its plans tell every scenario apart, whatever the goal."""

    kernels = (*PlanAnnealer.kernels, *PACKING_KERNELS)

    def __init__(self, standing: Standing) -> None:
        self._standing, self._puzzle = standing, standing.knowledge.puzzle
        self._passed = 0
        self._packings: dict[int, list[Packing]] = {}
        self._groups = cache(partial(groups_for, self._puzzle.coins))

    @cached_property
    def _annealer(self) -> PlanAnnealer:
        return PlanAnnealer(self._standing)

    def within(self, weighings: int, turn: int) -> Plan | None:
        """A plan, if one turns up. Each later `turn` works twice as hard.

        Far above the bound, a long plan costs as much as a short one. So it first climbs through
        the shorter lengths that it has not yet passed.
        """
        least = self._standing.bound.weighings
        for length in range(max(least, self._passed + 1), weighings):
            self._passed = length
            if self._is_promising(length, least) and (plan := self._of_length(length, 0)):
                return plan
        self._passed = max(self._passed, weighings)
        return self._of_length(weighings, turn)

    def _is_promising(self, length: int, least: int) -> bool:
        if not self._packs(length):
            return length - least in _SLACKS
        if not self._most(known := max(self._packings, default=0)):
            return True
        growth = _GROWTH[max(self._puzzle.fake_counts)]
        return self._most(known) * growth ** (length - known) >= self._puzzle.coins

    def _packs(self, length: int) -> bool:
        return length <= LONGEST_PACKING and suits_packing(self._puzzle)

    def _most(self, length: int) -> int:
        return max((packing.most for packing in self._packings.get(length, ())), default=0)

    def _of_length(self, length: int, turn: int) -> Plan | None:
        knowledge = self._standing.knowledge
        if not table_fits(knowledge, length):
            return None
        if not self._packs(length):
            return self._anneal(length, turn)
        sides = self._pack(length, _WORK << min(turn, 20))
        return (
            plan_of(knowledge, weighings_by_sides(sides), self._standing.effort) if sides else None
        )

    def _anneal(self, length: int, turn: int) -> Plan | None:
        """A length far under the best so far gets only a glance, since there are many to try."""
        far = length + _NEAR < (self._standing.weighings or 0)
        return self._annealer.within(length, turn - _GLANCE * far)

    def _pack(self, length: int, work: int) -> list[list[int]] | None:
        """Go on with the packing that is owed most work."""
        coins = self._puzzle.coins
        overtime = -3 * _WORK  # where there are words enough, and only the pans are uneven
        # A poor group can make a length look hopeless, so the nearest gain is never given up.
        needed = 0 if length + 1 == self._standing.weighings else _HOPELESS * coins
        while not 0 < (most := self._most(length)) < needed:
            if work <= overtime * (most >= coins):
                break
            packing = self._next_packing(length, most)
            start = packing.work
            if sides := next(packing.rounds):
                return sides
            work -= packing.work - start
        return None

    def _next_packing(self, length: int, most: int) -> Packing:
        """The one with most words gets three shares. Another group joins when that is cheap."""
        packings, groups = self._packings.setdefault(length, []), self._groups(length)

        def had(packing: Packing) -> float:
            return packing.work / (3 if packing.most == most else 1)

        if len(packings) < len(groups) and all(had(own) > 3**length / 2 for own in packings):
            chance = Random(f"{self._standing.settings.seed} {length} {len(packings)}")
            group = groups[len(packings)]
            packings.append(Packing(self._puzzle, group, chance, self._standing.effort))
        return min(packings, key=had)
