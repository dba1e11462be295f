"""What the checker finds."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from oddcoin._model.goals.goal import Answer
from oddcoin._model.scenario import Scenario
from oddcoin._model.weighing import Weighing

MAX_FAULTS = 1000

# A long check calls this now and then. It raises to end the check.
Look = Callable[[], None]


def no_limit() -> None:
    """The `Look` that lets a check run to its end."""


class Fault(NamedTuple):
    """One place where a strategy fails.

    - illegal: the puzzle objects to `weighing`;
    - false: `answer` is wrong in `scenarios[0]`, which leads here;
    - unsettled: the strategy ends with no answer, and no one answer fits all of `scenarios`;
    - unanswered: the strategy ends with no answer, though `answer` is proved.
    """

    kind: Literal["illegal", "false", "unsettled", "unanswered"]
    path: str  # the outcomes that lead here
    scenarios: tuple[Scenario, ...] = ()
    answer: Answer | None = None
    weighing: Weighing | None = None


class Report(NamedTuple):
    """The result of a replay. Only the first `MAX_FAULTS` faults are kept."""

    faults: tuple[Fault, ...]
    weighings: int  # the worst case
    scenarios: int  # how many were covered
    total: int  # weighings summed over the scenarios, on an honest scale
    unanswered: tuple[Fault, ...] = ()  # where answers were optional, the first ends without one


class Failure(Exception):
    """The first fault that one of the checkers for large strategies meets, as a clause."""
