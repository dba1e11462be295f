"""What to do at a spot, by a few plain rules and with no search.

A class is cut in thirds, the thirds are compared until that shows nothing more, and then each is
solved in its turn. With k fakes that cannot cancel, this takes about k weighings for each cut.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations
from operator import mul
from typing import NamedTuple

from oddcoin._model.instruments.instrument import Instrument
from oddcoin._model.patterns import Pattern, pattern_size, refinement_count, refinements
from oddcoin._model.strategies.stages import (
    Compared,
    Handover,
    InColumns,
    InTurn,
    Named,
    Parted,
    Stage,
)
from oddcoin._solvers.dividing.spots import (
    Picks,
    Spot,
    cancels,
    contents,
    may_cancel,
    offsets_in,
    regrouped,
    spot_of,
    tidied,
)

_MOST_PATTERNS = 50_000
_MOST_TILTS = 20_000  # patterns times weighings; past that, a pan gets one class and not two
_MOST_CLASSES = 5  # from which one more is cut, in the hope of genuine coins
_LARGE = 1000  # stands for the size of any large class, where weighings are ranked

_Patterns = frozenset[Pattern]


class NoRule(Exception):
    """These rules lead nowhere from some spot."""


class Choice(NamedTuple):
    """A stage, but for the stages that it leads to."""

    weighings: int  # of its own
    spots: Sequence[Spot]
    # Each way through: a pattern, and for each spot that it then meets, its index and its pattern.
    routes: Sequence[tuple[Pattern, Sequence[tuple[int, Pattern]]]]
    stage: Callable[[Sequence[Stage]], Stage]


def choose(spot: Spot, scale: Instrument) -> Choice:
    """The choice at a spot. Raises NoRule."""
    sizes, patterns, genuine, limit = spot
    held = contents(patterns)
    sure = [g for g, options in held.items() if len(options) == 1]
    if all(g in sure and held[g][0] == held[g][0][:1] * min(n, 99) for g, n in enumerate(sizes)):
        named = Stage(Named(tuple(held[g][0][0] for g in sure)), 0)
        return Choice(0, (), [(pattern, ()) for pattern in patterns], lambda _: named)
    if len(sizes) == 1 < sizes[0]:
        return _cut(spot, 0)
    if sure:
        return _nested(spot, sure[:1], False)
    tipping = [g for g in held if sizes[g] > 1 and all(map(sum, held[g]))]
    if not tipping and (rows := _rows(spot)):
        return _nested(spot, rows, True)
    if arms := _best_arms(spot, scale):
        return _compare(spot, arms, scale)
    if tipping and may_cancel(patterns):
        return _cut(spot, tipping[0])
    # A class that may be empty is cut too, since that is how the pool grows large enough to tell.
    empty = [
        g
        for g in held
        if () in held[g] and genuine < sizes[g] <= limit and 2 * sizes[g] > max(sizes) > 1
    ]
    if empty and len(sizes) < _MOST_CLASSES and not may_cancel(patterns):
        return _cut(spot, min(empty, key=lambda g: max(map(len, held[g]))))
    alone = [g for g in held if len(sizes) > 1 and _stands_alone(spot, [g])]
    if alone:
        return _nested(spot, [min(alone, key=lambda g: (() in held[g], sizes[g]))], False)
    if max(sizes) == 1:
        raise NoRule
    return _cut(spot, sizes.index(max(sizes)))


def _stands_alone(spot: Spot, rows: Sequence[int]) -> bool:
    """Without a genuine coin, a class is sure to be solved only if most of its own coins are."""
    most = max(len(own) for g in rows for own in contents(spot.patterns)[g])
    return spot.genuine >= len(rows) or spot.sizes[rows[0]] > 2 * most


def _fronted(spot: Spot, front: Sequence[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The order that puts these classes first, and the sizes in that order."""
    order = (*front, *(g for g in range(len(spot.sizes)) if g not in front))
    return order, tuple([spot.sizes[g] for g in order])


def _left(sizes: Sequence[int], patterns: _Patterns, pool: int, limit: int) -> tuple[Spot, Picks]:
    """The spot that these patterns over some pieces make."""
    picks, _, kept = tidied(patterns)
    own = tuple([sum([sizes[piece] for piece in pieces]) for pieces in picks])
    return spot_of(own, kept, pool + sum(sizes) - sum(own), limit), picks


