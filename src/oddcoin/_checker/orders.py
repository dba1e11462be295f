"""Checks a strategy that sorts, over the partial orders that it reaches.

With one coin to a pan, the scenarios that lead to a node are just the orders that agree with the
comparisons on the way. Those comparisons treat all coins alike. So a subtree that is used under
many renamings is checked once for each partial order that it meets, in its own coin numbers.
"""

from collections.abc import Sequence
from itertools import islice

from oddcoin._checker.replay import fault_at_end
from oddcoin._checker.report import Failure, Look, Report, no_limit
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.strategies.renamed import Renamed
from oddcoin._model.strategies.strategy import Node, Strategy
from oddcoin._model.traits import ORDERS
from oddcoin._model.weighing import Outcome, Reading, Weighing

# For each coin from 1, the coins that are known to be lighter.
_Lighter = tuple[frozenset[int], ...]


def is_sorting(puzzle: Rules) -> bool:
    """Whether `check_sorting` can judge its strategies."""
    return puzzle.goal == "order" and puzzle.traits <= ORDERS and puzzle.cuts is not None


def check_sorting(
    puzzle: Rules, strategy: Strategy, history: Sequence[Reading] = (), look: Look = no_limit
) -> tuple[Report, int]:
    """The report, and the number of partial orders. Raises Failure at the first fault."""
    # Templates are held beside their results, so that their ids stay their own.
    seen: dict[tuple[int, _Lighter], tuple[Node, tuple[int, int, int]]] = {}
    coins, states = range(1, puzzle.coins + 1), set[_Lighter]()

    def check(here: Strategy | None, lighter: _Lighter) -> tuple[int, int, int]:
        """The worst case, the scenarios, and the weighings summed over them."""
        if isinstance(here, Renamed):
            if sorted(names := list(islice(here.renaming, puzzle.coins + 1))) != list(coins):
                raise Failure("a renaming is not one to one")
            own = {name: coin for coin, name in enumerate(names, 1)}.__getitem__
            lighter = tuple([frozenset(map(own, lighter[name - 1])) for name in names])
            if (key := (id(here.template), lighter)) not in seen:
                seen[key] = here.template, check(here.template, lighter)
            return seen[key][1]
        if not isinstance(here, Node):
            rising = sorted(coins, key=lambda coin: len(lighter[coin - 1]))
            if sum(map(len, lighter)) < len(coins) * (len(coins) - 1) // 2:
                raise Failure("it ends while two coins may be in either order")
            if fault := fault_at_end(puzzle, "", here, [puzzle.in_order(rising)]):
                raise Failure(f"a fault of the kind '{fault.kind}'")
            return 0, 1, 0
        look()
        states.add(lighter)
        if objection := puzzle.objection(weighing := here.weighing):
            raise Failure(objection)
        below = [check(here.after(o), then) for o, then in _compared(lighter, weighing).items()]
        worst, counts, totals = zip(*below, strict=True)
        return max(worst) + 1, sum(counts), sum(counts) + sum(totals)

    start: _Lighter = (frozenset(),) * puzzle.coins
    for weighing, outcome in history:
        start = _compared(start, weighing)[outcome]
    return Report((), *check(strategy, start)), len(states)


def _compared(lighter: _Lighter, weighing: Weighing) -> dict[Outcome, _Lighter]:
    """What is known after each outcome that can happen."""
    (left,), (right,) = weighing
    after = {}
    for outcome, heavy, light in (("l", left, right), ("r", right, left)):
        if heavy not in lighter[light - 1]:
            gained = lighter[light - 1] | {light}
            after[outcome] = tuple(
                own | gained if coin == heavy or heavy in own else own
                for coin, own in enumerate(lighter, 1)
            )
    return after
