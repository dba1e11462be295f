"""What a search is asked, what it reports on the way, and what it finds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.strategy import Plan, Strategy

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from fractions import Fraction

METHODS = ("auto", "search")
MINIMIZE = ("worst", "average")


class Status(StrEnum):
    """How much is known. Each compares equal to its string."""

    OPTIMAL = "optimal"  # a strategy, and a proof that fewer weighings fail
    SOLVED = "solved"  # a strategy, with no such proof
    IMPOSSIBLE = "impossible"  # proved
    UNDECIDED = "undecided"  # time ran out

    def __repr__(self) -> str:
        return repr(self.value)


class Progress(NamedTuple):
    """Where a search stands."""

    doing: str  # a few words, such as "looking for 11 weighings"
    lower_bound: int  # the weighings proved necessary
    weighings: int | None  # the worst case of the best checked strategy so far
    notice: bool = False  # worth a line of its own, even where no progress is drawn


class Settings(NamedTuple):
    """How to search. The values are taken to be valid."""

    weighings: int | None = None  # any strategy within this many is a success
    method: str = "auto"
    minimize: str = "worst"
    time_limit: float = 60
    seed: int = 0
    jobs: int = 1
    executor: Executor | None = None
    checkpoint: str | None = None  # a folder that keeps finished subtrees
    progress: Callable[[Progress], None] | None = None
    trace: Callable[[str], None] | None = None  # gets lines on the top of the exact search
    first_limit: float = 0  # seconds, if more than the time limit, while there is no strategy
    patient: bool = False  # the clock stops while the search is being compiled
    scattering: bool = False  # whether a strategy's pans may be too scattered to name


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """What is known about a puzzle. Its strategy or plan has passed the checker."""

    puzzle: Rules
    status: Status
    lower_bound: int | None  # None where no number of weighings is enough
    reason: str  # why fewer weighings than the lower bound fail, as a clause
    weighings: int | None = None  # the worst case
    strategy: Strategy | None = None  # None for a fixed puzzle, which has a plan
    plan: Plan | None = None
    method: str = ""  # "construction", "exact search", "local search" or "counting"
    checked: str = ""  # how it was checked, as a clause
    budget: int | None = None  # the weighings that the caller allowed
    alike: tuple[Scenario, ...] = ()  # scenarios that can never be told apart
    nodes: int = 0  # states that the exact search looked at
    tried: int = 0  # weighings that it tried
    average: Fraction | None = None  # the expected weighings, where that was minimized
    average_bound: Fraction | None = None  # the proved least average
    interrupted: bool = False
    compiling: float = 0  # the seconds for which the clock stood still
    verified: bool = False  # whether the proof of the bounds has passed the verifier
    verification: str = ""  # that, or why not, as a clause
    seed: int = 0
    method_asked: str = "auto"

    @property
    def root(self) -> Strategy | None:
        """The strategy, or the plan as a tree."""
        return self.plan.as_strategy() if self.plan else self.strategy
