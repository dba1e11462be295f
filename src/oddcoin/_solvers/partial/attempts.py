"""The searches that the engine runs side by side, behind one face."""

from abc import ABC, abstractmethod
from collections import Counter

from oddcoin._model.limits import MAX_WEIGHINGS
from oddcoin._model.strategies.strategy import Strategy

_MOST_STRAYING = 14


class Attempt(ABC):
    """A limited discrepancy search: taking the move of rank i uses up i of the *straying*."""

    def __init__(self) -> None:
        self._straying: Counter[int] = Counter()
        self.nodes = self.tried = 0
        self.hope = MAX_WEIGHINGS  # aimed at first, since a search with no slack wanders less

    def improve(self, weighings: int, turn: int = 0) -> int | None:
        """The length of a strategy within so many weighings, if one is found."""
        hope = self.hope + (turn % 2 == 0)  # it may be just out of reach
        return self._stray(min(hope, weighings)) or self._stray(weighings)

    def _stray(self, weighings: int) -> int | None:
        while self._straying[weighings] <= _MOST_STRAYING:
            if length := self.length_within(weighings, self._straying[weighings]):
                return length
            self._straying[weighings] += 1
        return None

    @abstractmethod
    def length_within(self, weighings: int, straying: int) -> int | None:
        """The length of a strategy within so many weighings, if one is found."""

    @abstractmethod
    def strategy(self) -> Strategy | None:
        """The shortest that was found."""
