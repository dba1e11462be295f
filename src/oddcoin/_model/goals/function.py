"""The goal that a Python function states."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self

from oddcoin._model.goals.goal import Answer, Goal
from oddcoin._model.scenario import Scenario
from oddcoin._model.words import Namer

if TYPE_CHECKING:
    from oddcoin._model.puzzles.rules import Rules


class FunctionGoal(Goal, name="custom"):
    """It holds what the function gave, so that the answers cannot change."""

    fields, of_weights = {"value": Any}, True
    how = "write it as 'the answer is ...'"
    table: Mapping[Scenario, tuple[Answer, ...]] = {}

    @classmethod
    def of(cls, values: Iterable[tuple[Scenario, list[Hashable]]]) -> Self:
        """The goal with these acceptable values for each scenario."""
        goal, shared = cls("custom"), dict[Hashable, Answer]()
        goal.table = {
            scenario: tuple([shared.setdefault(v, Answer("custom", value=v)) for v in own])
            for scenario, own in values
        }
        return goal

    def answers(self, scenario: Scenario, coins: int) -> Iterator[Answer]:
        return iter(self.table.get(scenario, ()))

    def task(self, puzzle: Rules) -> str:
        return "Find an answer that is sure to be right"

    def words(self, answer: Answer, name: Namer, puzzle: Rules | None) -> str:
        return f"the answer is {answer.value}"
