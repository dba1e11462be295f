"""A large subtree, held as one array of integers.

A node at position p is: its three links (l, b, r), the size of a pan, the left coins and the
right coins. A link of 0 is an outcome that cannot happen, a link above 0 is the position of a
node, and a link below 0 is minus the position of an end. An end is the one scenario that is
left: `width` coins, the light ones negative, padded with zeros. The root is at position 0.
"""

from __future__ import annotations

from array import array
from typing import NamedTuple

from oddcoin._model.goals.goal import Answer
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.strategy import Node, Strategy
from oddcoin._model.weighing import Outcome, Weighing

PAN_SIZE, PANS = 3, 4  # where these lie in a node


class FlatTree(NamedTuple):
    """The array, and what is needed to read it."""

    cells: array[int]
    width: int  # the most fakes in a scenario
    coins: int  # the highest coin that it may use
    ends: int
    puzzle: Rules | None = None  # whose goal gives the answers; set once the tree is grown

    def pans(self, at: int) -> tuple[array[int], array[int]]:
        """The left and the right coins of the node at this position."""
        start, size = at + PANS, self.cells[at + PAN_SIZE]
        return self.cells[start : start + size], self.cells[start + size : start + 2 * size]

    def answer(self, link: int) -> Answer:
        """The answer at the end that a link below 0 leads to."""
        fakes = filter(None, self.cells[-link : self.width - link])
        scenario = Scenario(sorted([(abs(coin), 1 if coin > 0 else -1) for coin in fakes]))
        assert self.puzzle is not None
        return next(self.puzzle.answers(scenario))


class FlatNode(Node):
    """One node of a flat tree."""

    __slots__ = ("at", "tree")

    def __init__(self, tree: FlatTree, at: int = 0) -> None:
        self.tree, self.at, self.outcomes = tree, at, BALANCE.outcomes

    @property
    def weighing(self) -> Weighing:
        return Weighing.of(*self.tree.pans(self.at))

    def _after(self, outcome: Outcome) -> Strategy | None:
        link = self.tree.cells[self.at + self.outcomes.index(outcome)]
        if link > 0:
            return FlatNode(self.tree, link)
        return self.tree.answer(link) if link else None
