"""The stages of a rule: a strategy that says what to do with classes, and lists no coins.

A stage is handed some classes and a pool of genuine coins, and ends once it has found every fake in
those classes. Many paths lead to one stage, so 10^18 coins take a few thousand.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from oddcoin._model.patterns import Pattern
from oddcoin._model.weighing import Outcome

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BALLAST = 2  # in a top, the place of a bundle that is known to be genuine
MAX_TOP_CASES = 1_000_000  # ways for the fakes to lie in its bundles


class Handover(NamedTuple):
    """The next stage, and the pieces that are its classes. The rest join the pool."""

    stage: Stage
    picks: tuple[int, ...]


class AllFake(NamedTuple):
    """Every coin of each class is fake, by this offset."""

    offsets: tuple[int, ...]


class Parted(NamedTuple):
    """Cuts the first class, in rising order. The pieces are its parts, then the other classes."""

    sizes: tuple[int, ...]
    then: Handover


class Compared(NamedTuple):
    """Weighs whole classes, each left (1), right (-1) or off (0). The pool evens the pans."""

    arms: tuple[int, ...]
    after: Mapping[Outcome, Handover]


class InTurn(NamedTuple):
    """Finds the fakes of the first class, and goes on by their pattern with the other classes."""

    first: Stage
    then: Mapping[Pattern, Handover]


class InColumns(NamedTuple):
    """Lays the first classes, which are equally large, as rows, and takes each column for a coin.

    That is sound where all their fakes lie in one row. It goes on by the pattern of the fake
    columns. The pieces are then the coins of those, row by row, and after them the other classes.
    """

    rows: int
    inner: Stage
    then: Mapping[Pattern, Handover]


class Voted(NamedTuple):
    """Weighs the first coin of the only class against others, until most of them agree.

    It goes on by that coin's offset. The pieces are the coin and the rest of the class. If it is
    fake and fakes cannot cancel, the last of the others is genuine, and makes a third piece.
    """

    most: int  # fakes
    cancelling: bool
    then: Mapping[int, Handover]


class Sought(NamedTuple):
    """Finds some fake in the only class, by halving. It goes on like `Voted`, with 0 for none."""

    most: int
    modulus: int  # of the field that labels the coins; 0 where fakes cannot cancel
    then: Mapping[int, Handover]


class BundleTop(NamedTuple):
    """A tree over bundles, which are numbered from 1. Node 0 is the root."""

    places: NDArray[np.int8]  # for each node and bundle: 1, -1, 0 or BALLAST. Column 0 is 0
    links: NDArray[np.int32]  # for each node and outcome: a later node, -1 - an end, or 0
    ends: NDArray[np.int32]  # the index of a tail, and the bundles that it gets, padded with 0


class Bundled(NamedTuple):
    """Ties each class into bundles, of which the last may be short, and weighs those.

    The bundles that an end of the top names are the classes of its tail.
    """

    size: int
    top: BundleTop
    tails: Sequence[Stage]


Deed = AllFake | Parted | Compared | InTurn | InColumns | Voted | Sought | Bundled


class Stage:
    """A deed, and the genuine coins that it counts on.

    A deed that speaks of the first classes has them in `order`, if that is given.
    """

    __slots__ = ("deed", "genuine", "order")

    def __init__(self, deed: Deed, genuine: int, order: tuple[int, ...] = ()) -> None:
        self.deed, self.genuine, self.order = deed, genuine, order
