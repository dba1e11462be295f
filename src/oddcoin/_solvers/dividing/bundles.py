"""The ways in which fakes can lie in bundles, counted without listing them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, product
from math import factorial, perm, prod
from operator import mul
from typing import NamedTuple

from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.patterns import Pattern
from oddcoin._solvers.dividing.spots import Spot, offsets_in, spot_of

_MOST_WEIGHED = 5  # spreads that it takes more to tell apart are left to the tail


class Holder(NamedTuple):
    """A bundle that holds fakes, which are all off one way."""

    amount: int  # their offsets, added up
    group: int
    coins: int


Spread = tuple[Holder, ...]  # like holders stand together


class Family(NamedTuple):
    """Spreads over the same bundles that share a tail, since they look alike.

    One heavy coin in a bundle looks like two, unless another fake is there to compare with.
    """

    spreads: Sequence[Spread]
    cases: int  # the ways to choose its bundles
    tail: Spot
    sources: dict[Pattern, Pattern]  # of each of the tail's patterns


@lru_cache(maxsize=500)
def families(spot: Spot, size: int) -> list[Family]:
    """All that a top over bundles of this size has to tell apart."""
    # Where the fakes can fill every bundle, an empty one may not look empty, so it is listed too.
    bundles = [
        Holder(0, g, min(size, n - at))
        for g, n in enumerate(spot.sizes)
        for at in range(0, n, size)
    ]
    crowded = len(bundles) <= max(map(len, spot.patterns)) and spot.genuine < size
    similar: dict[object, dict[Spread, Pattern]] = {}
    for pattern in sorted(spot.patterns):
        each = [_spreads(offsets_in(pattern, g), g, n, size) for g, n in enumerate(spot.sizes)]
        for choice in product(*each):
            holders = list(chain(*choice))
            if crowded:
                holders += (
                    Counter(bundles) - Counter(h._replace(amount=0) for h in holders)
                ).elements()
            spread = tuple(sorted(holders, key=lambda h: (h.coins, h.group, h.amount)))
            full = [holder.amount for holder in spread if holder.coins == size]
            ranks = tuple(map(sorted({*full}).index, full))
            similar.setdefault((ranks, *(holder[1:] for holder in spread)), {})[spread] = pattern
    found = []
    for sources in similar.values():
        for alike in _alike(list(sources), spot.genuine + sum(spot.sizes)):
            live = [i for i in range(len(alike[0])) if any(spread[i].amount for spread in alike)]
            spreads = [tuple(own[i] for i in live) for own in alike]
            patterns = {
                _tail_pattern(kept): sources[own] for kept, own in zip(spreads, alike, strict=True)
            }
            coins = tuple(alike[0][i].coins for i in live)
            pool = spot.genuine + sum(spot.sizes) - sum(coins)
            tail = spot_of(coins, frozenset(patterns), pool, spot.limit)
            found.append(Family(spreads, _cases_of(spreads[0], spot, size), tail, patterns))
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


def _alike(spreads: list[Spread], stock: int) -> list[list[Spread]]:
    """Sort spreads over the same bundles by what the legal weighings of those show."""
    coins = [holder.coins for holder in spreads[0]]
    pool = stock - sum(
        n for n, *own in zip(coins, *spreads, strict=True) if any(h.amount for h in own)
    )
    amounts = [[holder.amount for holder in spread] for spread in spreads]
    for arms in _by_bundles_weighed(len(coins)) if len(spreads) > 1 else ():
        if abs(sum(map(mul, arms, coins))) <= pool:
            shown = [BALANCE.shows(sum(map(mul, arms, own))) for own in amounts]
            if len({*shown}) > 1:
                parts = (
                    [s for s, o in zip(spreads, shown, strict=True) if o == own]
                    for own in sorted({*shown})
                )
                return [alike for part in parts for alike in _alike(part, stock)]
    return [spreads]


def _by_bundles_weighed(count: int) -> Iterator[list[int]]:
    """Weighings of up to `_MOST_WEIGHED` of so many bundles, the smallest first."""
    for weighed in range(1, _MOST_WEIGHED + 1):
        for places, signs in product(
            combinations(range(count), weighed), product((1, -1), repeat=weighed - 1)
        ):
            arms = dict(zip(places, (1, *signs), strict=True))
            yield [arms.get(place, 0) for place in range(count)]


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
