"""`oddcoin.numbers`: how large the search for one fake is, from formulas."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from math import comb, erf, exp, expm1, pi, prod, sqrt
from textwrap import wrap
from typing import Any

from oddcoin._model.puzzles.puzzle import Puzzle
from oddcoin._model.values import whole_number
from oddcoin._model.words import counted
from oddcoin._tasks.numbers.magnitude import Magnitude

_MOST_WEIGHINGS = 10**9
MAX_LISTED_COINS = 200
# Sums over more coins than this give way to series, which are right to ten digits or so there.
MAX_SUMMED_COINS = 3000

WRAP = 64  # the twelve-coin report has no wrapped line

THREE = Magnitude.of(3)


@dataclass(frozen=True)
class Numbers:
    """The size report. Its two lists are None above 200 coins. `str` lays it out."""

    coins: int
    weighings: int
    scenarios: Magnitude
    outcome_sequences: Magnitude
    weighing_nodes: Magnitude
    placements: Magnitude
    naive_search: Magnitude
    even_placements_by_pan: tuple[Magnitude, ...] | None  # m coins on each pan, from m = 1
    even_placements: Magnitude
    even_search: Magnitude
    distinct_placements: tuple[Magnitude, ...] | None  # only the first d coins differ, from d = 0
    depths: tuple[
        tuple[int, Magnitude, int], ...
    ]  # from the root: d, its placements, how many levels
    distinct_search: Magnitude

    def to_dict(self) -> dict[str, Any]:
        """The report as it stands in JSON."""
        fields = {key: _plain(value) for key, value in vars(self).items()}
        keys = ("differing", "placements", "levels")
        return fields | {"depths": [dict(zip(keys, row, strict=True)) for row in fields["depths"]]}

    def __str__(self) -> str:
        title = f"{counted(self.coins, 'coin')}, {counted(self.weighings, 'weighing')}"
        lines = [f"{title}, one fake that is heavy or light"]
        width = max(len(label) for block in self._rows() for label, _ in block) + 2
        for block in self._rows():
            lines.append("")
            for label, value in block:
                first, *more = wrap(value, WRAP, break_long_words=False)
                lines += [label.ljust(width) + first, *(" " * width + line for line in more)]
        return "\n".join(lines)

    def _rows(self) -> list[list[tuple[str, str]]]:
        factors = [_times(str(size), "^", levels) for _, size, levels in self.depths]
        ds = [_times(str(d), "*", levels) for d, _, levels in self.depths]
        return [
            [
                ("scenarios", str(self.scenarios)),
                ("outcome sequences", str(self.outcome_sequences)),
                ("weighing nodes in the tree", str(self.weighing_nodes)),
            ],
            [
                ("ways to place the coins, p = 3^N", str(self.placements)),
                ("size of the naive search, p^W * 3^(W-1)", self.naive_search.scientific),
            ],
            [
                ("placements with m on each pan, m = 1, 2, ...", _row(self.even_placements_by_pan)),
                ("their sum", str(self.even_placements)),
                ("size of the search over those", self.even_search.scientific),
            ],
            [
                ("placements if d coins differ, d = 0, 1, ...", _row(self.distinct_placements)),
                ("d by depth", ", ".join(ds)),
                ("placements by depth, times 3^(W-1)", " * ".join([*factors, self._branches()])),
                ("size of the search over those", self.distinct_search.scientific),
            ],
        ]

    def _branches(self) -> str:
        return str(THREE ** (self.weighings - 1))


def _times(text: str, sign: str, levels: int) -> str:
    if levels == 1:
        return text
    return f"({text})^{levels}" if sign == "^" else f"{text} ({levels} times)"


def _row(figures: Iterable[Magnitude] | None) -> str:
    if figures is None:
        return f"(listed for up to {MAX_LISTED_COINS} coins)"
    return ", ".join(map(str, figures)) or "none"


def _plain(value: object) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.plain if isinstance(value, Magnitude) else value


def numbers(coins: int = 12, weighings: int | None = None) -> Numbers:
    """How large the search is for one fake among `coins`, with and without symmetry.

    `weighings` is by default the fewest that can handle that many coins.
    """
    n = Puzzle(coins).coins
    if weighings is None:
        weighings = next(w for w in count(1) if 3**w - 3 >= 2 * n)
    w = whole_number(weighings, "weighings", 1, _MOST_WEIGHINGS)
    sequences, branches, even = THREE**w, THREE ** (w - 1), _even(n)
    depths = ((0, _distinct(n, 0), 1), *((d, _distinct(n, d), k) for d, k in _levels(n, w)))
    listed = n <= MAX_LISTED_COINS
    by_pan = (Magnitude.of(comb(n, m) * comb(n - m, m)) for m in range(1, n // 2 + 1))
    return Numbers(
        coins=n,
        weighings=w,
        scenarios=Magnitude.of(2 * n),
        outcome_sequences=sequences,
        weighing_nodes=Magnitude.of(3**w // 2) if sequences.exact else sequences.scaled(0.5),
        placements=THREE**n,
        naive_search=THREE ** (n * w) * branches,
        even_placements_by_pan=tuple(by_pan) if listed else None,
        even_placements=even,
        even_search=even**w * branches,
        distinct_placements=tuple(_distinct(n, d) for d in range(n)) if listed else None,
        depths=depths,
        distinct_search=prod((size**levels for _, size, levels in depths), start=branches),
    )


def _levels(coins: int, weighings: int) -> list[tuple[int, int]]:
    """Each d below the root, with its number of levels: 3^(weighings left), and at most N-1."""
    small = min(weighings - 1, coins.bit_length())
    levels = Counter({coins - 1: weighings - 1 - small})
    levels.update(min(3**left, coins - 1) for left in range(small, 0, -1))
    return [(d, times) for d, times in levels.items() if times]


def _trinomials(d: int) -> list[int]:
    """For t = 0..d, the ways to mark d coins L, R or o with t more L's than R's."""
    row = [0, 1]  # the coefficients of (1 + x + x^2)^d, after a leading 0
    for k in range(1, d + 1):
        row.append(((d - k + 1) * row[-1] + (2 * d - k + 2) * row[-2]) // k)
    return row[:0:-1]


def _even(coins: int) -> Magnitude:
    """The placements with as many coins on each pan, and at least one."""
    if coins <= MAX_SUMMED_COINS:
        return Magnitude.of(_trinomials(coins)[0] - 1)
    series = 1 - 3 / (16 * coins) + 1 / (512 * coins**2) + 135 / (8192 * coins**3)
    return (THREE**coins).scaled(sqrt(3 / (4 * pi * coins)) * series)


def _distinct(coins: int, d: int) -> Magnitude:
    """The placements when only the first d coins differ, with mirror images folded.

    Marks with t more L's than R's go with (N - d - |t|) // 2 + 1 sizes of pan.
    """
    rest = coins - d
    if d <= MAX_SUMMED_COINS:
        total = _over_sizes(_trinomials(d)[: rest + 1], rest)
        return Magnitude.of((int(total) - 1 + rest // 2) // 2)  # all o's is its own mirror image
    if rest == 1:
        return _even(coins).scaled(0.5)
    return (THREE**d).scaled(_mean_sizes(d, rest) / 2)


def _over_sizes(ways: Iterable[float], rest: int) -> float:
    """The sum of the ways for t = 0, 1, ... and for -t, each times its sizes of pan."""
    return sum(way * ((rest - t) // 2 + 1) * (2 if t else 1) for t, way in enumerate(ways))


def _mean_sizes(d: int, rest: int) -> float:
    """The mean number of pan sizes over all marks of many coins, whose t is nearly normal."""
    spread = sqrt(2 * d / 3)
    if (reach := min(rest, int(9 * spread))) <= 10_000:
        squares = ((t / spread) ** 2 for t in range(reach + 1))
        ways = (exp(-z / 2) * (1 - (z * z - 6 * z + 3) / (16 * d)) for z in squares)  # Edgeworth
        return _over_sizes(ways, rest) / (spread * sqrt(2 * pi))
    edge = rest + 1.5  # rounding down costs 1/4 of a size on average
    z = edge / (spread * sqrt(2))
    return (edge * erf(z) + spread * sqrt(2 / pi) * expm1(-z * z)) / 2
