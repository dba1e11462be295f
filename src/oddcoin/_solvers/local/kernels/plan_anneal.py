"""Anneals a plan: the cost is the number of pairs of scenarios that can give the same outcomes."""

import math

from oddcoin._compiled.jit import Ints, Longs, helper, kernel
from oddcoin._solvers.local.kernels.chance import advance, below


@helper
def _count(
    tilts: Ints, codes: Longs, case: int, units: Longs, errors: Ints, table: Ints, change: int
) -> int:
    """Add a case to the table (`change` 1) or take it out (-1). Gives the change in clashes.

    A row of `errors` is one way of lying: pairs of a weighing and by how much its digit turns.
    """
    clashes = 0
    for way in range(len(errors)):
        code = codes[case]
        for cell in range(0, errors.shape[1], 2):
            row, turn = errors[way, cell], errors[way, cell + 1]
            digit = (tilts[case, row] >= 0) + (tilts[case, row] > 0)
            code += units[row] * (turn if digit + turn < 3 else turn - 3)
        code &= len(table) - 1
        clashes += table[code] if change > 0 else 1 - table[code]
        table[code] += change
    return clashes


@helper
def _move(
    tilts: Ints,
    codes: Longs,
    holding: Ints,
    row: int,
    shift: int,
    units: Longs,
    errors: Ints,
    table: Ints,
) -> int:
    """Shift a coin in one weighing, given the cases that hold it. Gives the change in clashes."""
    clashes = 0
    for i in range(len(holding)):
        case, before = holding[i, 0], tilts[holding[i, 0], row]
        after = before + shift * holding[i, 1]
        turn = (after >= 0) + (after > 0) - (before >= 0) - (before > 0)
        if turn:
            clashes += _count(tilts, codes, case, units, errors, table, -1)
        tilts[case, row] = after
        if turn:
            codes[case] += turn * units[row]
            clashes += _count(tilts, codes, case, units, errors, table, 1)
    return clashes


@kernel(
    "UniTuple(i8, 2)(i4[:, ::1], i4[:, ::1], i8[::1], i4[:, ::1], i8[::1], i8[::1], i4[:, ::1],"
    " i4[::1], i8, i8, i8, f8, i8, i8)"
)
def anneal_plan(
    sides: Ints,
    tilts: Ints,
    codes: Longs,
    holding: Ints,
    starts: Longs,
    units: Longs,
    errors: Ints,
    table: Ints,
    spare: int,
    pan_limit: int,
    clashes: int,
    temperature: float,
    steps: int,
    chance: int,
) -> tuple[int, int]:
    """Take steps until nothing clashes. Gives the clashes and chance; -1 clashes fill the table.

    `sides[row]` has each coin's side, and then the sizes of the pans. The cases that hold coin c,
    each with its offset, are `holding[starts[c] : starts[c + 1]]`. A case's code is the sum of
    its digits (0, 1, 2 for r, b, l) times the `units` of their rows.
    """
    rows, coins = len(sides), sides.shape[1] - 2
    if clashes < 0:
        clashes = 0
        for case in range(len(codes)):
            clashes += _count(tilts, codes, case, units, errors, table, 1)
    for _ in range(steps):
        if clashes == 0:
            break
        chance = advance(chance)
        row, turn = below(chance, rows), 2 + (chance >> 20 & 1)
        chance = advance(chance)
        first = below(chance, coins)
        chance = advance(chance)
        second = below(chance, coins)
        one, two = sides[row, first], sides[row, second]
        new_one = (one + turn) % 3 - 1
        left = sides[row, coins] + (new_one > 0) - (one > 0)
        right = sides[row, coins + 1] + (new_one < 0) - (one < 0)
        # Unless the spare coins can make up for the move, a second coin does.
        alone = abs(left - right) <= spare and max(left, right) <= pan_limit
        new_two = two if alone else two + one - new_one
        left, right = left + (new_two > 0) - (two > 0), right + (new_two < 0) - (two < 0)
        if first == second or abs(new_two) > 1 or max(left, right) > pan_limit:
            continue
        chance = advance(chance)
        allowed, change = -temperature * math.log((below(chance, 1 << 30) + 1) / (1 << 30)), 0
        for sign in range(1, -2, -2):  # there, and back if that was too much worse
            for which in range(1 if alone else 2):
                coin, shift = (second, new_two - two) if which else (first, new_one - one)
                own = holding[starts[coin] : starts[coin + 1]]
                change += _move(tilts, codes, own, row, sign * shift, units, errors, table)
            if sign > 0 and change <= allowed:
                clashes += change
                sides[row, first], sides[row, second] = new_one, new_two
                sides[row, coins], sides[row, coins + 1] = left, right
                break
    return clashes, chance
