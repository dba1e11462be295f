"""One subtree of the local search, as a task that any thread, process or machine can run."""

from array import array
from hashlib import blake2b
from itertools import accumulate, chain, combinations, groupby
from typing import NamedTuple

import numpy as np

from oddcoin._compiled.jit import Ints, Longs
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.patterns import Pattern
from oddcoin._model.strategies.flat_tree import FlatTree
from oddcoin._solvers.classes.states import State
from oddcoin._solvers.local.engines import MOST_COUNTED
from oddcoin._solvers.local.kernels.coin_split import FAKES, LIES
from oddcoin._solvers.local.kernels.subtree import FAILED, FOUND, grow_subtree


class Task(NamedTuple):
    """All that a subtree depends on, so that it comes out the same wherever it is grown."""

    state: State
    weighings: int
    goal: str
    pan_limit: int
    most_work: int
    seed: tuple[int, ...]

    def digest(self) -> str:
        """A name for the task."""
        return blake2b(repr(self).encode(), digest_size=16).hexdigest()

    def chance(self) -> int:
        """Where its random numbers start."""
        return int(self.digest()[:15], 16)


class Grown(NamedTuple):
    """What came of a task."""

    tree: FlatTree | None
    weighings: int
    work: int


def grow(task: Task, stop: Longs) -> Grown:
    """Search for the task's subtree. A thread gives up once `stop[0]` is set."""
    state, listed = task.state, _cases(task.state)
    highest, width = sum(state.sizes) + state.genuine, listed.shape[1] - FAKES
    most_lies = max(lies for _, lies in state.patterns)
    volumes = [[BALANCE.volume(w, e) for e in range(most_lies + 1)] for w in range(MOST_COUNTED)]
    room = 4
    while True:
        cases = np.empty((room * len(listed), listed.shape[1]), np.int32)
        cases[: len(listed)] = listed
        cells = np.empty(room * len(listed) * (4 + width), np.int32)
        status, used, ends, weighings, work = grow_subtree(
            cases,
            len(listed),
            highest,
            task.pan_limit,
            np.array(volumes, np.int64),
            task.weighings,
            task.most_work,
            task.chance(),
            cells,
            np.require(stop, requirements="W"),  # a cluster may hand over a read-only copy
        )
        if status == FAILED:
            return Grown(None, 0, work)
        if status == FOUND:
            kept = array("i", cells[:used].tobytes())
            return Grown(FlatTree(kept, width, highest, ends), weighings, work)
        room *= 4


def _cases(state: State) -> Ints:
    """A row for each scenario, with the coins numbered class by class."""
    starts = list(accumulate(state.sizes, initial=1))
    width = max(len(pattern) for pattern, _ in state.patterns)
    blocks = [_scenarios(pattern, starts) for pattern, _ in state.patterns]
    cases = np.zeros((sum(map(len, blocks)), FAKES + width), np.int32)
    row = 0
    for block, (_, lies) in zip(blocks, state.patterns, strict=True):
        cases[row : row + len(block), LIES] = lies
        cases[row : row + len(block), FAKES : FAKES + block.shape[1]] = block
        row += len(block)
    return cases


def _scenarios(pattern: Pattern, starts: list[int]) -> Ints:
    rows = np.zeros((1, 0), np.int32)
    for group, fakes in groupby(pattern, lambda fake: fake[0]):
        offsets = [offset for _, offset in fakes]
        count = len(offsets)
        picks = chain.from_iterable(combinations(range(starts[group], starts[group + 1]), count))
        coins = np.fromiter(picks, np.int32).reshape(-1, 1, count)
        lights = combinations(range(count), offsets.count(-1))
        signs = np.array(
            [[1 - 2 * (i in light) for i in range(count)] for light in lights], np.int32
        )
        more = (coins * signs).reshape(-1, count)
        rows = np.hstack([np.repeat(rows, len(more), 0), np.tile(more, (len(rows), 1))])
    return rows
