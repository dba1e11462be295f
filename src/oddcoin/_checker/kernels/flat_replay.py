"""Sends scenarios down a flat tree. It trusts nothing in the cells, not even their positions.

A case is a row: the lies that are left, and then its fakes, the light ones negative.
"""

import numpy as np

from oddcoin._compiled.jit import Ints, helper, kernel
from oddcoin._model.limits import MAX_WEIGHINGS
from oddcoin._model.strategies.flat_tree import PAN_SIZE, PANS

PASSED, CRAMPED, NO_BRANCH, ILLEGAL, FALSE = range(5)


@helper
def _deal(cases: Ints, sides: Ints, piles: Ints) -> tuple[int, int, int]:
    """Copy each case to the pile of every outcome that it can give. Gives the piles' sizes.

    The piles for l, b and r start at 0, 1 and 2 times the number of cases.
    """
    count, down, level, up = len(cases), 0, 0, 0
    for case in range(count):
        tilt = 0
        for slot in range(1, cases.shape[1]):
            tilt += sides[abs(cases[case, slot])] * (1 if cases[case, slot] > 0 else -1)
        shown = (tilt <= 0) + (tilt < 0)
        for wrong in range(3 if cases[case, 0] else 1):
            # Sums, since the outcome cannot be foreseen and a branch on it would be slow.
            row = shown * count + (shown == 0) * down + (shown == 1) * level + (shown == 2) * up
            down, level, up = down + (shown == 0), level + (shown == 1), up + (shown == 2)
            piles[row, 0] = cases[case, 0] - (wrong > 0)
            for slot in range(1, cases.shape[1]):
                piles[row, slot] = cases[case, slot]
            shown = (shown + 1) * (shown < 2)
    return down, level, up


@kernel("UniTuple(i8, 3)(i4[:, ::1], i4[::1], i4[:, ::1])")
def deal_cases(cases: Ints, sides: Ints, piles: Ints) -> tuple[int, int, int]:
    """`_deal`, for the nodes above the flat trees."""
    return _deal(cases, sides, piles)


@helper
def _put(cells: Ints, at: int, names: Ints, pan_limit: int, sides: Ints) -> bool:
    """Put a node's coins on their pans. False if the weighing is not legal."""
    size = cells[at + PAN_SIZE] if at + PANS < len(cells) else 0
    if size < 1 or size > pan_limit or at + PANS + 2 * size > len(cells):
        return False
    for i in range(2 * size):
        coin = cells[at + PANS + i]
        if coin < 1 or coin >= len(names) or sides[names[coin]] != 0:
            return False
        sides[names[coin]] = 1 if i < size else -1
    return True


@helper
def _is_the_end(cells: Ints, at: int, width: int, names: Ints, cases: Ints, case: int) -> bool:
    """Whether the end at this position holds just the fakes of a case."""
    unmatched = 0
    for slot in range(1, cases.shape[1]):
        unmatched += cases[case, slot] != 0
    if at + width > len(cells):
        return False
    for cell in range(at, at + width):
        if abs(cells[cell]) >= len(names):
            return False
        unmatched -= cells[cell] != 0
    for slot in range(1, cases.shape[1]):
        found = cases[case, slot] == 0
        for cell in range(at, at + width):
            found |= cases[case, slot] == names[abs(cells[cell])] * (1 if cells[cell] > 0 else -1)
        if not found:
            return False
    return unmatched == 0


@kernel("UniTuple(i8, 3)(i4[::1], i8, i4[::1], i8, i8, i4[:, ::1], i8, i4[::1])")
def replay_tree(
    cells: Ints,
    width: int,
    names: Ints,
    pan_limit: int,
    lies: int,
    cases: Ints,
    listed: int,
    sides: Ints,
) -> tuple[int, int, int]:
    """Replay the first `listed` cases; the other rows are room. Gives a verdict, worst and total.

    The tree's coin c is the real coin `names[c]`, and `sides` has a zero for each real coin.
    """
    stack = np.zeros((2 * MAX_WEIGHINGS + 3, 4), np.int64)  # a link, its cases, and its depth
    stack[0, 2], waiting, worst, total = listed, 1, 0, 0
    while waiting:
        waiting -= 1
        at, first, last = stack[waiting, 0], stack[waiting, 1], stack[waiting, 2]
        depth = stack[waiting, 3]
        if at < 0:
            for case in range(first, last):
                if not _is_the_end(cells, -at, width, names, cases, case):
                    return FALSE, 0, 0
                total += depth * (cases[case, 0] == lies)
            worst = max(worst, depth)
            continue
        if depth == MAX_WEIGHINGS or not _put(cells, at, names, pan_limit, sides):
            return ILLEGAL, 0, 0
        count = last - first
        if last + 3 * count > len(cases):
            return CRAMPED, 0, 0
        counts = _deal(cases[first:last], sides, cases[last:])
        for cell in range(at + PANS, at + PANS + 2 * cells[at + PAN_SIZE]):
            sides[names[cells[cell]]] = 0
        for shown in range(3):
            if counts[shown]:
                if cells[at + shown] == 0:
                    return NO_BRANCH, 0, 0
                start = last + shown * count
                stack[waiting, 0], stack[waiting, 1] = cells[at + shown], start
                stack[waiting, 2], stack[waiting, 3] = start + counts[shown], depth + 1
                waiting += 1
    return PASSED, worst, total
