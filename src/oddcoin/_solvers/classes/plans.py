"""The exhaustive search for plans over classes, for puzzles with too many coins to list."""

from collections.abc import Sequence

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.weighing import Pan, Weighing
from oddcoin._solvers.classes.space import ClassSpace
from oddcoin._solvers.classes.states import (
    Move,
    Patterns,
    cut,
    part_sizes,
    split_patterns,
    state_of,
)
from oddcoin._solvers.effort import Effort


class ClassPlans:
    """Like `ExactSearch`, but one move must serve all the knowledge that is still open.

    Coins are alike only if all the weighings so far placed them alike, so classes are cut and never
    joined. A coin that is cleared in all open knowledge serves as a genuine one: what is settled
    stays so, whatever is weighed later. A move is lost if it leaves any knowledge whose bound for
    strategies exceeds the weighings left.
    """

    def __init__(self, knowledge: Knowledge, space: ClassSpace, effort: Effort) -> None:
        self._space, self._effort = space, effort
        self._root, (*self._classes, _) = state_of(knowledge)
        self._coins = Pan(range(1, knowledge.puzzle.all_coins + 1))
        self.breadth = 1
        self.nodes = self.tried = 0

    def within(self, weighings: int) -> list[Weighing] | bool:
        """A plan; or True if there is proved to be none, and False if unsure."""
        return self._extend(self._classes, [dict(self._root.patterns)], weighings)

    def _extend(
        self, classes: Sequence[Pan], frontier: Sequence[Patterns], weighings: int
    ) -> list[Weighing] | bool:
        if not frontier:
            return []
        self.nodes += 1
        live = sorted({group for patterns in frontier for p in patterns for group, _ in p})
        number = {group: index for index, group in enumerate(live)}
        frontier = [
            {tuple([(number[g], offset) for g, offset in p]): lies for p, lies in patterns.items()}
            for patterns in frontier
        ]
        classes = [classes[group] for group in live]
        genuine = self._coins - Pan.union(classes)
        sizes, proved = [len(pan) for pan in classes], True
        self._effort.spend(10 * len(frontier) * len(classes))  # for setting up the moves
        breadth = self.breadth * (50 if weighings == 1 else 1)
        for count, move in enumerate(self._space.moves(sizes, frontier, len(genuine), weighings)):
            if count > breadth:
                return False
            if move is not None:
                found = self._try(classes, genuine, frontier, move, weighings)
                if not isinstance(found, bool):
                    return found
                proved &= found
        return proved

    def _try(
        self,
        classes: Sequence[Pan],
        genuine: Pan,
        frontier: Sequence[Patterns],
        move: Move,
        weighings: int,
    ) -> list[Weighing] | bool:
        self.tried += 1
        sizes = part_sizes([len(pan) for pan in classes], move)
        after = []
        for patterns in frontier:
            for child in filter(None, split_patterns(patterns, sizes, self._space.scale)):
                self._effort.spend(10 + 8 * len(child))
                if (least := self._space.bound_of(sizes, child)) >= weighings:
                    return True
                after += [child] * (least > 0)
        parts = cut(classes, move)
        found = self._extend(parts, after, weighings - 1)
        if isinstance(found, bool):
            return found
        lead = sum(a - b for a, b in move)
        left = Pan.union([*parts[0::3], genuine.part(0, -lead)])
        return [Weighing(left, Pan.union([*parts[1::3], genuine.part(0, lead)])), *found]
