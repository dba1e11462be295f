"""Grows the top of a rule depth first, over bundles and with a weight for each case.

A node whose subtree fails draws another weighing, a few times, and then fails in its turn.
"""

import numpy as np
from numpy.typing import NDArray

from oddcoin._compiled.jit import Ints, Longs, kernel
from oddcoin._model.strategies.stages import BALLAST
from oddcoin._solvers.local.kernels.coin_split import LIES, SEEN_IN, SIDE, TILT, split_by_coin

GROWING, GROWN, WITHERED = range(3)

# A frame of the stack is a row: its cases, its node, the outcome that it is at, and its draws.
_FROM, _TO, _NODE, _NEXT, _DRAWS = range(5)
FRAME_CELLS = 5

_MOST_DRAWS = 3
_SPARING = 8  # a node gives away this part of its slack, since heavy cases need the rest
_TIGHT_STEPS = 8  # for each live bundle, where a node has no weighing to spare


@kernel(
    "void(i4[:, ::1], i8[::1], i4[::1], i8[:, ::1], i8, i8, i8, i1[:, ::1], i4[:, ::1],"
    " i8[:, ::1], i8[::1], i8)"
)
def grow_top(
    cases: Ints,
    weights: Longs,
    owners: Ints,
    coins: Longs,
    stock: int,
    unit: int,
    limit: int,
    places: NDArray[np.int8],
    links: Ints,
    stack: Longs,
    state: Longs,
    more_work: int,
) -> None:
    """Work on for a while. A case of weight 3^i must end i levels above the stack's last.

    `state` is the status, the depth (-1 at the start), the nodes used, the work done, and chance.
    `owners` gives each case's end.
    """
    live, chain = np.zeros(len(coins), np.int32), np.zeros(len(weights) * cases.shape[1], np.int32)
    never = np.zeros(1, np.int64)
    depth, used, work, chance = state[1], state[2], state[3], state[4]
    if depth < 0:
        depth, stack[0, _TO], stack[0, _NEXT] = 0, len(weights), -1
    while state[0] == GROWING and work < state[3] + more_work:
        first, last, node = stack[depth, _FROM], stack[depth, _TO], stack[depth, _NODE]
        outcome = stack[depth, _NEXT]
        if outcome < 0:  # the node needs a weighing, and drops whatever it had
            stack[depth, _DRAWS] += 1
            if stack[depth, _DRAWS] > _MOST_DRAWS:
                state[0] = GROWING if depth else WITHERED
                depth = max(depth - 1, 0)
                stack[depth, _NEXT] = -1
                continue
            total, room, most = 0, 3 ** (len(stack) - 2 - depth), 1
            for case in range(first, last):
                total += weights[cases[case, LIES]]
            while 3 * most < total:
                most *= 3
            third = (total + 2) // 3
            aim, steps = third + (most - third) // _SPARING, _TIGHT_STEPS if most == room else 1
            largest, _, spent, chance = split_by_coin(
                cases[first:last],
                weights,
                total,
                aim,
                steps,
                stock,
                unit,
                limit,
                coins,
                live,
                chain,
                never,
                chance,
            )
            work += spent
            if largest < total and largest <= room:
                for coin in range(1, len(coins)):
                    is_live = coins[coin, SEEN_IN] == coins[0, SEEN_IN]
                    places[node, coin] = coins[coin, SIDE] if is_live else BALLAST
                used, stack[depth, _NEXT] = node + 1, 0
        elif outcome == 3:
            state[0] = GROWING if depth else GROWN
            depth -= 1
        else:
            end, only, mixed = last, -1, False
            for case in range(first, last):
                tilt = cases[case, TILT]
                if (tilt <= 0) + (tilt < 0) == outcome:
                    mixed |= only >= 0 and only != owners[cases[case, LIES]]
                    only = owners[cases[case, LIES]]
                    for cell in range(cases.shape[1]):
                        cases[end, cell] = cases[case, cell]
                    end += 1
            stack[depth, _NEXT] += 1
            links[node, outcome] = used if mixed else -1 - only
            if mixed:
                depth += 1
                stack[depth, _FROM], stack[depth, _TO], stack[depth, _NODE] = last, end, used
                stack[depth, _NEXT], stack[depth, _DRAWS] = -1, 0
    state[1], state[2], state[3], state[4] = depth, used, work, chance
