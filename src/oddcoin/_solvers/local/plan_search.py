"""The local search for plans: which lengths to try, and whether by packing or by annealing."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from random import Random

from oddcoin._model.strategies.strategy import Plan
from oddcoin._solvers.exact.decoding import plan_of, table_fits, weighings_by_sides
from oddcoin._solvers.local.packing import (
    LONGEST_PACKING,
    PACKING_KERNELS,
    Packing,
    can_pack,
    groups_for,
)
from oddcoin._solvers.local.plans import PlanAnnealer
from oddcoin._solvers.standing import Standing

_SLACKS = (0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144)
_WORK = 300_000  # in the first turn
_GROWTH = {1: 3.0, 2: 1.45}  # by the fakes: about how many times the coins one more weighing takes
_HOPELESS = 0.75  # a length is given up if its packings stay under this share of the coins


class PlanSearch:
    """Its plans tell every scenario apart, whatever the goal."""

    kernels = (*PlanAnnealer.kernels, *PACKING_KERNELS)

    def __init__(self, standing: Standing) -> None:
        self._standing, self._puzzle = standing, standing.knowledge.puzzle
        self._climbed = False
        self._packings: dict[int, list[tuple[Packing, Iterator[list[list[int]] | None]]]] = {}
        self._visits: Counter[int] = Counter()

    @cached_property
    def _annealer(self) -> PlanAnnealer:
        return PlanAnnealer(self._standing)

    def within(self, weighings: int, turn: int) -> Plan | None:
        """A plan, if one turns up. Each later `turn` works twice as hard.

        Far above the bound, a long plan costs as much as a short one. So the first such call
        climbs from the bound.
        """
        least = self._standing.bound.weighings
        if weighings > least + 1 and not self._climbed:
            self._climbed = True
            for length in self._climb(least, weighings):
                if plan := self._of_length(length, 0):
                    return plan
        return self._of_length(weighings, turn)

    def _climb(self, least: int, most: int) -> Iterator[int]:
        coins, reach = self._puzzle.coins, 0.0
        for length in range(least, most):
            if not self._packs(length):
                yield from [length] * (length - least in _SLACKS)
            elif not 0 < (reach := reach * _GROWTH[max(self._puzzle.fake_counts)]) < coins:
                yield length
                reach = self._most(length)

    def _packs(self, length: int) -> bool:
        return length <= LONGEST_PACKING and can_pack(self._puzzle)

    def _most(self, length: int) -> int:
        return max((packing.most for packing, _ in self._packings.get(length, ())), default=0)

    def _of_length(self, length: int, turn: int) -> Plan | None:
        knowledge = self._standing.knowledge
        if not table_fits(knowledge, length):
            return None
        if not self._packs(length):
            return self._annealer.within(length, turn)
        sides = self._pack(length, _WORK << min(turn, 20))
        return (
            plan_of(knowledge, weighings_by_sides(sides), self._standing.effort) if sides else None
        )

    def _pack(self, length: int, work: int) -> list[list[int]] | None:
        """Give each group a turn, and every other turn to the one that has packed most."""
        standing, coins = self._standing, self._puzzle.coins
        groups, packings = groups_for(length, coins), self._packings.setdefault(length, [])
        while work > 0 and not 0 < self._most(length) < _HOPELESS * coins:
            number, again = divmod(self._visits[length], 2)
            self._visits[length] += 1
            if len(packings) == number < len(groups):
                chance = Random(f"{standing.settings.seed} {length} {number}")
                packing = Packing(self._puzzle, groups[number], chance, standing.effort)
                packings.append((packing, packing.rounds()))
            leader = max(packings, key=lambda pair: pair[0].most)
            packing, rounds = leader if again else packings[number % len(groups)]
            start = packing.work
            while packing.work < start + _WORK // 3:
                if sides := next(rounds):
                    return sides
                if packing.most < _HOPELESS * coins:
                    break
            work -= packing.work - start
        return None
