"""Plans for one fake on a lying scale, from codes that correct errors."""

from functools import partial
from random import Random

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.limits import MAX_PLAN_ENDS
from oddcoin._model.traits import Trait
from oddcoin._solvers.bounds.placings import words_needed
from oddcoin._solvers.construct.evening import Evening, lightest_first
from oddcoin._solvers.construct.linear_codes import linear_code
from oddcoin._solvers.engine import Engine, Found
from oddcoin._solvers.exact.decoding import plan_of, table_fits, weighings_by_sides

_FIRST_STEPS = 400


class CorrectingCodes(Engine):
    """Each coin is weighed as a word of the code says, so the true outcomes are a word too.

    That is the fake's word or its mirror image. Words that differ in 2e + 1 places cannot be taken
    for each other after e lies.
    """

    method, plans = "construction", True
    takes = frozenset({Trait.BALANCE, Trait.NAMES_FAKES, Trait.SPARE, Trait.LIES})

    @classmethod
    def fits(cls, knowledge: Knowledge) -> bool:
        return knowledge.puzzle.lies > 0 and knowledge.count <= MAX_PLAN_ENDS

    def within(self, weighings: int, turn: int) -> Found | None:
        puzzle, effort = self.knowledge.puzzle, self.standing.effort
        if not table_fits(self.knowledge, weighings):
            return None
        code = linear_code(weighings, 2 * puzzle.lies + 1, effort)
        (needed,) = words_needed(self.knowledge)
        code = [word for word in code if needed.idle or any(word)]
        if len(code := lightest_first(code, puzzle.coins, needed.mirrors)) < puzzle.coins:
            return None
        chance = Random(f"{self.standing.settings.seed} {turn}")
        evening = Evening(code, puzzle.coins, needed.mirrors, chance)
        if (words := evening.within(puzzle.spare, _FIRST_STEPS << turn, effort)) is None:
            return None
        made = weighings_by_sides(zip(*words, strict=True))
        return Found(partial(plan_of, self.knowledge, made, effort))
