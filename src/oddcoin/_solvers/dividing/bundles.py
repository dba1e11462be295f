"""The ways in which fakes can lie in bundles, counted without listing them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from math import factorial, perm, prod
from operator import mul
from typing import NamedTuple

from oddcoin._model.patterns import Pattern
from oddcoin._solvers.dividing.spots import Spot, offsets_in, spot_of


class Holder(NamedTuple):
    """A bundle that holds fakes, which are all off one way."""

    amount: int  # their offsets, added up
    group: int
    coins: int


Spread = tuple[Holder, ...]  # sorted


class Family(NamedTuple):
    """Spreads over the same bundles that no weighing of bundles tells apart.

    One heavy coin in a bundle looks like two, unless another fake is there to compare with.
    """

    spread: Spread  # the first, which stands for all
    cases: int  # the ways to choose its bundles
    tail: Spot
    sources: dict[Pattern, Pattern]  # of each of the tail's patterns


def families(spot: Spot, size: int) -> list[Family]:
    """All that a top over bundles of this size has to tell apart."""
    similar: dict[object, dict[Spread, Pattern]] = {}
    for pattern in sorted(spot.patterns):
        each = [_spreads(offsets_in(pattern, g), g, n, size) for g, n in enumerate(spot.sizes)]
        for choice in product(*each):
            spread = tuple(sorted(chain(*choice)))
            amounts = sorted({holder.amount for holder in spread})
            key = tuple((amounts.index(amount), amount > 0, *rest) for amount, *rest in spread)
            similar.setdefault(key, {})[spread] = pattern
    found = []
    for sources in similar.values():
        coins = tuple(holder.coins for holder in next(iter(sources)))
        pool = spot.genuine + sum(spot.sizes) - sum(coins)
        for alike in _alike(list(sources), coins, pool):
            patterns = {_tail_pattern(spread): sources[spread] for spread in alike}
            tail = spot_of(coins, frozenset(patterns), pool, spot.limit)
            found.append(Family(alike[0], _cases_of(alike[0], spot, size), tail, patterns))
    return found


def _spreads(offsets: tuple[int, ...], group: int, coins: int, size: int) -> list[Spread]:
    """The ways for one class, of which the last bundle may be short."""
    if size == 1:
        return [tuple(Holder(offset, group, 1) for offset in offsets)]
    (full, short), sign = divmod(coins, size), sum(offsets[:1])
    return [
        (
            *(Holder(sign * n, group, size) for n in counts),
            *[Holder(sign * last, group, short)] * (last > 0),
        )
        for last in range(min(short, len(offsets)) + 1)
        for counts in _partitions(len(offsets) - last, size, full)
    ]


def _partitions(total: int, most: int, parts: int) -> Iterator[tuple[int, ...]]:
    if total == 0:
        yield ()
    for first in range(1, min(total, most) + 1) if total <= most * parts else ():
        yield from ((first, *rest) for rest in _partitions(total - first, first, parts - 1))


def _alike(spreads: list[Spread], coins: tuple[int, ...], pool: int) -> list[list[Spread]]:
    """Sort spreads over the same bundles by what every legal weighing of those shows."""
    groups = [spreads]
    for arms in product((0, 1, -1), repeat=len(coins)):
        if len(groups) == len(spreads):
            break
        if abs(sum(map(mul, arms, coins))) <= pool:
            parts: dict[tuple[int, bool, bool], list[Spread]] = {}
            for index, group in enumerate(groups):
                for spread in group:
                    tilt = sum(
                        [arm * holder.amount for arm, holder in zip(arms, spread, strict=True)]
                    )
                    parts.setdefault((index, tilt > 0, tilt < 0), []).append(spread)
            groups = list(parts.values())
    return groups


def _tail_pattern(spread: Spread) -> Pattern:
    return tuple(
        (i, 1 if amount > 0 else -1)
        for i, (amount, _, _) in enumerate(spread)
        for _ in range(abs(amount))
    )


def _cases_of(spread: Spread, spot: Spot, size: int) -> int:
    full = [holder for holder in spread if holder.coins == size]
    ordered = prod(
        perm(spot.sizes[g] // size, n) for g, n in Counter(h.group for h in full).items()
    )
    return ordered // prod(map(factorial, Counter(full).values()))
