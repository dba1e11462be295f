"""The goals that ask about all fakes at once: `full`, `which`, `direction` and `count`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from oddcoin._model.goals.goal import COINS, Answer, Goal
from oddcoin._model.patterns import Pattern
from oddcoin._model.scenario import Scenario
from oddcoin._model.traits import Trait
from oddcoin._model.words import Namer, counted

if TYPE_CHECKING:
    from oddcoin._model.puzzles.rules import Rules


class AboutFakes(Goal):
    """A goal whose answers follow from the fakes alone."""

    def ignores_genuine(self, puzzle: Rules) -> bool:
        return True

    def or_none(self, task: str, puzzle: Rules) -> str:
        """A task, with the case of no fake added where that can be."""
        return f"{task}, or say that there is none" if 0 in puzzle.fake_counts else task


def _several(puzzle: Rules) -> bool:
    return max(puzzle.fake_counts) > 1


class Full(AboutFakes, name="full"):
    label, trait, fields = "Coin and way", Trait.NAMES_FAKES, {"heavy": COINS, "light": COINS}
    how = "say which coins are heavy and which are light, as in '{} is heavy'"
    taps = ("Tap a fake until it shows the right way", "{coin} {role}", ", ")

    def answers(self, scenario: Scenario, coins: int) -> Iterator[Answer]:
        yield Answer(self, scenario.heavy, scenario.light)

    def task(self, puzzle: Rules) -> str:
        fakes, each = ("fakes", "each") if _several(puzzle) else ("fake", "it")
        way = "" if puzzle.only_way else f" and which way {each} is off"
        return self.or_none(f"Find the {fakes}{way}", puzzle)

    def drawn_from(self, said: Answer, fakes: COINS, puzzle: Rules) -> Answer | None:
        if not (fakes or said.count == 0) or (said.fake and not puzzle.only_way):
            return None
        ways = {"heavy": {*said.heavy}, "light": {*said.light}}
        ways[puzzle.only_way or "heavy"].update(said.fake)
        return Answer(self, tuple(sorted(ways["heavy"])), tuple(sorted(ways["light"])))

    def sort_of(self, pattern: Pattern, coins: int) -> Pattern:
        return tuple([(group, 1 if offset > 0 else -1) for group, offset in pattern])


class Which(AboutFakes, name="which"):
    label, trait, fields = "Which coins", Trait.NAMES_FAKES, {"fake": COINS}
    how = "name every fake, as in '{} is fake'"
    taps = ("Tap each fake", "{coin} {role}", ", ")

    def answers(self, scenario: Scenario, coins: int) -> Iterator[Answer]:
        yield Answer(self, fake=scenario.fakes)

    def task(self, puzzle: Rules) -> str:
        return self.or_none("Find the fakes" if _several(puzzle) else "Find the fake", puzzle)

    def drawn_from(self, said: Answer, fakes: COINS, puzzle: Rules) -> Answer | None:
        return Answer(self, fake=fakes) if fakes or said.count == 0 else None

    def sort_of(self, pattern: Pattern, coins: int) -> Pattern:
        return tuple([(group, 1) for group, _ in pattern])


class Direction(AboutFakes, name="direction"):
    label, trait, fields = "Heavy or light", Trait.NAMES_NO_COIN, {"direction": str}
    how = "say 'heavy', 'light' or 'no fake'"

    def answers(self, scenario: Scenario, coins: int) -> Iterator[Answer]:
        yield from filter(None, [self._way(scenario.heavy, scenario.light)])

    def _way(self, heavy: COINS, light: COINS) -> Answer | None:
        way = "heavy" if heavy else "light" if light else "none"
        return None if heavy and light else Answer(self, direction=way)

    def task(self, puzzle: Rules) -> str:
        fakes = "fakes are" if _several(puzzle) else "fake is"
        return self.or_none(f"Say whether the {fakes} heavy or light", puzzle)

    def words(self, answer: Answer, name: Namer, puzzle: Rules | None) -> str:
        if answer.direction == "none":
            return "there is no fake"
        counts = puzzle.fake_counts - {0} if puzzle else frozenset()
        if counts == {1}:
            return f"the fake is {answer.direction}"
        return (
            f"{'the fakes are' if counts and 1 not in counts else 'any fake is'} {answer.direction}"
        )

    def drawn_from(self, said: Answer, fakes: COINS, puzzle: Rules) -> Answer | None:
        if said.direction:
            return Answer(self, direction=said.direction)
        enough = said.heavy or said.light or said.count == 0
        return self._way(said.heavy, said.light) if enough else None

    def objection(self, puzzle: Rules) -> str | None:
        if any(heavy and light for heavy, light in puzzle.mixes()):
            return "where one fake can be heavy and another light; use the weight 'same'"
        return None


class Count(AboutFakes, name="count"):
    label, trait, fields = "How many fakes", Trait.NAMES_NO_COIN, {"count": int}
    how = "say how many, as in '2 fakes'"

    def answers(self, scenario: Scenario, coins: int) -> Iterator[Answer]:
        yield Answer(self, count=len(scenario))

    def task(self, puzzle: Rules) -> str:
        return "Say how many are fake"

    def words(self, answer: Answer, name: Namer, puzzle: Rules | None) -> str:
        return f"there {'is' if answer.count == 1 else 'are'} {counted(answer.count or 0, 'fake')}"

    def drawn_from(self, said: Answer, fakes: COINS, puzzle: Rules) -> Answer | None:
        count = len(fakes) or said.count
        return None if count is None else Answer(self, count=count)
