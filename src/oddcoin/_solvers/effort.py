"""Keeps a search within its time limit, and shares out work by count so that runs repeat."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TypeVar

from oddcoin._checker.report import Look

_T = TypeVar("_T")

_LOOK_EVERY = 2000
_BEAT_SECONDS = 0.1


class OutOfTime(Exception):
    """The time limit has passed."""


class OutOfWork(Exception):
    """This turn's share of work is used up."""


class Effort:
    """A clock and a work counter. One unit of work is about a microsecond."""

    def __init__(self, seconds: float, beat: Callable[[], None] = lambda: None) -> None:
        self.deadline = monotonic() + seconds
        self.cut = 0  # weighings that counting ruled out before they could be followed up
        self.paused = 0.0  # seconds that did not count
        self._beat = beat
        self._next_beat = 0.0
        self._work = self._next_look = 0
        self._share = float("inf")

    @contextmanager
    def share(self, work: int | None) -> Iterator[None]:
        """A block that is left once it has done this much work, if an amount is given."""
        self._share = float("inf") if work is None else self._work + work
        try:
            with suppress(OutOfWork):
                yield
        finally:
            self._share = float("inf")

    @contextmanager
    def pause(self) -> Iterator[None]:
        """A block whose time does not count."""
        started, deadline = monotonic(), self.deadline
        self.deadline = float("inf")
        try:
            yield
        finally:
            self.paused += (seconds := monotonic() - started)
            self.deadline = deadline + seconds

    def spend(self, work: int) -> None:
        """Count work done, and raise OutOfWork or OutOfTime when it is time to stop."""
        self._work += work
        if self._work >= self._next_look:
            self._next_look = self._work + _LOOK_EVERY
            self.look()
            if self._work > self._share:
                raise OutOfWork

    def look(self, grace: float = 0) -> None:
        """Report progress if that is due, and raise OutOfTime `grace` seconds past the deadline."""
        now = monotonic()
        if now > self.deadline + grace:
            raise OutOfTime
        if now > self._next_beat:
            self._next_beat = now + _BEAT_SECONDS
            self._beat()


def paced(items: Iterable[_T], look: Look) -> Iterator[_T]:
    """The items, with a look at the clock before each. It counts no work."""
    for item in items:
        look()
        yield item
