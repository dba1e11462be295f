"""A plan that takes the coins in groups, one after another, and so needs only small pans."""

from collections.abc import Sequence
from itertools import accumulate, chain

from oddcoin._model.goals.goal import Answer
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.lazy_pans import moved
from oddcoin._model.strategies.plan_rules.rule_plan import RulePlan, unsigned
from oddcoin._model.strategies.strategy import Plan


class GroupedPlan(RulePlan):
    """Each part is a puzzle about the next few coins, with a plan that names its fakes."""

    def __init__(self, puzzle: Rules, parts: Sequence[tuple[Rules, Plan]]) -> None:
        self.parts = parts
        self._before = list(accumulate((own.coins for own, _ in parts), initial=0))
        weighings = (
            [moved(weighing, before) for weighing in plan.weighings] if before else plan.weighings
            for (_, plan), before in zip(parts, self._before, strict=False)
        )
        super().__init__(puzzle, [*chain(*weighings)])

    def decode(self, outcomes: str) -> Answer | None:
        heavy, light, fake, rest = list[int](), list[int](), list[int](), outcomes
        for (_, plan), before in zip(self.parts, self._before, strict=False):
            if (said := plan.decode(rest[: len(plan.weighings)])) is None:
                return None
            for coins, own in ((heavy, said.heavy), (light, said.light), (fake, said.fake)):
                coins += [before + coin for coin in own]
            rest = rest[len(plan.weighings) :]
        scenario = unsigned(self.puzzle, fake) if fake else Scenario.of(heavy, light)
        if rest or scenario is None or not self.is_scenario(scenario):
            return None
        # Each part allows for all the lies, but together they may tell no more.
        if self.puzzle.lies:
            pairs = zip(self.gives(scenario), outcomes, strict=True)
            if sum(true != shown for true, shown in pairs) > self.puzzle.lies:
                return None
        return self.answer(scenario, outcomes)
