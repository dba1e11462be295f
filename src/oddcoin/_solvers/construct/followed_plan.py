"""A plan is a strategy too."""

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.strategies.plan_rules.rule_plan import RULED
from oddcoin._model.strategies.strategy import PlanNode
from oddcoin._solvers.construct.plan_rules import plan_by_rule
from oddcoin._solvers.engine import Engine, Found


class FollowedPlan(Engine):
    """Follows a plan by rule, in a puzzle that allows any strategy.

    As a tree, a plan shows only at its ends what cannot happen, so it is never written out whole.
    """

    method, takes = "construction", RULED

    @classmethod
    def fits(cls, knowledge: Knowledge) -> bool:
        return knowledge.puzzle.from_options and not knowledge.history

    def within(self, weighings: int, turn: int) -> None:
        return None

    def at_all(self) -> Found | None:
        plan = plan_by_rule(self.knowledge.puzzle)
        return Found(lambda: PlanNode(plan, "")) if plan else None
