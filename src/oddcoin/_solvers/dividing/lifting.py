"""Shortens a stage by bundles: a searched top finds those with fakes, and tails open them.

A case whose tail takes a weighing more must end a weighing sooner, so it weighs three times as much
when the top splits its cases.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import comb, prod
from typing import Literal, NamedTuple

from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.patterns import Pattern, pattern_size
from oddcoin._model.strategies.stages import Bundled, BundleTop, Stage
from oddcoin._solvers.bounds.counting import least_weighings
from oddcoin._solvers.dividing.bundles import Family, families
from oddcoin._solvers.dividing.choices import NoRule
from oddcoin._solvers.dividing.planner import Allowance, Planner, Staged
from oddcoin._solvers.dividing.spots import Spot, may_cancel, offsets_in
from oddcoin._solvers.effort import Effort

_MOST_BUNDLES = 700
_TAIL_CASES = 6000  # in the top of a tail
# Tails are shortened until the cases fill this share of a top. Few bundles need much room.
_EASY = (0.85, 0.2)
_WORTH_SHORTENING = 0.002  # the part of that share which a tail must take up


class TopTask(NamedTuple):
    """A top to be searched for."""

    spot: Spot
    size: int
    families: Sequence[Family]
    depths: Sequence[int]  # how deep the cases of each family may end


# A top, and how deep each family ends in it; None if the search fails.
TopSearch = Callable[[TopTask], tuple[BundleTop, Sequence[int]] | None]


class Lifting:
    """A `Lifter` whose tops have up to so many cases. If `thorough`, it shortens tails too."""

    def __init__(
        self,
        planner: Planner,
        search: TopSearch,
        effort: Effort,
        most_cases: int,
        thorough: bool = True,
    ) -> None:
        self._planner, self._search, self._effort, self._most = planner, search, effort, most_cases
        self._failed: set[object] = set()
        self._for_tails = Lifting(planner, search, effort, _TAIL_CASES, False) if thorough else None

    def __call__(self, spot: Spot, allowed: Allowance) -> Staged | Literal[False] | None:
        """Try ever smaller bundles, which waste less but make a larger top."""
        hiding = may_cancel(spot.patterns)  # a bundle could then look clean, so coins go singly
        sizes = [3**j * n for j in range(38, -1, -1) for n in ((2, 1) if self._for_tails else (1,))]
        sizes = [n for n in sizes if n == 1 or (n < max(spot.sizes) and not hiding)]
        key = spot, frozenset(allowed.items())
        for size in sizes if key not in self._failed else ():
            if self._affords(spot, size) and (made := self._lifted(spot, allowed, size)):
                return made
        self._failed.add(key)
        return False if hiding else None

    def _affords(self, spot: Spot, size: int) -> bool:
        bundles = [-(-coins // size) for coins in spot.sizes]
        if size > spot.limit or not 1 < sum(bundles) <= _MOST_BUNDLES:
            return False

        def ways(pattern: Pattern) -> int:
            counts = [len(offsets_in(pattern, g)) for g in range(len(bundles))]
            shared = prod(comb(m + k - 1, k) for m, k in zip(bundles, counts, strict=True))
            return pattern_size(pattern, bundles) if size == 1 else shared

        return sum(map(ways, spot.patterns)) <= self._most

    def _lifted(self, spot: Spot, allowed: Allowance, size: int) -> Staged | None:
        every = families(spot, size)
        self._effort.spend(100 * len(every))
        # What counting allows each tail shows early whether the top can have room.
        if _filled(every, [_depth(own, allowed, _counted(own.tail)) for own in every]) > 1:
            return None
        try:
            tails = [self._planner.plain(own.tail) for own in every]
        except NoRule:
            return None
        depths = [_depth(own, allowed, tail.worst) for own, tail in zip(every, tails, strict=True)]
        task = TopTask(spot, size, every, depths)
        if self._for_tails is None:
            return self._topped(task, tails, allowed)
        tried = None
        for easy in _EASY:
            self._shorten(every, allowed, tails, depths, easy)
            if depths != tried and (made := self._topped(task, tails, allowed)):
                return made
            tried = depths[:]
        return None

    def _topped(self, task: TopTask, tails: Sequence[Staged], allowed: Allowance) -> Staged | None:
        spot, size, every, depths = task
        if _filled(every, depths) > 1 or not (found := self._search(task)):
            return None
        worst = dict.fromkeys(spot.patterns, 0)
        for own, tail, depth in zip(every, tails, found[1], strict=True):
            for pattern, source in own.sources.items():
                worst[source] = max(worst[source], depth + tail.worst[pattern])
        deed = Bundled(size, found[0], [tail.stage for tail in tails])
        made = Staged(Stage(deed, spot.genuine), worst)
        return made if made.keeps(allowed) else None

    def _shorten(
        self,
        every: Sequence[Family],
        allowed: Allowance,
        tails: list[Staged],
        depths: list[int],
        easy: float,
    ) -> None:
        """Give small tops to the tails that take most room, until the rest is easy."""
        assert self._for_tails
        hopeful = set(range(len(every)))
        while hopeful and _filled(every, depths) > easy:
            at = max(hopeful, key=lambda i: every[i].cases / 3.0 ** depths[i])
            own = every[at]
            wanted = {p: allowed[source] - depths[at] - 1 for p, source in own.sources.items()}
            gains = own.cases / 3.0 ** depths[at] > easy * _WORTH_SHORTENING
            if shorter := gains and self._planner.within(own.tail, wanted, self._for_tails):
                tails[at], depths[at] = shorter, _depth(own, allowed, shorter.worst)
            else:
                hopeful.remove(at)


def _counted(tail: Spot) -> Allowance:
    return {
        p: least_weighings({(0, 1): pattern_size(p, tail.sizes)}, BALANCE) for p in tail.patterns
    }


def _depth(family: Family, allowed: Allowance, tail: Allowance) -> int:
    return min(allowed[source] - tail[pattern] for pattern, source in family.sources.items())


def _filled(every: Sequence[Family], depths: Sequence[int]) -> float:
    """The share of a top's outcomes that its cases take up."""
    return sum(own.cases * 3.0 ** -max(depth, -9) for own, depth in zip(every, depths, strict=True))
