"""Plans for one fake, in which each coin has a code: its place, L, R or o, in each weighing."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, product

from oddcoin._model.goals.goal import Answer
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.strategy import Plan
from oddcoin._model.traits import Trait
from oddcoin._model.weighing import Pan, Weighing

PLACES = "LRo"
# The traits of the puzzles that codes can serve.
CODED = frozenset({Trait.BALANCE, Trait.NAMES_FAKES, Trait.SPARE, Trait.PAN_LIMIT})

# The outcomes that a coin's places give, if it is the fake with this offset; and back.
_OUTCOMES = {1: str.maketrans(PLACES, "lrb"), -1: str.maketrans(PLACES, "rlb")}
_PLACES = {1: str.maketrans("lrb", PLACES), -1: str.maketrans("rlb", PLACES)}

# Up to this many coins, pans are ordinary lists of ranges.
_FEW = 2000


class CodedPlan(Plan):
    """A plan given by blocks of codes, so that its size does not grow with the coins.

    A block is a prefix, and stands for every code of `length` places that starts so. Coins take
    the codes in sorted order. The first spare coin has the code `spare`.
    """

    def __init__(self, puzzle: Rules, length: int, blocks: Sequence[str], spare: str) -> None:
        self.puzzle = puzzle
        self.length = length
        self.blocks = sorted(blocks)
        self.spare = spare
        self.starts = list(accumulate((3 ** (length - len(b)) for b in self.blocks), initial=1))
        self.offsets = sorted(puzzle.offsets, reverse=True)
        weighings = [Weighing(self._pan(row, "L"), self._pan(row, "R")) for row in range(length)]
        super().__init__(weighings, {}, BALANCE.outcomes)

    def _pan(self, row: int, place: str) -> Pan:
        pan = _StripedPan(self, row, place)
        return Pan.of_ranges(pan.ranges()) if self.puzzle.coins <= _FEW else pan

    def _answer(self, *fakes: tuple[int, int]) -> Answer:
        return next(self.puzzle.answers(Scenario(fakes)))

    def decode(self, outcomes: str) -> Answer | None:
        if 0 in self.puzzle.fake_counts and outcomes == "b" * self.length:
            return self._answer()
        for offset in self.offsets:
            code = outcomes.translate(_PLACES[offset])
            index = bisect_right(self.blocks, code) - 1
            if len(code) == self.length and index >= 0 and code.startswith(self.blocks[index]):
                rest = code[len(self.blocks[index]) :].translate(str.maketrans(PLACES, "012"))
                return self._answer((self.starts[index] + int(rest or "0", 3), offset))
        return None

    def table(self) -> Iterator[tuple[str, Answer]]:
        if 0 in self.puzzle.fake_counts:
            yield "b" * self.length, self._answer()
        for block, start in zip(self.blocks, self.starts, strict=False):
            for coin, rest in enumerate(product(PLACES, repeat=self.length - len(block)), start):
                code = block + "".join(rest)
                # A coin that is never weighed gives the same outcomes either way.
                for offset in self.offsets if code.strip("o") else self.offsets[:1]:
                    yield code.translate(_OUTCOMES[offset]), self._answer((coin, offset))


class _StripedPan(Pan):
    """One pan of a coded plan. It may hold 10**17 ranges, so they are made when asked."""

    __slots__ = ("_place", "_plan", "_row")

    def __init__(self, plan: CodedPlan, row: int, place: str) -> None:
        self._plan, self._row, self._place = plan, row, place
        self._size = (plan.spare[row] == place) + sum(
            3 ** (plan.length - len(block) - (len(block) <= row))
            for block in plan.blocks
            if len(block) <= row or block[row] == place
        )

    def _stripes(self, window: range) -> Iterator[range]:
        plan, row = self._plan, self._row
        width = 3 ** (plan.length - row - 1)
        for index in range(max(bisect_right(plan.starts, window.start) - 1, 0), len(plan.blocks)):
            block, start, stop = plan.blocks[index], plan.starts[index], plan.starts[index + 1]
            if start >= window.stop:
                return
            if len(block) <= row:
                start += max(window.start - start, 0) // (3 * width) * 3 * width
                start += PLACES.index(self._place) * width
                firsts = range(start, min(stop, window.stop), 3 * width)
                yield from (range(first, first + width) for first in firsts)
            elif block[row] == self._place:
                yield range(start, stop)
        if plan.spare[row] == self._place:
            yield range(plan.starts[-1], plan.starts[-1] + 1)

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
        return filter(None, self._within(range(1, self._plan.starts[-1] + 1), True))

    def __and__(self, other: Pan) -> Pan:
        if not isinstance(other, _StripedPan):
            return other & self
        if (other._plan, other._row) == (self._plan, self._row):
            return self if other._place == self._place else Pan()
        return super().__and__(other)

    @property
    def first(self) -> int:
        return next(self.ranges()).start

    @property
    def last(self) -> int:
        end, reach = self._plan.starts[-1] + 1, 1
        while not (tail := Pan(range(max(end - reach, 1), end)) & self):
            reach *= 2
        return tail.last

    def __contains__(self, coin: int) -> bool:
        return any(coin in stripe for stripe in self._stripes(range(coin, coin + 1)))
