"""Checked ways to win, kept so that a player who follows the hints stays on one of them."""

from collections import deque
from threading import Lock
from typing import NamedTuple

from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.strategies.strategy import Node, Strategy
from oddcoin._model.weighing import Reading, Weighing

_MOST_KEPT = 64


class Way(NamedTuple):
    """A strategy from the readings `start` onwards, or else a whole plan."""

    puzzle: Rules
    weighings: int  # in all, with those of `start`
    start: tuple[Reading, ...] = ()
    strategy: Strategy | None = None
    plan: tuple[Weighing, ...] | None = None
    opening: bool = False  # found by the search that gives a new game its weighings

    def after(self, history: tuple[Reading, ...]) -> Strategy | None:
        """What the strategy does after these readings; None if they are not on it."""
        here = self.strategy if history[: len(self.start)] == self.start else None
        for weighing, outcome in history[len(self.start) :]:
            if not isinstance(here, Node) or here.weighing != weighing:
                return None
            here = here.after(outcome)
        return here


_kept: deque[Way] = deque(maxlen=_MOST_KEPT)
_lock = Lock()


def keep(way: Way) -> Way:
    """Put a way before all others."""
    with _lock:
        others = [other for other in _kept if other is not way]
        _kept.clear()
        _kept.extend([*others, way])
    return way


def known_ways(puzzle: Rules) -> list[Way]:
    """The ways lately kept for a puzzle, the newest first."""
    with _lock:
        return [way for way in reversed(_kept) if way.puzzle == puzzle]


def known_plans(puzzle: Rules) -> list[tuple[Weighing, ...]]:
    """The plans among them."""
    return [way.plan for way in known_ways(puzzle) if way.plan is not None]


def way_on(
    puzzle: Rules, history: tuple[Reading, ...], planned: tuple[Weighing, ...], budget: int
) -> Way | None:
    """A known way that agrees with the moves so far, and takes `budget` weighings at most."""
    for way in known_ways(puzzle):
        if way.plan is None:
            agrees = not planned and way.after(history) is not None
        else:
            agrees = not history and way.plan[: len(planned)] == planned
        if agrees and way.weighings <= budget:
            return way
    return None
