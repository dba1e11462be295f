"""The construction for one fake. docs/method.md proves that it needs the fewest weighings."""

from __future__ import annotations

from functools import partial
from itertools import chain
from typing import NamedTuple

from oddcoin._model.goals.goal import Answer, Goal
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.renamed import Renaming, renamed
from oddcoin._model.strategies.strategy import Branch, Plan, Strategy
from oddcoin._model.traits import Trait
from oddcoin._model.weighing import Pan, Weighing
from oddcoin._solvers.bounds.reasons import by_one_fake
from oddcoin._solvers.engine import Engine, Found, Refuted

NO_COINS = range(0)


class Sizes(NamedTuple):
    """Knowledge of one fake. There are `unknown` coins, or heavy and light ones, never both."""

    unknown: int  # coins that may be heavy or light
    heavy: int
    light: int
    genuine: int  # 1 if a genuine coin is at hand; the construction never needs more
    none: bool  # whether there may be no fake

    def needs(self, goal: Goal) -> int:
        """The sequences of outcomes that this knowledge needs."""
        # The last coin need not be weighed if it must be the fake and its direction is not asked.
        unweighed = self.unknown > 0 and not goal.signed and not self.none
        return 2 * self.unknown + self.heavy + self.light + self.none - unweighed


class Construction(Engine):
    """Finds one fake, or none, with an honest and roomy balance. It always has a verdict."""

    method = "construction"
    takes = frozenset(
        {Trait.BALANCE, Trait.NAMES_FAKES, Trait.GROUPS, Trait.SPARE, Trait.PAN_LIMIT}
    )

    @classmethod
    def fits(cls, knowledge: Knowledge) -> bool:
        """Groups must start as like coins do, or as a weighing of those could leave them."""
        puzzle, (unknown, heavy, light, genuine, _) = knowledge.puzzle, sizes_of(knowledge)[0]
        roomy = (puzzle.pan_limit or puzzle.coins) >= (puzzle.coins + bool(puzzle.spare)) // 2
        mixed = (unknown and heavy + light) or (heavy and light and not genuine)
        return roomy and not (mixed and Trait.GROUPS in puzzle.traits)

    def within(self, weighings: int, turn: int) -> Found | Refuted:
        bound = by_one_fake(self.knowledge, sizes_of(self.knowledge)[0])
        if bound.weighings > weighings:
            return Refuted(bound, "counting")
        return Found(partial(self._make, bound.weighings))

    def _make(self, weighings: int) -> Strategy | Plan:
        return construct(self.knowledge)


def sizes_of(knowledge: Knowledge) -> tuple[Sizes, list[Pan]]:
    """The sizes of a constructible puzzle's knowledge, and the coins behind each."""
    heavy, light = knowledge.suspects(1), knowledge.suspects(-1)
    pans = [heavy & light, heavy - light, light - heavy, knowledge.genuine.part(0, 1)]
    unknown, heavies, lights, genuine = map(len, pans)
    return Sizes(unknown, heavies, lights, genuine, () in knowledge.patterns), pans


def construct(knowledge: Knowledge) -> Strategy:
    """A strategy with the fewest weighings, for knowledge that some strategy solves."""
    sizes, pans = sizes_of(knowledge)
    template = _Builder(knowledge.puzzle).template(sizes)
    return renamed(template, Renaming(chain.from_iterable(pan.ranges() for pan in pans)))


class _Builder:
    """Makes one subtree for each `Sizes`, with its coins numbered in that order from 1."""

    def __init__(self, puzzle: Rules) -> None:
        self._puzzle = puzzle
        self._templates: dict[Sizes, Strategy] = {}

    def template(self, sizes: Sizes) -> Strategy:
        if sizes not in self._templates:
            if sizes.needs(self._puzzle.goal) == 1:
                self._templates[sizes] = self._answer(sizes)
            else:
                self._templates[sizes] = (self._unknown if sizes.unknown else self._signed)(sizes)
        return self._templates[sizes]

    def _answer(self, sizes: Sizes) -> Answer:
        fakes = [] if sizes.none else [(1, -1 if sizes.light else 1)]
        return next(self._puzzle.answers(Scenario(fakes)))

    def _child(
        self, unknown: range, heavy: range, light: range, genuine: int, none: bool = False
    ) -> Strategy | None:
        if not (unknown or heavy or light or none):
            return None
        sizes = Sizes(len(unknown), len(heavy), len(light), min(genuine, 1), none)
        spare = range(genuine, genuine + sizes.genuine)
        return renamed(self.template(sizes), Renaming((unknown, heavy, light, spare)))

    def _unknown(self, sizes: Sizes) -> Branch:
        """Weigh about two thirds of the coins, so that each outcome keeps a third of the needs."""
        count, needs = sizes.unknown, sizes.needs(self._puzzle.goal)
        weighed = (needs + 1) // 3
        if weighed % 2 and not sizes.genuine:
            # One more fits in what the later weighings tell apart, unless that is full already.
            full = weighed > 1 and 3 ** weighed.bit_length() % weighed == 0  # a power of three
            weighed += -1 if full else 1
        coins = range(1, count + 1)
        left, right, off = (
            coins[: -(-weighed // 2)],
            coins[-(-weighed // 2) : weighed],
            coins[weighed:],
        )
        spare = range(count + 1, count + 1 + weighed % 2)
        genuine = count + 1 if sizes.genuine else off[0] if off else 0
        children = (
            self._child(NO_COINS, left, right, genuine),
            self._child(off, NO_COINS, NO_COINS, count + 1 if sizes.genuine else 1, sizes.none),
            self._child(NO_COINS, right, left, genuine),
        )
        return Branch(
            Weighing(Pan(left), Pan.of_ranges((right, spare))), children, BALANCE.outcomes
        )

    def _signed(self, sizes: Sizes) -> Branch:
        """Put a third of the scenarios on each pan, with as many heavy ones on one as the other."""
        count = sizes.heavy + sizes.light
        heavy, light = range(1, sizes.heavy + 1), range(sizes.heavy + 1, count + 1)
        each = (count + sizes.none + 1) // 3
        if sizes.heavy // 2 + sizes.light // 2 < each:
            return self._against_genuine(heavy, light, sizes.none)
        share = (2 * each * sizes.heavy + count) // (2 * count)
        h = min(max(share, each - sizes.light // 2), sizes.heavy // 2)
        n = each - h
        left, right = (heavy[:h], light[:n]), (heavy[h : 2 * h], light[n : 2 * n])

        def genuine(cleared: tuple[range, range]) -> int:
            return count + 1 if sizes.genuine else (cleared[0] or cleared[1])[0]

        children = (
            self._child(NO_COINS, left[0], right[1], genuine((right[0], left[1]))),
            self._child(NO_COINS, heavy[2 * h :], light[2 * n :], genuine(left), sizes.none),
            self._child(NO_COINS, right[0], left[1], genuine((left[0], right[1]))),
        )
        return Branch(
            Weighing(Pan.of_ranges(left), Pan.of_ranges(right)), children, BALANCE.outcomes
        )

    def _against_genuine(self, heavy: range, light: range, none: bool) -> Branch:
        """With no two suspects alike, weigh the first against the genuine coin."""
        genuine = len(heavy) + len(light) + 1
        rest = light if heavy else NO_COINS
        children = (
            self._child(NO_COINS, heavy, NO_COINS, genuine),
            self._child(NO_COINS, NO_COINS, rest, genuine, none),
            self._child(NO_COINS, NO_COINS, NO_COINS if heavy else light, genuine),
        )
        return Branch(Weighing.of([1], [genuine]), children, BALANCE.outcomes)
