"""Weighings that hold the same places of several rows of coins."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from oddcoin._model.strategies.lazy_pans import LazyPan
from oddcoin._model.strategies.renamed import Renaming
from oddcoin._model.weighing import Pan, Weighing

_FEW_RANGES = 2000


def in_columns(rows: Sequence[Renaming], columns: Weighing) -> Weighing:
    """The weighing of the coins that stand in some columns. Each row gives a column one coin."""
    if all(type(pan) is Pan and len([*pan.ranges()]) <= _FEW_RANGES for pan in columns):
        spread = ([run for row in rows for run in row.of_ranges(pan.ranges())] for pan in columns)
        return Weighing(*map(Pan.of_ranges, spread))
    # Each run of a row, and what turns its coins into their columns.
    strips = sorted(
        (run.start, run.stop, column - run.start)
        for row in rows
        for run, column in zip(
            row.ranges, accumulate(map(len, row.ranges), initial=1), strict=False
        )
    )
    rule = strips, columns
    return Weighing(*(_ColumnPan(rule, arm, len(rows)) for arm in range(len(columns))))


class _ColumnPan(LazyPan):
    __slots__ = ("_columns", "_strips")

    def __init__(
        self, rule: tuple[list[tuple[int, int, int]], Weighing], arm: int, rows: int
    ) -> None:
        self._strips, self._columns = rule[0], rule[1][arm]
        super().__init__(rule, arm, rows * len(self._columns), self._strips[-1][1])

    def _stripes(self, window: range) -> Iterator[range]:
        for start, stop, shift in self._strips:
            if own := range(max(start, window.start) + shift, min(stop, window.stop) + shift):
                # Stripes are not joined first, since that would look ahead at every level.
                columns = self._columns
                runs = (
                    columns._stripes(own)
                    if isinstance(columns, LazyPan)
                    else columns._within(own, True)
                )
                for run in runs:
                    yield range(max(run.start, own.start) - shift, min(run.stop, own.stop) - shift)

    def __contains__(self, coin: int) -> bool:
        return any(a <= coin < b and coin + shift in self._columns for a, b, shift in self._strips)
