"""Strategies whose subtrees each serve many paths, by assuming less than any of them knows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from oddcoin._model.goals.goal import Answer
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.patterns import Pattern
from oddcoin._model.strategies.renamed import Renamed, old_numbers, renamed
from oddcoin._model.strategies.strategy import Branch, Node, Strategy
from oddcoin._model.weighing import Outcome, Weighing

# Where the fakes lie that are still followed, and the right answer if that names no coin; with
# the most lies that the scale may still tell.
Assumed = Mapping[tuple[Pattern, Answer | None], int]


class Assuming(Branch):
    """A template that says what it solves. Its coins are numbered class by class.

    The `genuine` coins come last. Any coin that its renaming leaves out is never weighed or named.
    """

    __slots__ = ("cases", "genuine", "sizes")

    def __init__(self, top: Branch, sizes: Sequence[int], genuine: int, cases: Assumed) -> None:
        super().__init__(top.weighing, list(map(top.after, top.outcomes)), top.outcomes)
        self.sizes, self.genuine, self.cases = sizes, genuine, cases


class Trimmed(Node):
    """The tree `whole`, less the outcomes that cannot happen given `knowledge`.

    Below a renaming, the knowledge covers only the coins that the template has, in its numbers.
    """

    def __init__(
        self, whole: Node, knowledge: Knowledge, made: dict[object, Trimmed] | None = None
    ) -> None:
        self.whole, self.knowledge, self.outcomes = whole, knowledge, whole.outcomes
        self._made = {} if made is None else made
        self._children: dict[Outcome, Strategy | None] = {}

    @property
    def weighing(self) -> Weighing:
        return self.whole.weighing

    def _after(self, outcome: Outcome) -> Strategy | None:
        if outcome not in self._children:
            self._children[outcome] = self._child(outcome)
        return self._children[outcome]

    @cached_property
    def _left(self) -> dict[Outcome, Knowledge]:
        return self.knowledge.split_as_written(self.weighing)

    def _child(self, outcome: Outcome) -> Strategy | None:
        child = self.whole._after(outcome)
        if child is None or not (left := self._left[outcome]):
            return None
        if isinstance(child, Renamed):
            inner = _seen_by(child, left)
            return renamed(self._shared(child.template, inner), child.renaming)
        return self._shared(child, left) if isinstance(child, Node) else child

    def _shared(self, whole: Node, knowledge: Knowledge) -> Trimmed:
        key = whole, knowledge.classes, frozenset(knowledge.patterns.items())
        return self._made.setdefault(key, Trimmed(whole, knowledge, self._made))


def _seen_by(node: Renamed, knowledge: Knowledge) -> Knowledge:
    """The knowledge in a template's own numbers. Each class is wholly in it, or wholly left out."""
    inner = [old_numbers(node.renaming, pan) for pan in knowledge.classes]
    kept = sorted((i for i, pan in enumerate(inner) if pan), key=lambda i: inner[i].first)
    number = {old: new for new, old in enumerate(kept)}
    patterns: dict[Pattern, int] = {}
    for pattern, told in knowledge.patterns.items():
        seen = tuple(sorted([(number[g], offset) for g, offset in pattern if g in number]))
        patterns[seen] = min(told, patterns.get(seen, told))
    return Knowledge(knowledge.puzzle, (), [inner[i] for i in kept], patterns)
