"""The scenarios that counts of fakes allow. They are counted before any is made."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from oddcoin._model.errors import InputError
from oddcoin._model.limits import MAX_FAKES
from oddcoin._model.puzzles.vetting import check_size
from oddcoin._model.scenario import Scenario
from oddcoin._notation.puzzles.fakes import Mix, allowed_mixes
from oddcoin._notation.puzzles.groups import Group
from oddcoin._notation.puzzles.toml import Toml, within, word

Pairs = tuple[tuple[int, int], ...]

# A mix is coded as heavy * _ROW + light, so that mixes add, and a set of them is a bit set.
_ROW = 2 * MAX_FAKES + 2
_MIXES = sum(((1 << (MAX_FAKES + 1)) - 1) << (heavy * _ROW) for heavy in range(MAX_FAKES + 1))


class _Pile(NamedTuple):
    """The coins of one group, and how fakes may lie among them."""

    coins: range
    mixes: list[Mix]
    neighbours: str | None

    def spots(self, fakes: int) -> int:
        """How many sets of coins these fakes could be."""
        if not self.neighbours or fakes in (0, len(self.coins)):
            return comb(len(self.coins), fakes)
        return len(self.coins) - (fakes - 1) * (self.neighbours == "row")

    def sets(self, fakes: int) -> Iterable[Sequence[int]]:
        """Each set of coins that these fakes could be."""
        if not self.neighbours:
            return combinations(self.coins, fakes)
        twice = [*self.coins, *self.coins]
        return (sorted(twice[start : start + fakes]) for start in range(self.spots(fakes)))

    def placings(self, mix: Mix) -> Iterator[Pairs]:
        """Each way in which the pile could hold this mix."""
        for fakes in self.sets(sum(mix)):
            for heavy in combinations(fakes, mix[0]):
                yield tuple([(coin, 1 if coin in heavy else -1) for coin in fakes])


def counted_scenarios(
    file: Toml, groups: Sequence[Group], choices: Callable[[int], int]
) -> list[Scenario]:
    """Every scenario that fits both the whole puzzle's counts and each group's.

    `choices` tells how many scenarios one with so many fakes becomes once it is given amounts.
    """
    groups = [group for group in groups if group.coins]
    overall, each = allowed_mixes(file, groups)
    piles = []
    for group, mixes in zip(groups, each, strict=True):
        with within(group.place):
            piles.append(_Pile(group.coins, mixes, _neighbours(group.table, mixes, overall)))
    wanted = _wanted(piles, overall)
    if not wanted[0] & 1:
        raise InputError("The puzzle has no scenarios: no choice of fakes fits all of its counts.")
    _count(piles, wanted[1:], choices)
    scenarios = list(map(Scenario, _make(piles, wanted[1:])))
    if not any(scenarios):
        raise InputError("The puzzle allows no fake, so there is nothing to find.")
    return sorted(scenarios, key=lambda scenario: (len(scenario), scenario.fakes, scenario.light))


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


def _count(piles: Sequence[_Pile], wanted: Sequence[int], choices: Callable[[int], int]) -> None:
    """Refuse too many scenarios. No step is a dead end, so a count only ever grows."""
    ways = Counter({0: 1})
    for pile, onward in zip(piles, wanted, strict=True):
        before, ways = ways, Counter()
        for start, mix, end in _steps(before, pile, onward):
            ways[end] += before[start] * pile.spots(sum(mix)) * comb(sum(mix), mix[0])
        by_fakes = [(sum(divmod(code, _ROW)), count) for code, count in ways.items()]
        sizes = [(fakes, count * choices(fakes)) for fakes, count in by_fakes]
        check_size(sum(count for _, count in sizes), sum(fakes * count for fakes, count in sizes))


def _make(piles: Sequence[_Pile], wanted: Sequence[int]) -> Iterator[Pairs]:
    begun: dict[int, list[Pairs]] = {0: [()]}
    for pile, onward in zip(piles, wanted, strict=True):
        before, begun = begun, defaultdict(list)
        for start, mix, end in _steps(before, pile, onward):
            begun[end] += [old + new for new in pile.placings(mix) for old in before[start]]
    return (pairs for whole in begun.values() for pairs in whole)
