"""The search for plans with one or two fakes, as a packing of words with a symmetry."""

from collections.abc import Iterator
from itertools import combinations, product
from math import exp, gcd, inf, log
from random import Random

import numpy as np

from oddcoin._compiled.jit import Ints, Longs
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.traits import Trait
from oddcoin._solvers.effort import Effort
from oddcoin._solvers.local.kernels.packing import (
    best_orbit,
    even_out,
    label_orbits,
    place_orbit,
    sift_orbits,
)

PACKING_KERNELS = (label_orbits, sift_orbits, place_orbit, best_orbit, even_out)
LONGEST_PACKING = 15  # a table holds all 3^w sequences

# The orbits that are candidates; those that a step tries; and those that it tries each against.
_BREADTH, _NARROW = (40_000, 16, 600), (15_000, 6, 200)
_NARROW_FROM = 14  # weighings, where the table outgrows the processor's cache
_MOST_DROPPED = 4
_PATIENCE = 10  # rounds with no gain, for each orbit, before it starts afresh
_STEERING, _UNEVEN = 0.02, 0.03  # what uneven pans cost a step, and a round
_HEAT = 0.25

Shuffle = tuple[int, ...]


def suits_packing(puzzle: Rules) -> bool:
    """Whether the coins are alike, at most two are fake, and the pans hold any number."""
    plain = puzzle.from_options and Trait.PAN_LIMIT not in puzzle.traits
    return plain and max(puzzle.fake_counts) <= 2 and puzzle.lies <= 2


def groups_for(coins: int, length: int) -> list[list[Shuffle]]:
    """Groups that shuffle the weighings, first those that make about eight orbits of the coins.

    All weighings but at most one stand in rings of one size. The group takes place x of each ring
    to ax + b, for any b and for the powers of one a of odd order.
    """
    groups = []
    for ring in range(1, length + 1):
        units = (a for a in range(1, ring + 1) if gcd(a, ring) == 1)
        cycles = {frozenset(pow(a, n, ring) for n in range(ring)) for a in units}
        for factors in sorted(map(sorted, cycles)):
            if len(factors) % 2 and length % ring <= 1:
                groups.append([_turned(length, ring, a, b) for a in factors for b in range(ring)])
    groups.sort(key=lambda group: abs(log(coins / len(group) / 8)))
    return [group for i, group in enumerate(groups) if i < 2 or 3 <= coins / len(group) <= 30]


def _turned(length: int, ring: int, a: int, b: int) -> Shuffle:
    moved = length - length % ring
    return tuple([x - x % ring + (a * x + b) % ring if x < moved else x for x in range(length)])


