"""Pans that hold the same places of several rows of coins."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from oddcoin._model.strategies.renamed import Renaming
from oddcoin._model.weighing import Pan

_FEW_RANGES = 2000


def pan_of_columns(rows: Sequence[Renaming], columns: Pan) -> Pan:
    """The coins that stand in these columns. Each row gives a column one coin."""
    if isinstance(columns, _ColumnPan) or len(runs := list(columns.ranges())) > _FEW_RANGES:
        return _ColumnPan(rows, columns)
    return Pan.of_ranges(run for row in rows for run in row.of_ranges(runs))


class _ColumnPan(Pan):
    """Columns of columns can make 10**17 ranges, so those are made when asked."""

    __slots__ = ("_columns", "_strips")

    def __init__(self, rows: Sequence[Renaming], columns: Pan) -> None:
        self._columns, self._size = columns, len(rows) * len(columns)
        # Each run of a row, and what turns its coins into their columns.
        self._strips = sorted(
            (run.start, run.stop, column - run.start)
            for row in rows
            for run, column in zip(
                row.ranges, accumulate(map(len, row.ranges), initial=1), strict=False
            )
        )

    def _pieces(self, window: range, step: int = 1) -> Iterator[range]:
        """Its coins in a window, as ranges that may touch; from the top if `step` is -1."""
        for start, stop, shift in self._strips[::step]:
            if own := range(max(start, window.start) + shift, min(stop, window.stop) + shift):
                if isinstance(self._columns, _ColumnPan):
                    runs = self._columns._pieces(own, step)
                else:
                    runs = iter(list(self._columns._within(own, True))[::step])
                yield from (range(run.start - shift, run.stop - shift) for run in runs if run)

    @property
    def _span(self) -> range:
        return range(1, self._strips[-1][1])

    def _within(self, run: range, inside: bool) -> Iterator[range]:
        return joined_within(self._pieces(run), run, inside)

    def ranges(self) -> Iterator[range]:
        return filter(None, self._within(self._span, True))

    def _beside(self, other: object) -> Pan | None:
        """The columns of another pan on the same rows."""
        same = isinstance(other, _ColumnPan) and other._strips == self._strips
        return other._columns if same else None  # type: ignore[attr-defined]

    def __and__(self, other: Pan) -> Pan:
        if (columns := self._beside(other)) is not None and not self._columns & columns:
            return Pan()
        return super().__and__(other) if isinstance(other, _ColumnPan) else other & self

    def __eq__(self, other: object) -> bool:
        columns = self._beside(other)
        return super().__eq__(other) if columns is None else self._columns == columns

    __hash__ = Pan.__hash__

    @property
    def first(self) -> int:
        return next(self._pieces(self._span)).start

    @property
    def last(self) -> int:
        return next(self._pieces(self._span, -1))[-1]

    def __contains__(self, coin: int) -> bool:
        return any(a <= coin < b and coin + shift in self._columns for a, b, shift in self._strips)


def joined_within(pieces: Iterator[range], run: range, inside: bool) -> Iterator[range]:
    """The rising `pieces` of a run, joined where they touch; or else the gaps between them."""
    start = stop = run.start
    for piece in pieces:
        if piece.start > stop:
            yield range(start, stop) if inside else range(stop, piece.start)
            start = piece.start
        stop = piece.stop
    yield range(start, stop) if inside else range(stop, run.stop)
