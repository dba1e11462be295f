"""Anneals one even weighing of a class state, by moving coins between the parts of a class."""

import math

import numpy as np

from oddcoin._compiled.jit import Longs, helper, kernel
from oddcoin._solvers.local.kernels.chance import advance, below

# A term is a row: its load in each outcome, then its factors (part, coins used, divisor), so
# that it counts the product of (parts[part] - used) / divisor. A divisor of 0 ends it.
_FACTORS = 3


@helper
def _add(terms: Longs, rows: Longs, parts: Longs, loads: Longs, sign: int) -> None:
    for row in rows:
        over = under = 1.0  # exact for the sizes that can be listed, and faster than integers
        for cell in range(_FACTORS, terms.shape[1], 3):
            if terms[row, cell + 2] == 0:
                break
            over *= parts[terms[row, cell]] - terms[row, cell + 1]
            under *= terms[row, cell + 2]
        count = sign * int(over / under + 0.5)
        for outcome in range(3):
            loads[outcome] += count * terms[row, outcome]


@helper
def _shift(
    terms: Longs, rows: Longs, parts: Longs, loads: Longs, source: int, target: int, count: int
) -> None:
    _add(terms, rows, parts, loads, -1)
    parts[source] -= count
    parts[target] += count
    _add(terms, rows, parts, loads, 1)


@kernel("i8(i8[:, ::1], i8[::1], i8[::1], i8[::1], i8, i8, i8, i8, i8)")
def split_by_class(
    terms: Longs,
    rows: Longs,
    starts: Longs,
    best_parts: Longs,
    genuine: int,
    limit: int,
    aim: int,
    steps: int,
    chance: int,
) -> int:
    """Improve `best_parts` until no load is above `aim`. Gives its largest load.

    The terms that hold class i are `rows[starts[i] : starts[i + 1]]`; all are listed after those.
    """
    classes = len(best_parts) // 3
    parts, loads = np.zeros(3 * classes, np.int64), np.zeros(3, np.int64)
    left = right = live = 0
    for part in range(3 * classes):
        parts[part] = best_parts[part]
        live += parts[part]
        left, right = left + parts[part] * (part % 3 == 0), right + parts[part] * (part % 3 == 1)
    _add(terms, rows[starts[classes] :], parts, loads, 1)
    grain = (loads[0] + loads[1] + loads[2]) / live  # about what one coin's move changes
    best, cost, source, target, count = 1 << 62, math.inf, 0, 0, 0
    for _ in range(steps):
        own = rows[starts[source // 3] : starts[source // 3 + 1]]
        _shift(terms, own, parts, loads, source, target, count)
        new_left = left + count * ((target % 3 == 0) - (source % 3 == 0))
        new_right = right + count * ((target % 3 == 1) - (source % 3 == 1))
        uneven = max(abs(new_left - new_right) - genuine, 0) + max(new_left - limit, 0)
        uneven += max(new_right - limit, 0)
        largest = max(loads[0], loads[1], loads[2])
        if largest < best and uneven == 0 and new_left + new_right > 0:
            best = largest
            for part in range(3 * classes):
                best_parts[part] = parts[part]
            if best <= aim:
                break
        over = max(loads[0] - aim, 0) + max(loads[1] - aim, 0) + max(loads[2] - aim, 0)
        new_cost = over / grain + uneven
        chance = advance(chance)
        if new_cost < cost - 0.5 * math.log((below(chance, 1 << 30) + 1) / (1 << 30)):
            cost, left, right = new_cost, new_left, new_right
        else:
            _shift(terms, own, parts, loads, target, source, count)
        chance = advance(chance)
        source = below(chance, 3 * classes)
        target = source - source % 3 + (source + 1 + (chance >> 20 & 1)) % 3
        count = min(parts[source], 1 + int(cost) // 8)
    return best
