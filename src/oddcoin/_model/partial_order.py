"""What comparisons show of an order of different weights."""

from collections.abc import Iterable, Iterator
from math import comb

from oddcoin._model.errors import TooLargeError
from oddcoin._model.limits import MAX_PATTERNS
from oddcoin._model.weighing import Reading

# For each coin, counted from 0, the bits of all the coins that are known to be lighter.
PartialOrder = tuple[int, ...]


def with_pair(order: PartialOrder, light: int, heavy: int) -> PartialOrder:
    """The order once `light` is found to be lighter than `heavy`."""
    gained = order[light] | 1 << light
    return tuple([own | gained * (c == heavy or own >> heavy & 1) for c, own in enumerate(order)])


def order_after(coins: int, history: Iterable[Reading]) -> PartialOrder:
    """What these readings of an honest balance show. If they clash, a coin is below itself."""
    order = (0,) * coins
    for (left, right), outcome in history:
        if outcome != "r":
            order = with_pair(order, right.first - 1, left.first - 1)
        if outcome != "l":
            order = with_pair(order, left.first - 1, right.first - 1)
    return order


def is_possible(order: PartialOrder) -> bool:
    """Whether any order fits."""
    return not any(own >> coin & 1 for coin, own in enumerate(order))


def whole_orders(order: PartialOrder, taken: int = 0) -> Iterator[tuple[int, ...]]:
    """Each way to go on from light to heavy after the coins `taken`. The order must be possible."""
    if taken.bit_count() == len(order):
        yield ()
    for coin, own in enumerate(order):
        if own & taken == own and not taken >> coin & 1:
            yield from ((coin, *rest) for rest in whole_orders(order, taken | 1 << coin))


def count_orders(order: PartialOrder) -> int:
    """How many `whole_orders` there are. Parts with no comparison between them mix freely."""
    coins, known = range(len(order)), {0: 1}
    related = [order[c] | sum([1 << d for d in coins if order[d] >> c & 1]) for c in coins]

    def count(rest: int) -> int:
        if rest not in known:
            if len(known) > MAX_PATTERNS:
                raise TooLargeError("These weighings leave orders that are too many to count.")
            part, before = rest & -rest, 0
            while part != before:
                fresh, before = part ^ before, part
                for own in (related[c] for c in coins if fresh >> c & 1):
                    part |= own & rest
            if part != rest:
                mixes = comb(rest.bit_count(), part.bit_count())
                known[rest] = mixes * count(part) * count(rest ^ part)
            else:
                lightest = (c for c in coins if rest >> c & 1 and not order[c] & rest)
                known[rest] = sum(count(rest ^ 1 << c) for c in lightest)
        return known[rest]

    return count((1 << len(order)) - 1) if is_possible(order) else 0
