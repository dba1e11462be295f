"""Pans whose ranges are made when asked, since there may be 10**17 of them."""

from collections.abc import Iterator

from oddcoin._model.weighing import Pan, Weighing

# Up to this many coins, a pan is an ordinary list of ranges.
_FEW = 1000


class LazyPan(Pan):
    """One pan of a weighing whose rule gives each coin just one place."""

    __slots__ = ("_arm", "_last", "_rule", "_stop")

    def __init__(self, rule: object, arm: int, size: int, stop: int) -> None:
        """Both pans have equal values for `rule`, and hold only coins below `stop`."""
        self._rule, self._arm, self._size, self._stop = rule, arm, size, stop
        self._last = 0  # until it is asked for

    def _stripes(self, window: range) -> Iterator[range]:
        """Ranges in rising order, which hold all its coins in the window and maybe a few more."""
        raise NotImplementedError

    def _within(self, run: range, inside: bool) -> Iterator[range]:
        start = stop = run.start
        for stripe in self._stripes(run):
            low, high = max(stripe.start, run.start), min(stripe.stop, run.stop)
            if low < high:
                if low > stop:
                    yield range(start, stop) if inside else range(stop, low)
                    start = low
                stop = high
        yield range(start, stop) if inside else range(stop, run.stop)

    def ranges(self) -> Iterator[range]:
        return filter(None, self._within(range(1, self._stop), True))

    def __and__(self, other: Pan) -> Pan:
        if not isinstance(other, LazyPan):
            return other & self
        if other._rule == self._rule:
            return self if other._arm == self._arm else Pan()
        return super().__and__(other)

    def _meets(self, start: int, stop: int) -> bool:
        stripes = self._stripes(range(start, stop))
        return any(max(start, own.start) < min(stop, own.stop) for own in stripes)

    @property
    def first(self) -> int:
        return next(self.ranges()).start

    @property
    def last(self) -> int:
        self._last = self._last or self._find_last()
        return self._last

    def _find_last(self) -> int:
        high, reach = self._stop, 1
        while (low := max(high - reach, 1)) > 1 and not self._meets(low, high):
            high, reach = low, 4 * reach
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._meets(middle, high) else (low, middle)
        return low

    def __contains__(self, coin: int) -> bool:
        return self._meets(coin, coin + 1)


def listed_if_few(left: Pan, right: Pan) -> Weighing:
    """The weighing of two lazy pans, which become ordinary ones if they are small."""
    few = len(left) <= _FEW
    return Weighing(*(Pan.of_ranges(pan.ranges()) if few else pan for pan in (left, right)))


def moved(weighing: Weighing, before: int, width: int = 1) -> Weighing:
    """The weighing in which each coin stands for `width` that follow `before` others."""
    rule = object()
    return Weighing(*(_MovedPan(rule, arm, pan, before, width) for arm, pan in enumerate(weighing)))


class _MovedPan(LazyPan):
    __slots__ = ("_before", "_pan", "_width")

    def __init__(self, rule: object, arm: int, pan: Pan, before: int, width: int) -> None:
        super().__init__(rule, arm, len(pan) * width, before + pan.last * width + 1)
        self._pan, self._before, self._width = pan, before, width

    def _stripes(self, window: range) -> Iterator[range]:
        width, shift = self._width, self._before + 1 - self._width
        own = range(max((window.start - shift) // width, 1), (window.stop - 1 - shift) // width + 1)
        for run in self._pan._within(own, True) if own else ():
            yield range(run.start * width + shift, run.stop * width + shift)
