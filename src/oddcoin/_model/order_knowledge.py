"""Knowledge of an order that has too many scenarios to list."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

from oddcoin._model.knowledge import Knowledge, too_many_kinds
from oddcoin._model.limits import MAX_PATTERNS
from oddcoin._model.partial_order import count_orders, is_possible, order_after, whole_orders
from oddcoin._model.patterns import Pattern, pattern_of
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.weighing import Outcome, Pan, Reading, Weighing


class OrderKnowledge(Knowledge):
    """A partial order. Each coin is a class, and the patterns are listed only if asked for."""

    def __init__(self, puzzle: Rules, history: tuple[Reading, ...]) -> None:
        self.puzzle, self.history = puzzle, history
        self.classes = tuple([Pan([coin]) for coin in range(1, puzzle.coins + 1)])
        self._order = order_after(puzzle.coins, history)

    @cached_property
    def patterns(self) -> Mapping[Pattern, int]:  # type: ignore[override]
        if self.count > MAX_PATTERNS:
            raise too_many_kinds()
        return {pattern_of(scenario): 0 for scenario, _ in self.cases()}

    def honest(self, made: Weighing) -> set[Outcome]:
        return {outcome for outcome, left in self.split_as_written(made).items() if left}

    def __bool__(self) -> bool:
        return is_possible(self._order)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        return (count_orders(self._order),)

    def scenarios(self, limit: int) -> list[Scenario]:
        return [scenario for scenario, _ in islice(self.cases(), limit)]

    def cases(self) -> Iterator[tuple[Scenario, int]]:
        for rising in whole_orders(self._order) if self else ():
            yield self.puzzle.in_order([coin + 1 for coin in rising]), 0

    def suspects(self, direction: int) -> Pan:
        return Pan.union(self.classes if self and direction > 0 else ())

    def __contains__(self, scenario: Scenario) -> bool:
        rising = [coin for coin, _ in sorted(scenario, key=lambda pair: pair[1])]
        whole = scenario.fakes == tuple(range(1, self.puzzle.coins + 1))
        if not whole or scenario != self.puzzle.in_order(rising):
            return False
        return all(scenario.outcome(weighing) == outcome for weighing, outcome in self.history)
