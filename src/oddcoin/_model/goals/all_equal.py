"""The goal `all-equal`: do all suspects weigh the same?"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from oddcoin._model.goals.goal import COINS, Answer, Goal
from oddcoin._model.scenario import Scenario
from oddcoin._model.traits import Trait
from oddcoin._model.words import Namer

if TYPE_CHECKING:
    from oddcoin._model.puzzles.rules import Rules

_THEY = r"(?:they|(?:the )?(?:coins|balls|suspects|weights))"
_SAID = (
    rf"(?:(?P<yes>yes|no)\b[,:]? ?)?(?:(?:(?P<not_all>not )?all (?:of )?)?(?:{_THEY}(?:'re)? )?"
    r"(?:are |do )?(?P<not>not |aren't |don't )?(?:all )?"
    r"(?P<what>equal|(?:weigh )?(?:the )?same(?: weight)?|(?P<unlike>unequal|differ(?:ent)?)))?"
)


class AllEqual(Goal, name="all-equal"):
    label, trait, fields = "All equal?", Trait.NAMES_NO_COIN, {"equal": bool}
    how = "say 'all equal' or 'not all equal'"
    of_weights = True

    def answers(self, scenario: Scenario, coins: int) -> Iterator[Answer]:
        weights = {offset for _, offset in scenario} | ({0} if len(scenario) < coins else set())
        yield Answer(self, value=len(weights) == 1)

    def task(self, puzzle: Rules) -> str:
        return f"Say whether all {'suspects' if puzzle.spare else 'coins'} weigh the same"

    def words(self, answer: Answer, name: Namer, puzzle: Rules | None) -> str:
        return "all are equal" if answer.value else "not all are equal"

    def read(self, text: str) -> Answer | None:
        if not (said := re.fullmatch(_SAID, text.lower())):
            return None
        noes = sum(map(bool, said.group("not_all", "not", "unlike")))
        meant = {said["yes"] == "yes"} if said["yes"] else set()
        meant |= {not noes} if said["what"] else set()
        return Answer(self, value=meant.pop()) if len(meant) == 1 and noes < 2 else None

    def drawn_from(self, said: Answer, fakes: COINS, puzzle: Rules) -> Answer | None:
        count = len(fakes) or said.count
        return None if count is None or count >= puzzle.coins else Answer(self, value=not count)

    def objection(self, puzzle: Rules) -> str | None:
        return puzzle.unlike_weights

    def ignores_genuine(self, puzzle: Rules) -> bool:
        return max(puzzle.fake_counts) < puzzle.coins
