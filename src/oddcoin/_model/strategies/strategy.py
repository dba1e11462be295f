"""Strategies and plans."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence

from oddcoin._model.goals.goal import Answer
from oddcoin._model.weighing import OUTCOMES, Outcome, Weighing


class Node(ABC):
    """A weighing, and a strategy for each outcome. Large trees make their nodes when asked."""

    __slots__ = ()

    @property
    @abstractmethod
    def weighing(self) -> Weighing:
        """What to weigh now."""

    @abstractmethod
    def after(self, outcome: Outcome) -> Strategy | None:
        """How to go on; None where the outcome cannot happen, or nothing was given."""

    def __repr__(self) -> str:
        return f"<Node {self.weighing.left!r} v {self.weighing.right!r}>"


Strategy = Node | Answer


class Branch(Node):
    """A node that holds its three children."""

    __slots__ = ("_children", "_weighing")

    def __init__(self, weighing: Weighing, children: Sequence[Strategy | None]) -> None:
        """`children` follow the outcomes l, b and r."""
        self._weighing = weighing
        self._children = tuple(children)

    @property
    def weighing(self) -> Weighing:
        return self._weighing

    def after(self, outcome: Outcome) -> Strategy | None:
        return self._children[OUTCOMES.index(outcome)]


def walk(strategy: Strategy, depth: int | None = None) -> Iterator[tuple[str, Strategy]]:
    """Each node and answer with its path of outcomes, parents first, down to `depth` outcomes."""
    stack = [("", strategy)]
    while stack:
        path, here = stack.pop()
        yield path, here
        if isinstance(here, Node) and len(path) != depth:
            for outcome in reversed(OUTCOMES):
                if (child := here.after(outcome)) is not None:
                    stack.append((path + outcome, child))


class Plan:
    """Weighings fixed in advance, and the answer for each sequence of outcomes."""

    def __init__(self, weighings: Sequence[Weighing], table: Mapping[str, Answer]) -> None:
        """`table` is keyed by outcomes such as "lbr". It is empty if no answers are given."""
        self.weighings = tuple(weighings)
        self._table = table

    def decode(self, outcomes: str) -> Answer | None:
        """The answer after all the weighings; None if these outcomes cannot happen."""
        return self._table.get(outcomes)

    def table(self) -> Iterator[tuple[str, Answer]]:
        """The decoding table: each sequence of outcomes that can happen, and its answer."""
        return iter(self._table.items())

    def as_strategy(self, outcomes: str = "") -> Strategy | None:
        """The rest of the plan as a tree. Outcomes that cannot happen show only at its ends."""
        if len(outcomes) == len(self.weighings):
            return self.decode(outcomes)
        return _PlanNode(self, outcomes)

    def __repr__(self) -> str:
        return f"<Plan of {len(self.weighings)} weighings>"


def misreadings(outcomes: str, lies: int, start: int = 0) -> Iterator[str]:
    """The outcomes of a plan as a scale may show them, with up to `lies` wrong from `start` on."""
    yield outcomes
    for i in range(start, len(outcomes)) if lies else ():
        for wrong in OUTCOMES:
            if wrong != outcomes[i]:
                yield from misreadings(outcomes[:i] + wrong + outcomes[i + 1 :], lies - 1, i + 1)


class _PlanNode(Node):
    __slots__ = ("_outcomes", "_plan")

    def __init__(self, plan: Plan, outcomes: str) -> None:
        self._plan = plan
        self._outcomes = outcomes

    @property
    def weighing(self) -> Weighing:
        return self._plan.weighings[len(self._outcomes)]

    def after(self, outcome: Outcome) -> Strategy | None:
        return self._plan.as_strategy(self._outcomes + outcome)
