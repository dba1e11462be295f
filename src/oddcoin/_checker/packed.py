"""Replays every scenario of a large written tree with NumPy, which needs no compiling.

It says only whether the tree is right. The plain replay says what is wrong with one that is not.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddcoin._checker.report import Report
from oddcoin._checker.scenario_arrays import list_cases
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.limits import MAX_LEAVES
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.traits import ORDINARY, Trait

_Array = NDArray[np.signedinteger]

_PACKABLE = ORDINARY - {Trait.NAMES_NO_COIN, Trait.NAMES_A_FAKE, Trait.NAMES_A_GENUINE}
_BATCH = 2**13  # cases that go down together; more would not stay in the processor's cache


class Irregular(Exception):
    """The tree holds something that only the plain reader and the plain replay can judge."""


class CoinLists(NamedTuple):
    """Lists of coins, run together."""

    sizes: list[int]
    coins: list[int]

    def arrays(self, highest: int) -> tuple[_Array, _Array]:
        """The two as arrays. Raises Irregular for a coin that does not exist."""
        try:
            sizes, coins = (np.fromiter(numbers, np.int32, len(numbers)) for numbers in self)
        except OverflowError:
            raise Irregular from None
        if np.any(coins < 1) or np.any(coins > highest):
            raise Irregular
        return sizes, coins


class PackedTree(NamedTuple):
    """A tree of legal weighings. The link n leads to weighing n, -n to end n, and 0 nowhere."""

    root: int
    depth: int  # the most weighings along any branch, whether or not it can be reached
    links: _Array  # a row for each weighing: after l, b and r
    keys: _Array  # of each coin on a pan, rising
    arms: _Array  # of the pans of those coins
    ends: _Array  # a rising row of each answer's fakes: the light ones negative, 0 for none


def can_pack(puzzle: Rules) -> bool:
    """Whether any even pans are legal, and the one right answer is the list of the fakes."""
    plain = puzzle.traits <= _PACKABLE and puzzle.goal is puzzle.plain_goal
    return plain and max(puzzle.all_coins, puzzle.scenario_count) <= MAX_LEAVES


def pack_tree(
    puzzle: Rules, root: int, depth: int, links: Sequence[int], pans: CoinLists, fakes: CoinLists
) -> PackedTree:
    """Raises Irregular if a weighing is not legal, or an answer names impossible coins.

    Each weighing gives three links, its left pan and its right pan. Each end gives its heavy
    coins and its light ones; if the goal does not ask which way, they all count as heavy.
    """
    rows = np.fromiter(links, np.int32, len(links)).reshape(-1, 3)
    return PackedTree(root, depth, rows, *_placed(puzzle, pans), _answer_rows(puzzle, fakes))


def _keys(puzzle: Rules, weighings: _Array, coins: _Array | int) -> _Array:
    """One number for each coin in each weighing."""
    return weighings.astype(np.int64) * (puzzle.all_coins + 1) + coins


def _placed(puzzle: Rules, pans: CoinLists) -> tuple[_Array, _Array]:
    sizes, coins = pans.arrays(puzzle.all_coins)
    most = min(puzzle.pan_limit or puzzle.all_coins, puzzle.all_coins)
    if np.any(sizes[::2] != sizes[1::2]) or np.any(sizes < 1) or np.any(sizes > most):
        raise Irregular
    pan = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    placed = 2 * _keys(puzzle, (pan >> 1) + 1, coins) + (pan & 1)
    placed.sort()
    keys = placed >> 1
    if np.any(keys[1:] == keys[:-1]):  # a coin twice on a pan, or on both
        raise Irregular
    return keys, np.array(BALANCE.arms, np.int8).take(placed & 1)


def _answer_rows(puzzle: Rules, fakes: CoinLists) -> _Array:
    sizes, coins = fakes.arrays(puzzle.coins)
    counts, width = sizes[::2] + sizes[1::2], max(puzzle.fake_counts)
    if np.any(counts > width):
        raise Irregular
    rows = np.zeros((len(counts), width), np.int32)
    signs = np.repeat(np.tile(np.array([1, -1], np.int32), len(counts)), sizes)
    rows[np.arange(width) < counts[:, None]] = signs * coins
    rows.sort()
    return rows


def replay_packed(puzzle: Rules, tree: PackedTree) -> Report | None:
    """As `replay`, for a tree with no fault. None if it has one."""
    ways = 1 if puzzle.goal.signed else 2 ** max(puzzle.fake_counts)
    if puzzle.scenario_count > ways * len(tree.ends):  # too few answers, so spare the listing
        return None
    cases = list_cases(puzzle)
    covered, worst, total = len(cases), 0, 0
    stack = [(0, cases, np.full(covered, tree.root, np.int32))]  # with the link of each case
    while stack:
        depth, cases, links = stack.pop()
        if not links.all():
            return None
        if (over := links < 0).any():
            ended = cases.compress(over, axis=0)
            truth = ended[:, 1:] if puzzle.goal.signed else abs(ended[:, 1:])
            if not np.array_equal(np.sort(truth), tree.ends.take(-links[over] - 1, axis=0)):
                return None
            worst = max(worst, depth)
            total += depth * int(np.count_nonzero(ended[:, 0] == puzzle.lies))
            cases, links = cases.compress(~over, axis=0), links[~over]
        if len(cases) > _BATCH:
            stack += [(depth + 1, *part) for part in _weighed(puzzle, tree, cases, links)]
        elif len(cases):
            parts, onward = zip(*_weighed(puzzle, tree, cases, links), strict=True)
            stack.append((depth + 1, np.concatenate(parts), np.concatenate(onward)))
    return Report((), worst, covered, total) if covered == puzzle.scenario_count else None


def _weighed(
    puzzle: Rules, tree: PackedTree, cases: _Array, links: _Array
) -> list[tuple[_Array, _Array]]:
    """For l, b and r: the cases that can give it in their weighings, and where each goes next."""
    starts = _keys(puzzle, links, 0)
    near = slice(*np.searchsorted(tree.keys, [starts.min(), starts.max() + puzzle.all_coins + 1]))
    keys, arms, tilts = tree.keys[near], tree.arms[near], np.zeros(len(cases), np.int32)
    for fakes in cases.T[1:]:
        sought = starts + abs(fakes)
        at = np.searchsorted(keys[:-1], sought)
        tilts += (keys.take(at) == sought) * arms.take(at) * np.sign(fakes)
    parts, onward = [], tree.links.take(links - 1, axis=0)
    for outcome, true in enumerate((tilts > 0, tilts == 0, tilts < 0)):
        (possible,) = np.nonzero(true | (cases[:, 0] > 0))
        part = cases.take(possible, axis=0)
        part[:, 0] -= ~true[possible]
        parts.append((part, onward[:, outcome].take(possible)))
    return parts
