"""Replays every scenario of a large one-fake plan at once, with NumPy."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from oddcoin._model.errors import CheckError
from oddcoin._model.puzzles.rules import Rules


def replay_arrays(
    puzzle: Rules,
    pans: Sequence[tuple[NDArray[np.intp], ...]],
    tables: Mapping[int, NDArray[np.uint8]],
) -> None:
    """Raise CheckError unless the pans are legal, and the table true and free of clashes.

    `tables[offset][row, coin - 1]` is the letter of the outcome that is listed for that fake.
    """
    coins, offsets = puzzle.coins, {heavy - light for heavy, light in puzzle.mixes()}
    codes = np.zeros(coins, np.int64)  # the outcomes if a coin is heavy, in balanced ternary
    right_so_far = set(tables) == offsets - {0}
    for row, (left, right) in enumerate(pans):
        side = np.zeros(coins + 2, np.int8)
        side[left], side[right] = 1, -1
        right_so_far &= 0 < len(left) == len(right) == np.count_nonzero(side) / 2
        right_so_far &= not side[0] and (puzzle.spare > 0 or not side[-1])
        for offset, table in tables.items():
            truth = np.frombuffer(b"rbl", np.uint8).take(side[1:-1] * offset + 1)
            right_so_far &= np.array_equal(table[row], truth)
        codes = 3 * codes + side[1:-1]
    middle = 3 ** len(pans) // 2
    uses = sum(np.bincount(middle + offset * codes, minlength=2 * middle + 1) for offset in tables)
    assert isinstance(uses, np.ndarray)
    if not puzzle.goal.signed:
        uses[middle] = np.count_nonzero(codes == 0)  # one answer, whichever way that coin is off
    uses[middle] += 0 in offsets
    if not right_so_far or uses.max() > 1:
        raise CheckError(f"A plan for {puzzle!r} failed the replay; this is a fault in oddcoin.")
