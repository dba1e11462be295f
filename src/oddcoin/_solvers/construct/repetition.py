"""A first strategy against any number of lies: repeat each weighing until one outcome must be true.

It is far from the fewest weighings, but it is there when the searches have found nothing.
"""

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.strategies.renamed import Renamed, Renaming, renamed
from oddcoin._model.strategies.strategy import Branch, Node, Strategy
from oddcoin._model.traits import Trait
from oddcoin._solvers.construct.one_fake import Construction, construct
from oddcoin._solvers.effort import Effort
from oddcoin._solvers.engine import Engine, Found

_Seen = tuple[int, ...]  # how often each outcome has been shown


class Repetition(Engine):
    """Takes lies, where the construction takes the rest."""

    method, takes = "construction", Construction.takes | {Trait.LIES}

    @classmethod
    def fits(cls, knowledge: Knowledge) -> bool:
        return (
            bool(knowledge.puzzle.lies) and not knowledge.history and Construction.fits(knowledge)
        )

    def within(self, weighings: int, turn: int) -> None:
        return None

    def at_all(self) -> Found:
        puzzle, repeater = self.knowledge.puzzle, _Repeater(self.standing.effort)
        honest = construct(Knowledge.of(puzzle.replace(lies=0)))
        return Found(lambda: repeater.guarded(honest, puzzle.all_coins, puzzle.lies))


class _Repeater:
    def __init__(self, effort: Effort) -> None:
        self._effort = effort
        self._made: dict[tuple[Node, int, _Seen], Strategy] = {}

    def guarded(self, honest: Strategy, coins: int, lies: int) -> Strategy:
        """An honest scale's strategy on this many coins, made proof against these lies."""
        if isinstance(honest, Renamed):
            inner = self.guarded(honest.template, len(honest.renaming), lies)
            return renamed(inner, honest.renaming)
        if isinstance(honest, Node) and lies:
            return self._repeat(honest, coins, lies, (0, 0, 0)) or honest
        return honest

    def _repeat(self, node: Node, coins: int, lies: int, seen: _Seen) -> Strategy | None:
        if (node, lies, seen) in self._made:
            return self._made[node, lies, seen]
        self._effort.spend(20)
        credible = [
            (after, left)
            for outcome, count in zip(node.outcomes, seen, strict=True)
            if (after := node.after(outcome)) and (left := lies - sum(seen) + count) >= 0
        ]
        if len(credible) < 2:
            return next((self.guarded(after, coins, left) for after, left in credible), None)
        more = [tuple(count + (i == j) for j, count in enumerate(seen)) for i in range(3)]
        children = [self._repeat(node, coins, lies, then) for then in more]
        branch = Branch(node.weighing, children, node.outcomes)
        # Renamed to itself, so that the checker sees that many paths share this subtree.
        made = self._made[node, lies, seen] = Renamed(branch, Renaming([range(1, coins + 1)]))
        return made
