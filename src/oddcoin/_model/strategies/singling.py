"""The weighings that single out one coin of a class. `_checker/singling.py` argues that they do."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import NamedTuple

from oddcoin._model.strategies.column_pan import in_columns
from oddcoin._model.strategies.lazy_pans import LazyPan, listed_if_few
from oddcoin._model.strategies.plan_rules.binary_field import BinaryField
from oddcoin._model.strategies.renamed import Renaming
from oddcoin._model.strategies.stages import Sought, Voted
from oddcoin._model.weighing import Outcome, Pan, Weighing

_OFFSETS = {"l": 1, "b": 0, "r": -1}

# Gives a maker of each weighing, is sent its outcome, and ends with a coin and its offset.
_Singling = Generator[Callable[[], Weighing], Outcome, tuple[int, int] | None]


def singled(
    deed: Voted | Sought, coins: Pan, pool: Pan, outcomes: str
) -> Callable[[], Weighing] | tuple[int, int] | None:
    """After these outcomes: the next weighing, or the coin and its offset, or a dead end."""
    steps = _vote(deed, coins) if isinstance(deed, Voted) else _seek(deed, coins, pool.first)
    try:
        weighing = next(steps)
        for outcome in outcomes:
            weighing = steps.send(outcome)
    except StopIteration as end:
        found: tuple[int, int] | None = end.value
        return found
    return weighing


def _vote(deed: Voted, coins: Pan) -> _Singling:
    shown = ""
    for other in coins.part(1, 2 * deed.most + 2):
        shown += yield partial(Weighing.of, [coins.first], [other])
        if shown.count(shown[-1]) > deed.most:
            return coins.first, _OFFSETS[shown[-1]]
    return None


def _seek(deed: Sought, coins: Pan, genuine: int) -> _Singling:
    most, field, half = deed.most, BinaryField(deed.modulus), coins
    while most:
        twins = (len(half) + 1) // 2
        row = Renaming([range(genuine, genuine + len(half) % 2), *half.ranges()])
        for test in _tests(field, twins, most):
            if (tilt := (yield partial(_twin_weighing, row, test, range(twins)))) != "b":
                return (yield from _narrow(row, test, tilt, genuine))
        most, half = most // 2, half.part(len(half) - twins, len(half))
    return coins.first, 0


class _Test(NamedTuple):
    """Twins x change pans if this bit of this power of x is set. With the power 0, none do."""

    field: BinaryField
    power: int
    bit: int

    def turns(self, label: int) -> int:
        value = label if self.power else 0
        for _ in range(self.power - 1):
            value = self.field.times(value, label)
        return value >> self.bit & 1


def _tests(field: BinaryField, twins: int, most: int) -> Iterator[_Test]:
    yield _Test(field, 0, 0)
    for power in range(1, most, 2) if field.modulus else ():
        bits = (twins - 1).bit_length() if power == 1 else field.degree
        yield from (_Test(field, power, bit) for bit in range(bits))


def _narrow(row: Renaming, test: _Test, tilt: Outcome, genuine: int) -> _Singling:
    """Halve the twins that tip the scale, down to two coins of which one is fake."""
    labels = range(twins := len(row) // 2)
    while len(labels) > 1:
        first, second = labels[: len(labels) // 2], labels[len(labels) // 2 :]
        shown = yield partial(_twin_weighing, row, test, first)
        labels, tilt = (second, tilt) if shown == "b" else (first, shown)
    pair = [row.coin(1 + labels[0]), row.coin(1 + twins + labels[0])]
    heavier, lighter = pair if (tilt == "l") != test.turns(labels[0]) else pair[::-1]
    if genuine in pair:
        return (lighter, -1) if heavier == genuine else (heavier, 1)
    shown = yield partial(Weighing.of, [heavier], [genuine])
    return {"l": (heavier, 1), "b": (lighter, -1)}.get(shown)


def _twin_weighing(row: Renaming, test: _Test, labels: range) -> Weighing:
    """Twins x are the places x + 1 of the row's two halves. They stand opposite each other."""
    twins = len(row) // 2
    if not test.power:
        halves = (range(1 + at + labels.start, 1 + at + labels.stop) for at in (0, twins))
        return in_columns([row], Weighing.of(*halves))
    pans = (_TwinPan((test, labels, twins), arm) for arm in (0, 1))
    return in_columns([row], listed_if_few(*pans))


class _TwinPan(LazyPan):
    __slots__ = ("_labels", "_test", "_twins")

    def __init__(self, rule: tuple[_Test, range, int], arm: int) -> None:
        self._test, self._labels, self._twins = rule
        super().__init__(rule, arm, len(self._labels), 1 + self._twins + self._labels.stop)

    def _stripes(self, window: range) -> Iterator[range]:
        # The label's own bits stay the same for long stretches.
        width = 1 << self._test.bit if self._test.power == 1 else 1
        for half, shift in enumerate((1, 1 + self._twins)):
            low = max(window.start - shift, self._labels.start)
            high = min(window.stop - shift, self._labels.stop)
            for label in range(low - low % width, high, width) if low < high else ():
                if self._test.turns(label) ^ half == self._arm:
                    yield range(max(label, low) + shift, min(label + width, high) + shift)
