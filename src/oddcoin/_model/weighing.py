"""Pans, weighings and outcomes."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple, Self

from oddcoin._model.errors import InputError
from oddcoin._model.values import shown, whole_number
from oddcoin._model.words import listed

Outcome = str  # one letter, which the instrument gives


class Pan:
    """A set of coins, kept as ranges so that 10**18 of them cost nothing.

    It supports `in`, `len()` and iteration in rising order.
    """

    __slots__ = ("_edges", "_size")

    def __init__(self, coins: Iterable[int] = ()) -> None:
        edges: list[int] = []
        if isinstance(coins, range) and coins.step == 1:
            edges = [coins.start, coins.stop] if coins else []
        else:
            for coin in sorted(set(coins)):
                if edges and edges[-1] == coin:
                    edges[-1] = coin + 1
                else:
                    edges += (coin, coin + 1)
        self._set(edges)

    def _set(self, edges: list[int]) -> None:
        self._edges = tuple(edges)
        self._size = sum(edges[1::2]) - sum(edges[::2])

    @classmethod
    def of_ranges(cls, ranges: Iterable[range]) -> Self:
        """The coins in any of `ranges`, which may overlap and come in any order."""
        edges: list[int] = []
        for start, stop in sorted((run.start, run.stop) for run in ranges if run):
            if edges and edges[-1] >= start:
                edges[-1] = max(stop, edges[-1])
            else:
                edges += (start, stop)
        pan = cls.__new__(cls)
        pan._set(edges)
        return pan

    @staticmethod
    def union(pans: Iterable[Pan]) -> Pan:
        """The coins on any of `pans`."""
        return Pan.of_ranges(run for pan in pans for run in pan.ranges())

    def ranges(self) -> Iterator[range]:
        """The runs of consecutive coins, in rising order."""
        return map(range, self._edges[::2], self._edges[1::2])

    def part(self, start: int, stop: int) -> Pan:
        """The coins at positions `start` to `stop`, as in a slice."""
        taken = []
        for run in self.ranges():
            if stop <= 0:
                break
            taken.append(run[max(start, 0) : stop])
            start -= len(run)
            stop -= len(run)
        return Pan.of_ranges(taken)

    def _within(self, run: range, inside: bool) -> Iterator[range]:
        """The pieces of `run` that lie inside this pan, or outside it."""
        first = bisect_right(self._edges, run.start)
        last = bisect_right(self._edges, run.stop - 1)
        cuts = (run.start, *self._edges[first:last], run.stop)
        skip = (first % 2 == 1) != inside
        return map(range, cuts[skip::2], cuts[skip + 1 :: 2])

    def __and__(self, other: Pan) -> Pan:
        return Pan.of_ranges(piece for run in self.ranges() for piece in other._within(run, True))

    def __sub__(self, other: Pan) -> Pan:
        return Pan.of_ranges(piece for run in self.ranges() for piece in other._within(run, False))

    def __or__(self, other: Pan) -> Pan:
        return Pan.union((self, other))

    @property
    def first(self) -> int:
        """The lowest coin."""
        return self._edges[0]

    @property
    def last(self) -> int:
        """The highest coin."""
        return self._edges[-1] - 1

    def __contains__(self, coin: int) -> bool:
        return bisect_right(self._edges, coin) % 2 == 1

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.ranges())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pan):
            return NotImplemented
        pairs = zip_longest(self.ranges(), other.ranges())
        return self is other or (len(self) == len(other) and all(a == b for a, b in pairs))

    def __hash__(self) -> int:
        return hash((self._size, *islice(self.ranges(), 4)))

    def __repr__(self) -> str:
        if len(self) <= 20:
            return f"Pan({list(self)})"
        runs = [repr(run) for run in islice(self.ranges(), 9)]
        return f"Pan.of_ranges([{', '.join(runs if len(runs) < 9 else [*runs[:8], '...'])}])"


class Weighing(NamedTuple):
    """The coins on the left pan and those on the right. A puzzle says whether that is legal."""

    left: Pan
    right: Pan

    @classmethod
    def of(cls, left: Iterable[int], right: Iterable[int]) -> Weighing:
        """A weighing from any two collections of coins."""
        return cls(*(pan if isinstance(pan, Pan) else Pan(pan) for pan in (left, right)))


class Reading(NamedTuple):
    """A weighing, and the outcome that the scale showed."""

    weighing: Weighing
    outcome: Outcome


def vetted_outcome(outcome: object, outcomes: Sequence[Outcome]) -> Outcome:
    """`outcome`, which must be one of `outcomes`."""
    if not isinstance(outcome, str) or outcome not in outcomes:
        choices = listed(map(repr, outcomes), "or")
        raise InputError(f"An outcome must be {choices}, not {shown(outcome)}.")
    return outcome


def vetted_pan(coins: object) -> Pan:
    """The pan of a collection of coin numbers."""
    if isinstance(coins, Pan | range):
        return coins if isinstance(coins, Pan) else Pan(coins)
    if isinstance(coins, str) or not isinstance(coins, Iterable):
        raise InputError(f"A pan must be a collection of coin numbers, not {shown(coins)}.")
    numbers = [whole_number(coin, "A coin", 1) for coin in coins]
    if len(pan := Pan(numbers)) < len(numbers):
        raise InputError("That weighing is not legal: a coin is on one pan twice.")
    return pan
