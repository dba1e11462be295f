"""Lists the legal weighings of a partition, one for each that differs by more than symmetry.

Coins of a class can trade places, so only how many go on each pan matters. Swapping the pans only
renames outcomes, so the first class placed unevenly leans left. A pair of like cleared coins,
one on each pan, changes no outcome. Of the 18 weighings of four like coins, that leaves 1 v 2 and
1 2 v 3 4. A puzzle's own rule, or a scale that is not mirrored, may tell the pans apart or ask
for such a pair. Then only the first of the three is used.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import islice
from math import prod

from oddcoin._model.weighing import Weighing
from oddcoin._solvers.effort import Effort
from oddcoin._solvers.listed.listing import Listing
from oddcoin._solvers.listed.symmetry import Partition, Symmetry

_Pans = tuple[tuple[int, ...], tuple[int, ...]]
# The pans, and the scenarios that give each outcome.
ListedMove = tuple[_Pans, tuple[int, ...]]

_MOST_KEPT = 20_000  # a partition with more weighings than this is not listed in advance
_SAMPLES = 200
_MOST_CACHED_BITS = 2**31


class LegalMoves:
    """Makes weighings class by class, and keeps those of small partitions."""

    def __init__(self, listing: Listing, symmetry: Symmetry, effort: Effort) -> None:
        self._listing, self._symmetry, self._effort = listing, symmetry, effort
        self._limit = listing.puzzle.pan_limit or len(symmetry.coins)
        self._kept: dict[Partition, list[ListedMove] | None] = {}
        self._moves: dict[_Pans, ListedMove] = {}
        self._random = random.Random(0)

    def batches(self, partition: Partition) -> Iterator[list[ListedMove]]:
        """All the weighings. Where they are many, a random sample comes first."""
        ways = prod((len(coins) + 1) * (len(coins) + 2) // 2 for coins, _ in partition)
        few = min(ways, (len(partition) + 1) ** min(2 * self._limit, 20)) <= 3 * _MOST_KEPT
        if few and (kept := self.every(partition)) is not None:
            yield kept
            return
        samples = (next(self._weighings(partition, shuffled=True), None) for _ in range(_SAMPLES))
        yield [self._move(pans) for pans in samples if pans]
        every = self._weighings(partition)
        while batch := list(islice(every, _SAMPLES)):
            yield [self._move(pans) for pans in batch]

    def every(self, partition: Partition) -> list[ListedMove] | None:
        """All the weighings, the smallest first; None if they are too many to keep."""
        if partition not in self._kept:
            if len(self._kept) > 5000:
                self._kept.clear()
            every = list(islice(self._weighings(partition), _MOST_KEPT + 1))
            every.sort(key=lambda pans: (len(pans[0] + pans[1]), sorted(pans[0] + pans[1]), pans))
            self._kept[partition] = None if len(every) > _MOST_KEPT else [*map(self._move, every)]
        return self._kept[partition]

    def _move(self, pans: _Pans) -> ListedMove:
        if (move := self._moves.get(pans)) is None:
            size = self._listing.full.bit_length()
            if len(self._moves) * (3 * size + 3000) > _MOST_CACHED_BITS:
                self._moves.clear()
                self._kept.clear()
            self._effort.spend((2 + size // 2000) * len(pans[0] + pans[1]))
            move = self._moves[pans] = pans, self._listing.outcomes(*pans)
        return move

    def _weighings(self, partition: Partition, shuffled: bool = False) -> Iterator[_Pans]:
        ruled, limit = not self._symmetry.folds, self._limit
        units = [[m[coins[0] - 1] for m in self._symmetry.measures] for coins, _ in partition]
        # What the classes from each one on can still add to each measure.
        reach = [[0] * len(self._symmetry.measures)]
        for (coins, _), unit in zip(partition[::-1], units[::-1], strict=True):
            most = min(len(coins), limit)
            reach.insert(0, [r + most * u for r, u in zip(reach[0], unit, strict=True)])

        def place(i: int, pans: _Pans, leads: list[int], level: bool) -> Iterator[_Pans]:
            left, right = pans
            if i == len(partition) or len(left) == len(right) == limit:
                if left and right and not any(leads) and (not ruled or self._allows(pans)):
                    yield tuple(sorted(left)), tuple(sorted(right))
                return
            coins, cleared = partition[i]
            low, high = _lead_range(len(coins), leads, units[i], reach[i + 1])
            options = [
                (a, b)
                for a in range(min(len(coins), limit - len(left)) + 1)
                for b in range(
                    max(a - high, 0), min(len(coins) - a, limit - len(right), a - low) + 1
                )
                # Cleared coins on both pans add nothing, unless they make a weighing legal.
                if ruled or not (cleared and a and b)
                if ruled or shuffled or not level or a >= b
            ]
            self._effort.spend(2 + len(options))
            if shuffled:
                self._shuffle(options, len(coins), cleared)
            for a, b in options:
                moved = [lead + (a - b) * unit for lead, unit in zip(leads, units[i], strict=True)]
                more = left + coins[:a], right + coins[a : a + b]
                yield from place(i + 1, more, moved, level and a == b)

        return place(0, ((), ()), [0] * len(self._symmetry.measures), True)

    def _shuffle(self, options: list[tuple[int, int]], size: int, cleared: bool) -> None:
        """A large class of suspects tends to be cut into thirds."""
        if cleared or size < 3:
            self._random.shuffle(options)
        else:
            a, b = (self._random.gauss(size / 3, 0.6) for _ in range(2))
            options.sort(key=lambda option: abs(option[0] - a) + abs(option[1] - b))

    def _allows(self, pans: _Pans) -> bool:
        self._effort.spend(15)
        return self._listing.puzzle.objection(Weighing.of(*pans)) is None


def _lead_range(size: int, leads: list[int], units: list[int], reach: list[int]) -> tuple[int, int]:
    """How many more of a class the left pan may hold, if later classes are to even the pans."""
    low, high = -size, size
    for lead, unit, most in zip(leads, units, reach, strict=True):
        if unit:
            low, high = max(low, -((most + lead) // unit)), min(high, (most - lead) // unit)
        elif abs(lead) > most:
            return size + 1, -size - 1
    return low, high
