"""The local search for strategies: class by class at the top, and compiled subtrees below.

It tells every scenario apart, whatever the goal. It only finds, and never refutes. Each random
choice is seeded by the state that it is for, so the order in which tasks finish changes nothing.
"""

from contextlib import closing
from enum import Enum
from typing import NamedTuple

from oddcoin._checker.kernels.flat_replay import deal_cases, replay_tree
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.strategies.flat_tree import FlatNode
from oddcoin._model.strategies.strategy import Strategy
from oddcoin._solvers.bounds.counting import least_weighings, load, scenario_demand
from oddcoin._solvers.classes.space import ClassSpace
from oddcoin._solvers.classes.states import Move, State, split
from oddcoin._solvers.local.class_moves import draw_move
from oddcoin._solvers.local.kernels.class_split import split_by_class
from oddcoin._solvers.local.kernels.subtree import grow_subtree
from oddcoin._solvers.local.subtrees import Task
from oddcoin._solvers.local.workers import grow_all
from oddcoin._solvers.standing import Standing

_MOST_DRAWS = 3
# A state is split by class while its patterns are few, and each stands for many scenarios.
_MOST_TERMS = 600
_LEAST_PER_PATTERN = 1000
# The work allowed for a subtree, for each sequence of outcomes and each fake; about 10 will do.
_WORK_PER_END = 100


class _Solved(NamedTuple):
    template: Strategy | None  # None if the state is settled
    weighings: int


class _Open(Enum):
    FAILED = 0
    WAITING = 1


class _Drawn(NamedTuple):
    draws: int
    move: Move
    children: list[State | None]


class TreeGrower:
    """Keeps what it has solved from one attempt to the next."""

    kernels = (split_by_class, grow_subtree, deal_cases, replay_tree)

    def __init__(self, standing: Standing) -> None:
        self._space, self._standing = ClassSpace(standing.knowledge, standing.effort), standing
        self._solved: dict[State, _Solved] = {}
        self._failed: set[tuple[State, int]] = set()
        self._drawn: dict[tuple[State, int], _Drawn] = {}
        self._tasks: dict[State, Task] = {}
        self._turn = 0

    def within(self, weighings: int, turn: int) -> Strategy | None:
        """A strategy, if one turns up. Each later `turn` draws anew, and works twice as hard."""
        self._turn, self._failed, self._drawn = turn, set(), {}
        root = self._space.root
        work_left = 3 * self._task(root, weighings).most_work
        while (found := self._visit(root, weighings)) is _Open.WAITING and work_left > 0:
            work_left -= self._grow_tasks()
        self._tasks.clear()
        if isinstance(found, _Solved) and found.template:
            return self._space.on_real_coins(found.template)
        return None

    def _grow_tasks(self) -> int:
        """Grow the subtrees that are waited for, the largest first. Gives the work done."""
        tasks = sorted(self._tasks.values(), key=lambda task: -task.most_work)
        self._tasks.clear()
        work, doing = 0, self._standing.doing
        with closing(grow_all(tasks, self._standing)) as finished:
            for done, (task, grown) in enumerate(finished, 1):
                work += grown.work
                if grown.tree:
                    tree = grown.tree._replace(puzzle=self._space.puzzle)
                    self._solved[task.state] = _Solved(FlatNode(tree), grown.weighings)
                else:
                    self._failed.add((task.state, task.weighings))
                self._standing.doing = f"{doing}, {done} of {len(tasks)} subtrees done"
        self._standing.doing = doing
        return work

    def _task(self, state: State, weighings: int, draws: int = 0) -> Task:
        counts = scenario_demand(state.sizes, dict(state.patterns))
        least, width = least_weighings(counts, BALANCE), max(len(p) for p, _ in state.patterns)
        depth = min(weighings, least + sum(state.sizes) // self._space.pan_limit)
        work = (
            _WORK_PER_END * (load(counts, least, BALANCE) + 1000) * width * max(depth // least, 1)
        )
        seed = (self._standing.settings.seed, self._turn, draws)
        goal, pan_limit = str(self._space.puzzle.goal), self._space.pan_limit
        return Task(state, weighings, goal, pan_limit, work << min(self._turn, 20), seed)

    def _visit(self, state: State, weighings: int) -> _Solved | _Open:
        """Solve a state from what has been grown, or else note the tasks that it waits for."""
        if (solved := self._solved.get(state)) and solved.weighings <= weighings:
            return solved
        self._standing.effort.look()
        if (least := self._space.bound(state)) == 0:
            return _Solved(None, 0)
        if least > weighings or (state, weighings) in self._failed:
            return _Open.FAILED
        if not self._by_class(state):
            self._tasks.setdefault(state, self._task(state, weighings))
            return _Open.WAITING
        found = self._visit_by_class(state, weighings)
        if isinstance(found, _Solved):
            self._solved[state] = found
        elif found is _Open.FAILED:
            self._failed.add((state, weighings))
        return found

    def _by_class(self, state: State) -> bool:
        terms = sum(3 ** len(pattern) for pattern, _ in state.patterns)
        large = self._space.count(state) >= _LEAST_PER_PATTERN * len(state.patterns)
        return large and terms <= _MOST_TERMS

    def _visit_by_class(self, state: State, weighings: int) -> _Solved | _Open:
        drawn = self._drawn.get((state, weighings)) or self._draw(state, weighings, 1)
        while drawn:
            below = [
                self._visit(child, weighings - 1) if child else _Solved(None, 0)
                for child in drawn.children
            ]
            solved = [found for found in below if isinstance(found, _Solved)]
            if len(solved) == len(below):
                branch = self._space.branch(state, drawn.move, [s.template for s in solved])
                return _Solved(branch, 1 + max(s.weighings for s in solved))
            if _Open.FAILED not in below:
                return _Open.WAITING
            drawn = self._draw(state, weighings, drawn.draws + 1)
        return _Open.FAILED

    def _draw(self, state: State, weighings: int, first: int) -> _Drawn | None:
        for draws in range(first, _MOST_DRAWS + 1):
            chance = self._task(state, weighings, draws).chance()
            if move := draw_move(state, weighings, self._space.pan_limit, chance):
                children = [after and after.state for after in split(state, move, BALANCE)]
                self._drawn[state, weighings] = _Drawn(draws, move, children)
                return self._drawn[state, weighings]
        return None
