"""Packs orbits of words into a plan for one or two fakes, so that no outcomes are given twice.

A word, and a sequence of outcomes, is one integer: a bit for each left, and 16 bits up for each
right. A candidate is a word with the size of its orbit 32 bits up.

The symmetries shuffle the weighings. Words come in whole orbits, so all sequences of an orbit are
given equally often, and one count of the room that is left serves them all.
"""

import math

import numpy as np
from numpy import uint64

from oddcoin._compiled.jit import Ints, Longs, helper, kernel
from oddcoin._solvers.local.kernels.chance import advance, below

# What a packing consists of:
# - images[g, bits] is where symmetry g takes those weighings; its last row has them in base 3;
# - labels[sequence in base 3] numbers the orbits, and room[label] is what each has left;
# - a row of lies has the weighings whose outcomes turn one way, and those that turn the other;
# - kinds has 1 if two fakes may be alike, -1 if they may be opposite, and 0 if one may be alone;
# - words[0] says how many words follow it; trail has space to undo, and last the steps taken.
Packed = tuple[Ints, Ints, Ints, Ints, Ints, Longs, Longs]
_PACKED = "Tuple((i4[:, ::1], i4[::1], i4[::1], i4[:, ::1], i4[::1], i8[::1], i8[::1]))"
_LOW = 0xFFFF
_MOST_TRADED = 100


@helper
def _lean(word: int, row: int) -> int:
    return (word >> row & 1) - (word >> (row + 16) & 1)


@kernel("i8(i4[:, ::1], i8, b1, i4[::1], i4[::1], i8[::1])")
def label_orbits(
    images: Ints, length: int, mirrored: bool, labels: Ints, room: Ints, candidates: Longs
) -> int:
    """Fill the last three arrays, and give the number of candidates.

    If `mirrored`, each scenario stands for its mirror image too, and so does each sequence.
    """
    order, found, full = len(images) - 1, 0, (1 << length) - 1
    for left in range(full + 1):
        right = free = full ^ left
        while True:
            if not labels[images[-1, left] + 2 * images[-1, right]]:
                label, still, given = found + 1, 0, 0
                for symmetry in range(order):
                    a, b = images[symmetry, left], images[symmetry, right]
                    still += a == left and b == right
                    for side in range(1, 2 + mirrored):
                        at = side * images[-1, a] + (3 - side) * images[-1, b]
                        given += not labels[at]
                        labels[at] = label
                room[label] = given * order * (2 - mirrored)
                candidates[found] = left | right << 16 | order // still << 32
                found += 1
            if not right:
                break
            right = (right - 1) & free
    return found


@kernel(f"i8({_PACKED}, i8[::1], i8[::1], i8)")
def sift_orbits(packed: Packed, candidates: Longs, fitting: Longs, way: int) -> int:
    """Copy the candidates whose scenarios have room, and give their number.

    With `way` 1 they keep that room, and with -1 they give it back. A scenario takes twice the
    order of the group. A word meets the others of its orbit once for each symmetry that leads
    there, and each such pair is met from both ends.
    """
    images, labels, room, lies, kinds, words, trail = packed
    order, found = len(images) - 1, 0
    ternary = images[order]
    for candidate in candidates:
        size, word = candidate >> 32, candidate & 0xFFFFFFFF
        # The only word may have no partner yet, and so take no room from itself.
        steps, fits = 0, not (words[0] == 1 and words[1] == word)
        for k in range(len(kinds)):
            kind, amount = kinds[k], 2 * size * order * (way or 1)
            i, last = (words[0] + 1, 1 - order) if kind else (1, 0)
            while fits and i > last:
                i -= 1
                other = words[i] if i > 0 else 0
                if i <= 0 and kind:
                    other = images[-i, word & _LOW] | images[-i, word >> 16] << 16
                    amount = size * size * (way or 1) * (other != word)
                both = word | (other if kind > 0 else other >> 16 | (other & _LOW) << 16)
                a = left = both & ~(both >> 16) & _LOW
                b = right = both >> 16 & ~both
                lie = 0
                while True:
                    label = labels[uint64(ternary[uint64(a)] + 2 * ternary[uint64(b)])]
                    if room[uint64(label)] < amount:
                        fits = False
                        break
                    room[uint64(label)] -= amount
                    trail[uint64(steps)] = label << 32 | amount
                    steps += 1
                    if lie == len(lies):
                        break
                    up, down, level = lies[lie, 0], lies[lie, 1], ~(left | right)
                    a = left & ~(up | down) | level & up | right & down
                    b = right & ~(up | down) | left & up | level & down
                    lie += 1
        for step in range(0 if fits and way else steps):
            room[uint64(trail[step] >> 32)] += trail[step] & 0xFFFFFFFF
        trail[-1] += steps + 4
        fitting[found] = candidate
        found += fits
    return found