class Packing:
    """Adds the orbit that leaves most room for others, until none fits; drops a few; and so on."""

    def __init__(self, puzzle: Rules, group: list[Shuffle], chance: Random, effort: Effort) -> None:
        self._puzzle, self._chance, self._effort = puzzle, chance, effort
        self._length, self._order = length, order = len(group[0]), len(group)
        self._work: int = 3**length // 50
        self._orbits: list[int] = []
        kept, self._picks, self._sample = _BREADTH if length < _NARROW_FROM else _NARROW
        self.most = 0  # words, in any round so far
        bits = np.arange(1 << length)[:, None] >> np.arange(length) & 1
        units = [*(1 << np.array(group)), 3 ** np.arange(length)]
        images = np.array([bits @ row for row in units], np.int32)
        labels, room = np.zeros(3**length, np.int32), np.zeros(3**length + 1, np.int32)
        found = np.empty(3**length, np.int64)
        found = found[: label_orbits(images, length, not puzzle.only_way, labels, room, found)]
        if 0 in puzzle.fake_counts:
            room[labels[0]] = 0
        kinds = {(h + n == 2) * (-1 if h == n else 1) for h, n in puzzle.mixes() if h + n}
        lies = _ways_of_lying(length, puzzle.lies)
        self._words = words = np.zeros(2 * puzzle.coins + 2 * order + 20, np.int64)
        self._trail = trail = np.zeros(3 * (len(words) + order) * len(lies), np.int64)
        listed = np.array(sorted(kinds), np.int32)
        self._packed = images, labels, room, lies[1:], listed, words, trail
        self._candidates = self._fitting(self._likeliest(found, kept))
        self.rounds = self._rounds()

    @property
    def work(self) -> int:
        """What it has cost so far, in the units of `Effort`."""
        return self._work + int(self._trail[-1]) // 100

    def _likeliest(self, found: Longs, kept: int) -> Longs:
        """Of too many candidates, those that weigh a coin about five times in eight."""
        if not self._puzzle.only_way:
            mirrors = found >> 32 << 32 | (found & 0xFFFF) << 16 | found >> 16 & 0xFFFF
            found = np.union1d(found, mirrors)  # they shared a label, but even the pans differently
        if len(found) <= kept:
            return found
        noise = np.random.default_rng(self._chance.getrandbits(62)).random(len(found))
        off = abs(np.bitwise_count(found & 0xFFFFFFFF) - 0.63 * self._length) + noise / 2
        return found[np.sort(np.argpartition(off, kept)[:kept])]

    def _fitting(self, candidates: Longs) -> Longs:
        self._work += 20
        self._effort.look()
        fitting = np.empty_like(candidates)
        return fitting[: sift_orbits(self._packed, candidates, fitting, 0)]

    def _place(self, orbits: list[int], way: int) -> None:
        for orbit in orbits:
            place_orbit(self._packed, orbit, way)
            (self._orbits.append if way > 0 else self._orbits.remove)(orbit)

    def _fill(self) -> list[int]:
        added, fitting, chance = list[int](), self._fitting(self._candidates), self._chance
        steering = _STEERING * (not self._puzzle.spare) / self._order**2
        while (left := len(fitting)) and self._words[0] + self._order < len(self._words):
            picks = (
                fitting[chance.sample(range(left), self._picks)] if left > self._picks else fitting
            )
            sample = fitting[:: -(-left // self._sample)].copy()
            seed = chance.getrandbits(62)
            added.append(best_orbit(self._packed, picks, sample, self._length, steering, seed))
            self._place(added[-1:], 1)
            fitting = self._fitting(fitting)
        return added

    def _sides(self) -> Ints:
        bits = self._words[1 : self._words[0] + 1, None] >> np.arange(self._length)
        return ((bits & 1) - (bits >> 16 & 1)).astype(np.int32)

    def _evened(self, sides: Ints) -> list[list[int]] | None:
        coins, spare = self._puzzle.coins, self._puzzle.spare
        if (extra := len(sides) - coins) < 0:
            return None
        # With few words to choose from, there are few choices to try.
        steps = min(extra * 4 ** (extra - 1), 8 * self._length**2) if extra else 0
        self._work += steps * (sides.size + coins * extra) // 1000
        even = even_out(sides, coins, spare, steps, self._chance.getrandbits(62))
        return np.transpose(sides[:coins]).tolist() if even else None

    def _rounds(self) -> Iterator[list[list[int]] | None]:
        """After each round, the sides of the coins in each weighing if they make a plan."""
        chance, orbits = self._chance, self._orbits
        worth, best, stale = -inf, -inf, 0
        while True:
            if (stale := stale + 1) > _PATIENCE * len(orbits):
                self._place(orbits[:], -1)
                worth, best, stale = -inf, -inf, 0
            dropped = chance.sample(orbits, min(chance.randint(1, _MOST_DROPPED), len(orbits)))
            self._place(dropped, -1)
            added, sides = self._fill(), self._sides()
            self.most, self._work = max(self.most, len(sides)), self._work + 60
            uneven = int((sides.sum(axis=0) ** 2).sum()) * (not self._puzzle.spare)
            yield self._evened(sides) if sorted(added) != sorted(dropped) else None
            new = (len(sides) - _UNEVEN * uneven) / self._order
            if new > best:
                best, stale = new, 0
            if chance.random() < exp(min(new - worth, 0) / _HEAT):
                worth = new
            else:
                self._place(added, -1)
                self._place(dropped, 1)


def _ways_of_lying(length: int, lies: int) -> Ints:
    """For each, as bits: the weighings whose outcomes turn one way, and the other way."""
    ways = [
        [sum(1 << row for row, turn in zip(rows, turns, strict=True) if turn == t) for t in (0, 1)]
        for wrong in range(lies + 1)
        for rows in combinations(range(length), wrong)
        for turns in product((0, 1), repeat=wrong)
    ]
    return np.array(ways, np.int32)
