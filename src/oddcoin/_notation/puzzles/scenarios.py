"""The patterns that counts of fakes allow. They are counted before any is made."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from oddcoin._model.errors import InputError
from oddcoin._model.limits import MAX_FAKES
from oddcoin._model.patterns import Pattern
from oddcoin._model.puzzles.classes import Classes
from oddcoin._model.puzzles.vetting import check_coins, check_size
from oddcoin._notation.puzzles.fakes import Mix, allowed_mixes
from oddcoin._notation.puzzles.groups import Group
from oddcoin._notation.puzzles.toml import Toml, within, word

# A mix is coded as heavy * _ROW + light, so that mixes add, and a set of them is a bit set.
_ROW = 2 * MAX_FAKES + 2
_MIXES = sum(((1 << (MAX_FAKES + 1)) - 1) << (heavy * _ROW) for heavy in range(MAX_FAKES + 1))


class _Pile(NamedTuple):
    """One group: a class, or a class for each coin where its fakes are neighbours."""

    classes: range
    mixes: list[Mix]
    neighbours: str | None

    def spots(self, fakes: int) -> int:
        """How many runs of neighbours these fakes could be."""
        if fakes in (0, len(self.classes)):
            return 1
        return len(self.classes) - (fakes - 1) * (self.neighbours == "row")

    def ways(self, mix: Mix) -> int:
        """How many `placings` a mix has."""
        return self.spots(sum(mix)) * comb(sum(mix), mix[0]) if self.neighbours else 1

    def placings(self, mix: Mix) -> Iterator[Pattern]:
        """Each way in which the pile could hold this mix."""
        if not self.neighbours:
            yield ((self.classes[0], -1),) * mix[1] + ((self.classes[0], 1),) * mix[0]
        for start in range(self.spots(sum(mix)) if self.neighbours else 0):
            fakes = sorted(self.classes[(start + i) % len(self.classes)] for i in range(sum(mix)))
            for heavy in combinations(fakes, mix[0]):
                yield tuple([(group, 1 if group in heavy else -1) for group in fakes])


def counted_classes(file: Toml, groups: Sequence[Group]) -> Classes:
    """Every pattern that fits both the whole puzzle's counts and each group's."""
    groups = [group for group in groups if group.coins]
    overall, each = allowed_mixes(file, groups)
    piles, sizes = [], list[int]()
    for group, mixes in zip(groups, each, strict=True):
        with within(group.place):
            if shape := _neighbours(group.table, mixes, overall):
                check_coins(len(group.coins), "coins")
        own = [1] * len(group.coins) if shape else [len(group.coins)]
        piles.append(_Pile(range(len(sizes), len(sizes) + len(own)), mixes, shape))
        sizes += own
    wanted = _wanted(piles, overall)
    if not wanted[0] & 1:
        raise InputError("The puzzle has no scenarios: no choice of fakes fits all of its counts.")
    _count(piles, wanted[1:])
    if not any(patterns := tuple(_make(piles, wanted[1:]))):
        raise InputError("The puzzle allows no fake, so there is nothing to find.")
    return Classes(tuple(sizes), patterns)


def _neighbours(table: Toml, mixes: list[Mix], overall: list[Mix]) -> str | None:
    shape = word(table, "neighbours", ("row", "ring"))
    most = min(max(map(sum, mixes)), max(map(sum, overall), default=2))
    if shape and most < 2:
        raise InputError("'neighbours' needs two fakes or more, as in fakes = 2.")
    return shape


def _code(mix: Mix) -> int:
    return mix[0] * _ROW + mix[1]


def _wanted(piles: Sequence[_Pile], overall: list[Mix]) -> list[int]:
    """Before each pile, and after the last: the mixes so far that can end as an allowed one."""
    wanted = [sum(1 << _code(mix) for mix in overall)]
    for pile in reversed(piles):
        before = 0
        for mix in pile.mixes:
            before |= wanted[0] >> _code(mix)
        wanted.insert(0, before & _MIXES)
    return wanted


def _steps(starts: Iterable[int], pile: _Pile, wanted: int) -> Iterator[tuple[int, Mix, int]]:
    """Each mix so far, with a mix for this pile that leads to a scenario, and their sum."""
    for start in starts:
        onward = wanted >> start
        for mix in pile.mixes:
            if onward >> _code(mix) & 1:
                yield start, mix, start + _code(mix)


def _count(piles: Sequence[_Pile], wanted: Sequence[int]) -> None:
    """Refuse too many patterns. No step is a dead end, so a count only ever grows."""
    ways = Counter({0: 1})
    for pile, onward in zip(piles, wanted, strict=True):
        before, ways = ways, Counter()
        for start, mix, end in _steps(before, pile, onward):
            ways[end] += before[start] * pile.ways(mix)
        fakes = sum(sum(divmod(code, _ROW)) * count for code, count in ways.items())
        check_size(ways.total(), fakes)


def _make(piles: Sequence[_Pile], wanted: Sequence[int]) -> Iterator[Pattern]:
    begun: dict[int, list[Pattern]] = {0: [()]}
    for pile, onward in zip(piles, wanted, strict=True):
        before, begun = begun, defaultdict(list)
        for start, mix, end in _steps(before, pile, onward):
            begun[end] += [old + new for new in pile.placings(mix) for old in before[start]]
    return (pairs for whole in begun.values() for pairs in whole)
