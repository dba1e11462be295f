"""Grows a whole subtree depth first, into the cells of a flat tree.

A node whose subtree fails draws another weighing, a few times, and then fails in its turn.
"""

import numpy as np

from oddcoin._compiled.jit import Ints, Longs, helper, kernel
from oddcoin._model.strategies.flat_tree import PAN_SIZE, PANS
from oddcoin._solvers.local.kernels.coin_split import (
    COIN_CELLS,
    FAKES,
    LIES,
    SEEN_IN,
    SIDE,
    SIZE,
    TILT,
    split_by_coin,
)

FOUND, FAILED, NEEDS_ROOM = range(3)

# A frame of the stack is a row: its cases, its node, the outcome that it is at, and so on.
_FIRST, _LAST, _AT, _OUTCOME, _TRIES, _ENDS, _HEIGHT = range(7)

_MOST_TRIES = 3
_PATIENCE = 8  # steps for each live coin, where a node has no weighing to spare


@helper
def _demand(cases: Ints, volumes: Longs, counts: Longs, weights: Longs) -> tuple[int, int, int]:
    """The counting bound, the total of the `weights` that it sets, and the most for one outcome.

    A case loads its true outcome by its weight more than it loads the other two.
    """
    for lies in range(len(counts)):
        counts[lies] = 0
    if len(counts) == 1:
        counts[0] = len(cases)
    else:
        for case in range(len(cases)):
            counts[cases[case, LIES]] += 1
    least, room = 0, 1
    while True:
        total = base = 0
        for lies in range(len(counts)):
            lied = volumes[least, lies - 1] if lies else 0
            weights[lies] = max(volumes[least, lies] - lied, 1)
            total += counts[lies] * weights[lies]
            base += counts[lies] * lied
        least += 1
        if total + 3 * base <= 3 * room:
            return least, total, room - base
        room *= 3


@helper
def _write_node(cells: Ints, at: int, coins: Longs, live: Ints, count: int) -> int:
    """Write the weighing, evened out with the lowest genuine coins. Gives the next free cell."""
    left = right = 0
    for i in range(count):
        left += coins[live[i], SIDE] > 0
        right += coins[live[i], SIDE] < 0
    size = max(left, right)
    cells[at] = cells[at + 1] = cells[at + 2] = 0
    cells[at + PAN_SIZE] = size
    left, right = at + PANS, at + PANS + size
    for i in range(count):
        if coins[live[i], SIDE] > 0:
            cells[left] = live[i]
            left += 1
        elif coins[live[i], SIDE] < 0:
            cells[right] = live[i]
            right += 1
    end = at + PANS + 2 * size
    gap, stop = (right, end) if right < end else (left, end - size)
    coin = 0
    while gap < stop:
        coin += 1
        if coins[coin, SEEN_IN] != coins[0, SEEN_IN]:
            cells[gap] = coin
            gap += 1
    return end


@helper
def _take(cases: Ints, first: int, last: int, outcome: int) -> int:
    """Copy the cases that can give an outcome to the rows from `last` on. Gives their end."""
    end = last
    for case in range(first, last):
        tilt = cases[case, TILT]
        lies = cases[case, LIES] - ((tilt <= 0) + (tilt < 0) != outcome)
        # Copying every row is faster than a branch that cannot be foreseen.
        cases[end, LIES] = lies
        for slot in range(FAKES, cases.shape[1]):
            cases[end, slot] = cases[case, slot]
        end += lies >= 0
    return end


@kernel("UniTuple(i8, 5)(i4[:, ::1], i8, i8, i8, i8[:, ::1], i8, i8, i8, i4[::1], i8[::1])")
def grow_subtree(
    cases: Ints,
    listed: int,
    highest: int,
    pan_limit: int,
    volumes: Longs,
    weighings: int,
    most_work: int,
    chance: int,
    cells: Ints,
    stop: Longs,
) -> tuple[int, int, int, int, int]:
    """Tell the first `listed` cases apart; the other rows are room. Ends once `stop[0]` is set.

    Gives FOUND, FAILED or NEEDS_ROOM; the cells used; the ends; the worst case; and the work.
    """
    width = cases.shape[1] - FAKES
    coins = np.zeros((highest + 1, COIN_CELLS), np.int64)
    for coin in range(highest + 1):
        coins[coin, SIZE] = 1
    live, links = np.zeros(highest, np.int32), np.zeros(listed * width, np.int32)
    counts, weights = np.zeros(volumes.shape[1], np.int64), np.zeros(volumes.shape[1], np.int64)
    stack = np.zeros((weighings + 1, _HEIGHT + 1), np.int64)
    stack[0, _LAST], stack[0, _OUTCOME] = listed, -1
    depth = used = ends = work = 0
    while depth >= 0 and work < most_work and not stop[0]:
        first, last, at = stack[depth, _FIRST], stack[depth, _LAST], stack[depth, _AT]
        outcome = stack[depth, _OUTCOME]
        if outcome < 0:  # the node needs a weighing, and drops whatever it had
            own = cases[first:last]
            least, total, most = _demand(own, volumes, counts, weights)
            stack[depth, _TRIES] += 1
            if depth + least > weighings or (depth and stack[depth, _TRIES] > _MOST_TRIES):
                depth -= 1
                stack[depth, _OUTCOME] = -1
                continue
            tight, third = depth + least == weighings, (total + 2) // 3
            aim = third + (most - third) // 2
            patience = _PATIENCE if tight else 1
            largest, count, spent, chance = split_by_coin(
                own,
                weights,
                total,
                aim,
                patience,
                highest,
                1,
                pan_limit,
                coins,
                live,
                links,
                stop,
                chance,
            )
            work += spent
            if largest == total or (tight and largest > most):
                continue
            if at + PANS + 2 * count > len(cells):
                return NEEDS_ROOM, 0, 0, 0, work
            used, ends = _write_node(cells, at, coins, live, count), stack[depth, _ENDS]
            stack[depth, _OUTCOME], stack[depth, _HEIGHT] = 0, 1
        elif outcome == 3:
            if depth == 0:
                return FOUND, used, ends, stack[0, _HEIGHT], work
            depth -= 1
            stack[depth, _HEIGHT] = max(stack[depth, _HEIGHT], stack[depth + 1, _HEIGHT] + 1)
        elif 2 * last - first > len(cases) or used + width > len(cells):
            return NEEDS_ROOM, 0, 0, 0, work
        else:
            end = _take(cases, first, last, outcome)
            stack[depth, _OUTCOME] += 1
            if end == last + 1:
                cells[at + outcome] = -used
                for slot in range(width):
                    cells[used + slot] = cases[last, FAKES + slot]
                used, ends = used + width, ends + 1
            elif end > last:
                cells[at + outcome] = used
                depth += 1
                stack[depth, _FIRST], stack[depth, _LAST], stack[depth, _AT] = last, end, used
                stack[depth, _OUTCOME], stack[depth, _TRIES], stack[depth, _ENDS] = -1, 0, ends
    return FAILED, 0, 0, 0, work
