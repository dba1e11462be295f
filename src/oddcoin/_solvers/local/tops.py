"""The local search for the top of a rule."""

from collections.abc import Sequence
from itertools import accumulate, chain, combinations, groupby
from operator import itemgetter

import numpy as np

from oddcoin._compiled.jit import Ints
from oddcoin._model.strategies.stages import BundleTop
from oddcoin._solvers.dividing.bundles import Spread
from oddcoin._solvers.dividing.lifting import TopTask
from oddcoin._solvers.local.engines import MOST_COUNTED
from oddcoin._solvers.local.kernels.coin_split import AMOUNT_BIT, COIN_CELLS, FAKES, LIES, SIZE
from oddcoin._solvers.local.kernels.top import FRAME_CELLS, GROWING, GROWN, grow_top
from oddcoin._solvers.standing import Standing

_WORK_PER_FAKE = 40  # for each case and level; about a tenth of it will do
_SLICE = 3_000_000  # between two looks at the clock
_LIGHTEST = 4  # levels below those that the cases need; lighter cases than that weigh the same


class TopGrower:
    """Searches in slices, so that it keeps the time limit."""

    kernels = (grow_top,)

    def __init__(self, standing: Standing) -> None:
        self._standing = standing

    def search(self, task: TopTask, turn: int) -> tuple[BundleTop, Sequence[int]] | None:
        """A `TopSearch`. Each later `turn` draws anew, and works twice as hard."""
        spot, size, every, depths = task
        sizes = [0, *(min(size, n - at) for n in spot.sizes for at in range(0, n, size))]
        ends, listed, owners = _listed(task)
        count, width = len(listed), listed.shape[1] - FAKES
        levels = min(max(depths), int(np.log(count) / np.log(3)) + 1 + _LIGHTEST, MOST_COUNTED)
        weights = (3 ** np.maximum(levels - np.array(depths, np.int64), 0))[ends[:, 0]]
        # A look-alike nearly always goes where its end's first case does, so it weighs the least.
        weights = np.pad(weights, (0, count - len(ends)), constant_values=1)
        if len(ends) < 2 or weights.sum() > 3**levels:
            return None
        # Each node of a path lists its cases again. Rows that are never reached cost no memory.
        cases = np.empty(((levels + 1) * count, listed.shape[1]), np.int32)
        cases[:count] = listed
        coins = np.zeros((len(sizes), COIN_CELLS), np.int64)
        coins[:, SIZE] = sizes
        places, links = np.zeros((count, len(sizes)), np.int8), np.zeros((count, 3), np.int32)
        stack = np.zeros((levels + 1, FRAME_CELLS), np.int64)
        seed = np.random.default_rng([self._standing.settings.seed, turn]).integers(2**62)
        state = np.array([GROWING, -1, 0, 0, seed], np.int64)
        stock, most = sum(sizes) + spot.genuine, _WORK_PER_FAKE * (count + 300) * width * levels
        while state[0] == GROWING and state[3] < most << min(turn, 20):
            self._standing.effort.look()
            grow_top(
                cases,
                weights,
                owners,
                coins,
                stock,
                size,
                spot.limit,
                places,
                links,
                stack,
                state,
                _SLICE,
            )
        if state[0] != GROWN:
            return None
        top = BundleTop(places[: state[2]].copy(), links[: state[2]].copy(), ends)
        return top, _deepest(top, len(every))


def _deepest(top: BundleTop, tails: int) -> list[int]:
    """How deep each tail lies at most."""
    deepest, nodes, depth = np.zeros(tails, np.int32), np.zeros(1, np.int32), 0
    while len(nodes):
        links, depth = top.links[nodes].ravel(), depth + 1
        deepest[top.ends[-1 - links[links < 0], 0]], nodes = depth, links[links > 0]
    return list(map(int, deepest))


def _listed(task: TopTask) -> tuple[Ints, Ints, Ints]:
    """The ends, the kernel's rows, and each row's end. One row for each end comes first."""
    spot, size, every, _ = task
    firsts = list(accumulate((-(-coins // size) for coins in spot.sizes), initial=1))
    width = max(1, *(len(own.spreads[0]) for own in every))
    ends = np.zeros((sum(own.cases for own in every), 1 + width), np.int32)
    blocks, start = [], 0
    for index, own in enumerate(every):
        bundles, rows = (
            _bundles(own.spreads[0], firsts, spot.sizes, size),
            np.arange(start, start + own.cases),
        )
        ends[rows, 0], ends[rows, 1 : 1 + bundles.shape[1]], start = (
            index,
            bundles,
            start + own.cases,
        )
        for place, spread in enumerate(own.spreads):
            amounts = np.array([holder.amount for holder in spread], np.int32)
            fakes = (np.sign(amounts) * (bundles + ((abs(amounts) - 1) << AMOUNT_BIT)))[
                :, amounts != 0
            ]
            blocks.append((place, np.pad(fakes, ((0, 0), (FAKES, width - fakes.shape[1]))), rows))
    _, listed, owners = zip(*sorted(blocks, key=itemgetter(0)), strict=True)
    cases = np.concatenate(listed)
    cases[:, LIES] = np.arange(len(cases))  # which picks each case's own weight
    return ends, cases, np.concatenate(owners, dtype=np.int32)


def _bundles(spread: Spread, firsts: list[int], sizes: Sequence[int], size: int) -> Ints:
    """Each way to give the holders of a spread their bundles, no two the same."""
    rows = np.zeros((1, 0), np.int32)
    for (_, group, coins), same in groupby(spread):
        full, count = firsts[group] + sizes[group] // size, len(list(same))
        own = range(firsts[group], full) if coins == size else [full]
        more = np.fromiter(chain(*combinations(own, count)), np.int32).reshape(-1, count)
        free = np.ones((len(rows), firsts[-1]), bool)
        free[np.arange(len(rows))[:, None], rows] = False
        old, new = np.nonzero(np.logical_and.reduce([free[:, column] for column in more.T]))
        rows = np.hstack([rows[old], more[new]])
    return rows