def _cut(spot: Spot, group: int) -> Choice:
    order, (size, *others) = _fronted(spot, [group])
    options, third = contents(spot.patterns)[group], min((size + 1) // 3, spot.limit)
    parts: tuple[int, ...] = (third, third, size - 2 * third)
    # Thirds must be equal to be laid as rows, or to be compared with no genuine coin.
    lacking = not spot.genuine and len({*options} - {()}) + max(map(len, options)) > 2
    if 3 < size <= 3 * spot.limit and (
        lacking or any(cancels(own) and not sum(own) for own in options)
    ):
        parts = (size // 3, size // 3, size // 3, size % 3)
    parts = tuple(filter(None, parts))
    most = max(map(len, options))
    finer, routes = _finer(spot.patterns, order, tuple([min(part, most) for part in parts]))
    left, picks = _left((*parts, *others), finer, spot.genuine, spot.limit)
    return Choice(
        0,
        [left],
        routes,
        lambda then: Stage(Parted(parts, Handover(then[0], picks)), spot.genuine, order),
    )


@lru_cache(maxsize=2000)
def _finer(
    patterns: _Patterns, order: tuple[int, ...], room: tuple[int, ...]
) -> tuple[_Patterns, list[tuple[Pattern, Sequence[tuple[int, Pattern]]]]]:
    moved = regrouped(patterns, tuple((g,) for g in order)).renamed
    roomy = [(max(map(len, patterns)),)] * (len(order) - 1)
    if sum(refinement_count(p, [room, *roomy]) for p in moved.values()) > _MOST_PATTERNS:
        raise NoRule
    parts = [range(len(room)), *([len(room) + i] for i in range(len(roomy)))]
    sizes = [*room, *(size for (size,) in roomy)]
    sources = {fine: p for p, own in moved.items() for fine in refinements(own, parts, sizes)}
    renamed = tidied(finer := frozenset(sources)).renamed
    return finer, [(source, [(0, renamed[fine])]) for fine, source in sources.items()]


def _rows(spot: Spot) -> list[int]:
    """Equal classes of which just one holds fakes, perhaps hidden ones; empty if there are none.

    To look for a hidden pair in each by itself would take a weighing for every few coins.
    """
    rows = [g for g, size in enumerate(spot.sizes) if size == max(spot.sizes) > 1]
    hides = any(cancels(own) for g in rows for own in contents(spot.patterns)[g])
    apart = hides and all(len({g for g, _ in p if g in rows}) <= 1 for p in spot.patterns)
    return rows if apart and 1 < len(rows) <= spot.limit and _stands_alone(spot, rows) else []


def _nested(spot: Spot, front: Sequence[int], in_columns: bool) -> Choice:
    (order, sizes), rows = _fronted(spot, front), len(front)
    rests, routes = _rests(spot.patterns, order, rows, in_columns)
    spots, picks = (
        [spot_of(sizes[:1], frozenset(rests), spot.genuine // rows, spot.limit // rows)],
        [],
    )
    for found, patterns in rests.items():
        pieces = (1,) * (rows * len(found) * in_columns) + sizes[rows:]
        left, own = _left(
            pieces, patterns, spot.genuine + rows * (sizes[0] - len(found)), spot.limit
        )
        spots.append(left)
        picks.append(own)

    def stage(then: Sequence[Stage]) -> Stage:
        onward = dict(zip(rests, map(Handover, then[1:], picks), strict=True))
        deed = InColumns(rows, then[0], onward) if in_columns else InTurn(then[0], onward)
        return Stage(deed, spot.genuine, order)

    return Choice(0, spots, routes, stage)


@lru_cache(maxsize=2000)
def _rests(
    patterns: _Patterns, order: tuple[int, ...], rows: int, in_columns: bool
) -> tuple[dict[Pattern, _Patterns], list[tuple[Pattern, Sequence[tuple[int, Pattern]]]]]:
    """For each find of the inner stage, the patterns over the pieces that are left."""
    groups: dict[Pattern, dict[Pattern, Pattern]] = {}
    for source, pattern in sorted(regrouped(patterns, tuple((g,) for g in order)).renamed.items()):
        row = pattern[0][0] if pattern and pattern[0][0] < rows else 0
        found = offsets_in(pattern, row)
        coins = list(enumerate(found, row * len(found))) if in_columns else []
        others = [(g + rows * (len(coins) - 1), offset) for g, offset in pattern if g >= rows]
        groups.setdefault(tuple((0, offset) for offset in found), {})[*coins, *others] = source
    rests = {found: frozenset(own) for found, own in groups.items()}
    return rests, [
        (source, [(0, found), (index, tidied(rests[found]).renamed[rest])])
        for index, (found, own) in enumerate(groups.items(), 1)
        for rest, source in own.items()
    ]


def _best_arms(spot: Spot, scale: Instrument) -> tuple[int, ...] | None:
    """The legal weighing of whole classes that splits the scenarios best, if any splits them."""
    sizes, patterns, genuine, limit = spot
    largest = max(sizes)
    if largest > _LARGE // 30:
        rough = tuple(
            _LARGE if 8 * n > largest else max(2, len(max(contents(patterns)[g], key=len)))
            for g, n in enumerate(sizes)
        )
    else:
        rough = sizes
    for arms in _ranked_arms(patterns, rough, scale):
        lead = abs(sum(map(mul, arms, sizes)))
        if lead <= genuine and sum(map(mul, map(abs, arms), sizes)) + lead <= 2 * limit:
            return arms
    return None


@lru_cache(maxsize=2000)
def _ranked_arms(
    patterns: _Patterns, sizes: tuple[int, ...], scale: Instrument
) -> list[tuple[int, ...]]:
    groups = range(len(sizes))
    weights = Counter[tuple[int, ...]]()  # by the net offset of each class
    for pattern in patterns:
        weights[tuple([sum(offsets_in(pattern, g)) for g in groups])] += pattern_size(
            pattern, sizes
        )
    ranked = []
    for arms in _placements(
        len(sizes), 2 if len(weights) * len(sizes) ** 4 <= 8 * _MOST_TILTS else 1
    ):
        loads = [0] * scale.base
        for nets, weight in weights.items():
            loads[scale.index(sum(map(mul, arms, nets)))] += weight
        if sum(map(bool, loads)) > 1:
            ranked.append((sorted(loads, reverse=True), abs(sum(arms)), sum(map(abs, arms)), arms))
    return [own[-1] for own in sorted(ranked)]


def _placements(classes: int, most: int) -> Iterator[tuple[int, ...]]:
    """Each way to put up to `most` classes on a pan, but for mirror images."""
    pans = [pan for count in range(most + 1) for pan in combinations(range(classes), count)]
    for right, left in combinations(pans, 2):
        if not {*left} & {*right}:
            first, second = (left, right) if not right or left < right else (right, left)
            yield tuple((g in first) - (g in second) for g in range(classes))


def _compare(spot: Spot, arms: tuple[int, ...], scale: Instrument) -> Choice:
    after, routes = _shown(spot.patterns, arms, scale)
    leave = partial(_left, spot.sizes, pool=spot.genuine, limit=spot.limit)
    spots, picks = zip(*map(leave, after.values()), strict=True)

    def stage(then: Sequence[Stage]) -> Stage:
        return Stage(
            Compared(arms, dict(zip(after, map(Handover, then, picks), strict=True))), spot.genuine
        )

    return Choice(1, spots, routes, stage)


@lru_cache(maxsize=2000)
def _shown(
    patterns: _Patterns, arms: tuple[int, ...], scale: Instrument
) -> tuple[dict[str, _Patterns], list[tuple[Pattern, Sequence[tuple[int, Pattern]]]]]:
    shows = {p: scale.shows(sum([arms[g] * offset for g, offset in p])) for p in patterns}
    every = {o: frozenset(p for p in patterns if shows[p] == o) for o in scale.outcomes}
    after = {outcome: left for outcome, left in every.items() if left}
    return after, [
        (pattern, [(index, new)])
        for index, left in enumerate(after.values())
        for pattern, new in tidied(left).renamed.items()
    ]
