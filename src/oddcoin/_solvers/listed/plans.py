"""The exhaustive search for plans over listed scenarios.

The order of a plan does not matter. So each of its weighings must do as the next one for all the
knowledge that is open, and a weighing that has been refuted need not be tried further down: if no
plan starts with A and B, then none starts with A, C and B. Weighings that differ only by coins
which the earlier ones placed alike form an orbit, and are refuted together. After 1 2 v 3 4, that
holds for 1 v 3 and 4 v 2. A weighing that leaves the open knowledge as it was is in no shortest
plan.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from oddcoin._model.weighing import Weighing
from oddcoin._solvers.effort import Effort
from oddcoin._solvers.listed.legal_moves import ListedMove
from oddcoin._solvers.listed.space import ListedSpace

_Alike = Sequence[frozenset[int]]


class ListedPlans:
    """Like `ExactSearch`, it tries the first `breadth` moves, and proves only if none was cut."""

    def __init__(self, space: ListedSpace, moves: list[ListedMove], effort: Effort) -> None:
        self._space, self._effort = space, effort
        self._moves = moves
        self.breadth = 1
        self.nodes = self.tried = 0

    @classmethod
    def of(cls, space: ListedSpace, effort: Effort) -> ListedPlans | None:
        """The search, unless the puzzle has too many different weighings to list."""
        classes = space.symmetry.partition(space.root)
        singles = tuple(
            ((coin,), False) for coins, cleared in classes if not cleared for coin in coins
        )
        moves = space.legal.every(singles + tuple(c for c in classes if c[1]))
        if moves is None:
            return None
        return cls(space, moves, effort)

    def within(self, weighings: int) -> list[Weighing] | bool:
        """A plan; or True if there is proved to be none, and False if unsure."""
        partition = self._space.symmetry.partition(self._space.root)
        classes = [frozenset(coins) for coins, cleared in partition if not cleared]
        found = self._extend([self._space.root], list(range(len(self._moves))), classes, weighings)
        return found if isinstance(found, bool) else [Weighing.of(*pans) for pans, _ in found]

    def _extend(
        self, frontier: list[int], allowed: list[int], classes: _Alike, weighings: int
    ) -> list[ListedMove] | bool:
        if not frontier:
            return []
        self.nodes += 1
        for state in frontier:
            if not (allowed := self._that_fit(state, weighings - 1, allowed)):
                return True
        if weighings == 1:
            return [self._moves[allowed[0]]]
        proved = True
        for count, (orbit, after) in enumerate(self._orbits(frontier, allowed, classes, weighings)):
            if count > self.breadth:
                return False
            self.tried += 1
            (left, right), _ = move = self._moves[orbit[0]]
            cut = (
                c for pan in classes for c in (pan & {*left}, pan & {*right}, pan - {*left, *right})
            )
            found = self._extend(after, allowed, [c for c in cut if len(c) > 1], weighings - 1)
            if not isinstance(found, bool):
                return [move, *found]
            proved &= found
            gone = set(orbit)  # even if it was not refuted, since then nothing here is a proof
            allowed = [index for index in allowed if index not in gone]
        return proved

    def _that_fit(self, state: int, ahead: int, allowed: list[int]) -> list[int]:
        """The moves after which counting leaves room for `state` with `ahead` more weighings."""
        listing, moves, cap = self._space.listing, self._moves, self._space.scale.base**ahead
        load, answer = listing.load, listing.answer
        lied = state << listing.width & listing.full
        self._effort.spend(2 + len(allowed))
        kept = []
        for index in allowed:
            for outcome in moves[index][1]:
                child = state & outcome | lied
                if load(child, ahead) > cap or (not ahead and child and not answer(child)):
                    break
            else:
                kept.append(index)
        return kept

    def _orbits(
        self, frontier: list[int], allowed: list[int], classes: _Alike, weighings: int
    ) -> list[tuple[list[int], list[int]]]:
        """The moves that are alike, and what they leave open, the most promising first."""
        listing = self._space.listing
        number = {coin: -i for i, pan in enumerate(classes) for coin in pan}
        orbits: defaultdict[object, list[int]] = defaultdict(list)
        for index in allowed:
            pans = (tuple(sorted([number.get(c, c) for c in pan])) for pan in self._moves[index][0])
            orbits[frozenset(pans) if self._space.symmetry.folds else tuple(pans)].append(index)
        self._effort.spend(4 * len(allowed) + 4 * len(orbits) * len(frontier))
        ranked = []
        for orbit in orbits.values():
            splits = [listing.split(state, self._moves[orbit[0]][1]) for state in frontier]
            after = {c for split in splits for c in split if c and not listing.answer(c)}
            loads = sorted(
                ((listing.load(c, weighings - 1), c.bit_count(), c) for c in after), reverse=True
            )
            score = sum(load * load for load, _, _ in loads), sum(n * n for _, n, _ in loads)
            ranked.append((score, orbit, [child for _, _, child in loads]))
        return [(orbit, after) for _, orbit, after in sorted(ranked) if set(after) != set(frontier)]


def greedy_plan(space: ListedSpace, effort: Effort) -> list[Weighing]:
    """Some plan, or none: each weighing is the best for the largest knowledge still open."""
    listing, weighings = space.listing, []
    frontier = {space.root}
    while frontier:
        largest = max(frontier, key=lambda state: (state.bit_count(), state))
        if (option := next(filter(None, space.options(largest, None)), None)) is None:
            return []
        pans, outcomes = option.move
        weighings.append(Weighing.of(*pans))
        effort.spend(5 * len(frontier))
        children = (child for state in frontier for child in listing.split(state, outcomes))
        frontier = {child for child in children if child and not listing.answer(child)}
    return weighings
