"""Ford and Johnson's merge insertion, which sorts up to 11 coins at the counting bound."""

from collections.abc import Sequence

from oddcoin._model.partial_order import PartialOrder


class _Unknown(Exception):
    """The arguments are two coins that have yet to be compared."""


def next_pair(order: PartialOrder, lineup: Sequence[int]) -> tuple[int, int]:
    """The first comparison in sorting `lineup` that the order leaves open. There must be one."""
    try:
        _merged(order, lineup)
    except _Unknown as unknown:
        return min(unknown.args), max(unknown.args)
    raise AssertionError("the coins are sorted")


def _is_lighter(order: PartialOrder, one: int, other: int) -> bool:
    if not (order[other] >> one | order[one] >> other) & 1:
        raise _Unknown(one, other)
    return bool(order[other] >> one & 1)


def _merged(order: PartialOrder, coins: Sequence[int]) -> list[int]:
    """Pair the coins, sort the heavier ones, and insert the others by halving.

    They are inserted in batches, each from its last to its first: 1; 3, 2; 5, 4; 11 down to 6. So
    each coin of batch k goes among fewer than 2^k others, and hardly an outcome is wasted.
    """
    if len(coins) < 2:
        return list(coins)
    pairs = zip(coins[0::2], coins[1::2], strict=False)
    partner = dict((b, a) if _is_lighter(order, a, b) else (a, b) for a, b in pairs)
    heavier = _merged(order, list(partner))
    waiting = [*map(partner.__getitem__, heavier), *coins[2 * len(heavier) :]]
    chain, done, room = [waiting[0], *heavier], 1, 4
    while done < len(waiting):
        for i in reversed(range(done, min(room - done, len(waiting)))):
            low, high = 0, chain.index(heavier[i]) if i < len(heavier) else len(chain)
            while low < high:
                if _is_lighter(order, waiting[i], chain[middle := (low + high) // 2]):
                    high = middle
                else:
                    low = middle + 1
            chain.insert(low, waiting[i])
        done, room = room - done, 2 * room
    return chain