@helper
def _append(images: Ints, words: Longs, candidate: int) -> None:
    start = words[0] + 1
    for symmetry in range(len(images) - 1):
        word = images[symmetry, candidate & _LOW] | images[symmetry, candidate >> 16 & _LOW] << 16
        new = True
        for i in range(start, words[0] + 1):
            new &= words[i] != word
        if new:
            words[0] += 1
            words[words[0]] = word


@kernel(f"void({_PACKED}, i8, i8)")
def place_orbit(packed: Packed, candidate: int, way: int) -> None:
    """Put in an orbit that fits (`way` 1), or take one out (-1)."""
    images, words, alone = packed[0], packed[5], np.full(1, candidate)
    if way > 0:
        sift_orbits(packed, alone, alone, way)
        _append(images, words, candidate)
        return
    start, size = 1, candidate >> 32
    while words[start] != candidate & 0xFFFFFFFF:
        start += 1
    words[0] -= size
    for i in range(start, words[0] + 1):
        words[i] = words[i + size]
    sift_orbits(packed, alone, alone, way)


@kernel(f"i8({_PACKED}, i8[::1], i8[::1], i8, f8, i8)")
def best_orbit(
    packed: Packed, picks: Longs, sample: Longs, length: int, steering: float, chance: int
) -> int:
    """The pick that shuts out least of the sample for its size, and leaves the pans most even."""
    words, spare = packed[5], np.empty_like(sample)
    best, most = picks[0], -math.inf
    way = min(len(picks), 1)  # a literal 1 would have Numba compile the other kernels again
    for pick in picks:
        place_orbit(packed, pick, way)
        left, uneven = sift_orbits(packed, sample, spare, way - 1), 0
        for row in range(length):
            tilt = 0
            for i in range(1, words[0] + 1):
                tilt += _lean(words[i], row)
            uneven += tilt * tilt
        place_orbit(packed, pick, -way)
        chance = advance(chance)
        kept = (left + 1 + below(chance, 64) / 64) / (len(sample) + 2)
        worth = math.log(kept) / (pick >> 32) - steering * uneven
        if worth > most:
            best, most = pick, worth
    return int(best)


@helper
def _trade(sides: Ints, tilts: Longs, out: int, new: int) -> None:
    for row in range(len(tilts)):
        tilts[row] += sides[new, row] - sides[out, row]
        sides[new, row], sides[out, row] = sides[out, row], sides[new, row]


@helper
def _close(sides: Ints, tilts: Longs, coins: int, seen: Ints) -> None:
    """Make two trades that together even all pans, if there are such. Sums are hashed to meet."""
    keys, wanted = np.zeros(len(sides), np.int64), 0
    unit = 1
    for row in range(len(tilts)):
        unit = advance(unit)
        wanted -= unit * tilts[row]
        for i in range(len(sides)):
            keys[i] += unit * sides[i, row]
    for new in range(coins, min(len(sides), coins + _MOST_TRADED)):
        for out in range(coins):
            change = keys[new] - keys[out]
            other = seen[(wanted - change) >> 30 & len(seen) - 1]
            second, first = other >> 16, other & _LOW
            meets = keys[second] - keys[first] == wanted - change
            if meets and first != out and second != new and second:
                _trade(sides, tilts, out, new)
                _trade(sides, tilts, first, second)
                return
            seen[change >> 30 & len(seen) - 1] = new << 16 | out


@kernel("b1(i4[:, ::1], i8, i8, i8, i8)")
def even_out(sides: Ints, coins: int, spare: int, steps: int, chance: int) -> bool:
    """Trade words until the first `coins` add up to at most `spare` in each column, if they will.

    Each step brings in a word at random, and leaves out the one that is best left out.
    """
    count, length = sides.shape
    tilts, slots = np.zeros(length, np.int64), 64
    while steps and slots < 2 * coins * min(count - coins, _MOST_TRADED):
        slots *= 2
    seen = np.zeros(slots, np.int32)
    for i in range(coins):
        for row in range(length):
            tilts[row] += sides[i, row]
    for step in range(steps + 1):
        if step % 4 == 3:
            _close(sides, tilts, coins, seen)
        worst = 0
        for row in range(length):
            worst = max(worst, abs(tilts[row]))
        if worst <= spare or step == steps:
            break
        chance = advance(chance)
        new, best, least = coins + below(chance, count - coins), 0, 1 << 60
        for i in range(coins):
            uneven = 0
            for row in range(length):
                uneven += (tilts[row] + sides[new, row] - sides[i, row]) ** 2
            chance = advance(chance)
            if (uneven := uneven and 8 * uneven + below(chance, 24)) < least:
                best, least = i, uneven
        _trade(sides, tilts, best, new)
    return worst <= spare
