"""The knowledge that a stage of a rule is for, and what follows from its patterns alone."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from oddcoin._model.patterns import Pattern

Picks = tuple[int, ...]


class Spot(NamedTuple):
    """Classes, their patterns, and genuine coins."""

    sizes: tuple[int, ...]
    patterns: frozenset[Pattern]
    genuine: int
    limit: int  # coins to a pan


class Tidied(NamedTuple):
    """Patterns without their cleared classes."""

    picks: Picks
    renamed: dict[Pattern, Pattern]
    patterns: frozenset[Pattern]


def spot_of(sizes: tuple[int, ...], patterns: frozenset[Pattern], pool: int, limit: int) -> Spot:
    """No weighing can use more of the pool or the pans than there are coins in the classes."""
    live = sum(sizes)
    return Spot(sizes, patterns, min(pool, live), min(limit, live))


def offsets_in(pattern: Pattern, group: int) -> tuple[int, ...]:
    """The offsets of a pattern's fakes in one class."""
    return tuple([offset for own, offset in pattern if own == group])


def cancels(offsets: Iterable[int]) -> bool:
    """Whether fakes that lie together can hide each other."""
    return len({offset > 0 for offset in offsets}) > 1


@lru_cache(maxsize=5000)
def contents(patterns: frozenset[Pattern]) -> dict[int, tuple[tuple[int, ...], ...]]:
    """For each class that is not cleared, what it may hold."""
    live = sorted({group for pattern in patterns for group, _ in pattern})
    return {g: tuple(sorted({offsets_in(pattern, g) for pattern in patterns})) for g in live}


def may_cancel(patterns: frozenset[Pattern]) -> bool:
    """Whether some class may hold a heavy and a light fake."""
    return any(cancels(own) for options in contents(patterns).values() for own in options)


@lru_cache(maxsize=5000)
def tidied(patterns: frozenset[Pattern]) -> Tidied:
    """Sort the classes by what they hold, so that mirror images mostly come out alike."""
    held = contents(patterns)
    return reordered(patterns, tuple(sorted(held, key=held.__getitem__)))


@lru_cache(maxsize=5000)
def reordered(patterns: frozenset[Pattern], picks: Picks) -> Tidied:
    """The patterns over these pieces, in this order."""
    number = {piece: group for group, piece in enumerate(picks)}
    renamed = {p: tuple(sorted([(number[g], offset) for g, offset in p])) for p in patterns}
    return Tidied(picks, renamed, frozenset(renamed.values()))
