"""Plans for one fake, in which each coin has a code: its place, L, R or o, in each weighing."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, product

from oddcoin._model.goals.goal import Answer
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.lazy_pans import LazyPan, listed_if_few
from oddcoin._model.strategies.strategy import Plan
from oddcoin._model.traits import Trait
from oddcoin._model.weighing import Weighing

PLACES = "LRo"
# The traits of the puzzles that codes can serve.
CODED = frozenset({Trait.BALANCE, Trait.NAMES_FAKES, Trait.SPARE, Trait.PAN_LIMIT})

# The outcomes that a coin's places give, if it is the fake with this offset; and back.
_OUTCOMES = {1: str.maketrans(PLACES, "lrb"), -1: str.maketrans(PLACES, "rlb")}
_PLACES = {1: str.maketrans("lrb", PLACES), -1: str.maketrans("rlb", PLACES)}

_ARMS = {"L": 1, "R": -1, "o": 0}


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
        self.spans = list(pairwise([*self.starts, self.starts[-1] + 1]))  # the spare's comes last
        weighings = [self.summed([0] * row + [1]) for row in range(length)]
        super().__init__(weighings, {}, BALANCE.outcomes)

    def summed(self, factors: Sequence[int]) -> Weighing:
        """The weighing in which a coin's place is the sum of its places times these factors."""
        return listed_if_few(_StripedPan(self, factors, 1), _StripedPan(self, factors, -1))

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


class _StripedPan(LazyPan):
    """The coins whose codes give one place, if their places are added up with these factors.

    L counts 1, R -1 and o 0, and sums wrap round modulo 3. In a block, only the places after the
    prefix vary. The last of them that has a factor cuts the block into stripes, and of each three
    stripes one is on the pan.
    """

    __slots__ = ("_factors", "_plan", "_sums")

    def __init__(self, plan: CodedPlan, factors: Sequence[int], arm: int) -> None:
        self._plan, self._factors = plan, [(row, n) for row, n in enumerate(factors) if n]
        varied, size = self._factors[-1][0], 0
        # For each block, and then the spare coin: the sum, or None if it varies.
        self._sums = [
            None
            if len(block) <= varied
            else sum([n * _ARMS[block[row]] for row, n in self._factors]) % 3
            for block in (*plan.blocks, plan.spare)
        ]
        for own, (start, stop) in zip(self._sums, plan.spans, strict=True):
            size += (stop - start) // 3 if own is None else (stop - start) * (own == arm % 3)
        super().__init__((plan, self._factors), arm, size, plan.starts[-1] + 1)

    def _stripes(self, window: range) -> Iterator[range]:
        plan = self._plan
        for index in range(max(bisect_right(plan.starts, window.start) - 1, 0), len(plan.spans)):
            start, stop = plan.spans[index]
            if start >= window.stop:
                return
            if self._sums[index] is None:
                yield from self._of_block(index, window)
            elif self._sums[index] == self._arm % 3:
                yield range(start, stop)

    def _of_block(self, index: int, window: range) -> Iterator[range]:
        plan, (*others, (row, factor)) = self._plan, self._factors
        block, (start, stop) = plan.blocks[index], plan.spans[index]
        width = 3 ** (plan.length - row - 1)
        fixed = sum([n * _ARMS[block[at]] for at, n in others if at < len(block)])
        free = [(3 ** (plan.length - at - 1), n) for at, n in others if at >= len(block)]
        skipped = max(window.start - start, 0) // (3 * width) * 3 * width
        for offset in range(skipped, min(stop, window.stop) - start, 3 * width):
            # The places L, R and o are the digits 0, 1 and 2, so each counts 1 more than its digit.
            rest = fixed + sum([n * (offset // unit + 1) for unit, n in free])
            first = start + offset + ((self._arm - rest) * factor - 1) % 3 * width
            yield range(first, first + width)
