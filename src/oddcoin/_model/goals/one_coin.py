"""The goals `one-genuine` and `one-fake`. Naming more coins than one is fine, if it is true."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from oddcoin._model.goals.fakes import AboutFakes
from oddcoin._model.goals.goal import COINS, GOALS, Answer, Goal
from oddcoin._model.scenario import Scenario
from oddcoin._model.traits import Trait

if TYPE_CHECKING:
    from oddcoin._model.puzzles.rules import Rules


class OneGenuine(Goal, name="one-genuine"):
    label, trait, fields = "One genuine coin", Trait.NAMES_A_GENUINE, {"genuine": COINS}
    how = "name a genuine coin, as in '{} is genuine'"
    taps = ("Tap a genuine coin", "{coin} {role}", None)

    def answers(self, scenario: Scenario, coins: int) -> Iterator[Answer]:
        return self.guesses(scenario, coins, range(1, coins + 1))

    def guesses(self, scenario: Scenario, coins: int, others: Iterable[int]) -> Iterator[Answer]:
        fakes = scenario.fakes
        return (Answer(self, genuine=(c,)) for c in others if c <= coins and c not in fakes)

    def accepts(self, answer: Answer, scenario: Scenario, coins: int) -> bool:
        named = answer.genuine
        return bool(named) and all(1 <= c <= coins and not scenario.offset(c) for c in named)

    def task(self, puzzle: Rules) -> str:
        return "Name one genuine coin"

    def drawn_from(self, said: Answer, fakes: COINS, puzzle: Rules) -> Answer | None:
        return Answer(self, genuine=said.genuine) if said.genuine else None


class OneFake(AboutFakes, name="one-fake"):
    label, trait, fields = "One fake coin", Trait.NAMES_A_FAKE, {"fake": COINS}
    how = "name a fake, as in '{} is fake'"
    taps = ("Tap a fake", "{coin} {role}", None)

    def answers(self, scenario: Scenario, coins: int) -> Iterator[Answer]:
        return iter([Answer(self, fake=(coin,)) for coin in scenario.fakes] or [Answer(self)])

    def accepts(self, answer: Answer, scenario: Scenario, coins: int) -> bool:
        return all(map(scenario.offset, answer.fake)) if answer.fake else not scenario

    def task(self, puzzle: Rules) -> str:
        return self.or_none("Name one fake", puzzle)

    def drawn_from(self, said: Answer, fakes: COINS, puzzle: Rules) -> Answer | None:
        return Answer(self, fake=fakes) if fakes or said.count == 0 else None

    def plain(self, puzzle: Rules) -> Goal:
        return self if max(puzzle.fake_counts) > 1 else GOALS["which"]
