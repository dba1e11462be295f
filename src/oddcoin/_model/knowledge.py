"""Knowledge: the scenarios that the outcomes so far leave possible."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, islice

from oddcoin._model.errors import TooLargeError
from oddcoin._model.goals.goal import Answer
from oddcoin._model.limits import MAX_PATTERNS
from oddcoin._model.patterns import (
    Pattern,
    pattern_scenarios,
    pattern_size,
    refinement_count,
    refinements,
)
from oddcoin._model.puzzles.puzzle import Puzzle
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.weighing import OUTCOMES, Outcome, Pan, Reading, Weighing, outcome_of


class Knowledge:
    """What is still possible, kept as classes of coins and patterns, so that size costs little.

    `patterns` maps each possible pattern to the lies that the scale has told if it is the truth.
    Coins in no class are genuine.
    """

    def __init__(
        self,
        puzzle: Rules,
        history: tuple[Reading, ...],
        classes: Sequence[Pan],
        patterns: Mapping[Pattern, int],
    ) -> None:
        live = sorted({group for pattern in patterns for group, _ in pattern})
        if len(live) < len(classes):
            number = {group: index for index, group in enumerate(live)}
            patterns = {
                tuple([(number[group], offset) for group, offset in pattern]): lies
                for pattern, lies in patterns.items()
            }
        self.puzzle = puzzle
        self.history = history
        self.classes = tuple(classes[group] for group in live)
        self.patterns = patterns

    @classmethod
    def of(cls, puzzle: Rules, history: Iterable[Reading] = ()) -> Knowledge:
        """The knowledge after these readings, whose weighings must be legal."""
        patterns: Iterable[Pattern]
        if isinstance(puzzle, Puzzle):
            classes = [Pan(range(1, puzzle.coins + 1))]
            patterns = (((0, -1),) * light + ((0, 1),) * heavy for heavy, light in puzzle.mixes())
        else:
            classes = [Pan([coin]) for coin in range(1, puzzle.coins + 1)]
            patterns = (tuple((c - 1, offset) for c, offset in s) for s in puzzle.scenarios())
        knowledge = cls(puzzle, (), classes, dict.fromkeys(patterns, 0))
        for weighing, outcome in history:
            knowledge = knowledge.after(weighing, outcome)
        return knowledge

    def split(self, weighing: Weighing) -> dict[Outcome, Knowledge]:
        """The knowledge after each outcome of a legal weighing."""
        return self._split(weighing, OUTCOMES)

    def after(self, weighing: Weighing, outcome: Outcome) -> Knowledge:
        """The knowledge after one outcome of a legal weighing."""
        return self._split(weighing, [outcome])[outcome]

    def _split(self, weighing: Weighing, wanted: Iterable[Outcome]) -> dict[Outcome, Knowledge]:
        classes, patterns = self._refined(weighing)
        sides = [(pan.first in weighing.left) - (pan.first in weighing.right) for pan in classes]
        kept: dict[Outcome, dict[Pattern, int]] = {outcome: {} for outcome in wanted}
        for pattern, lies in patterns:
            truth = outcome_of(sum([sides[group] * offset for group, offset in pattern]))
            for outcome, possible in kept.items():
                if (told := lies + (outcome != truth)) <= self.puzzle.lies:
                    possible[pattern] = told
                    if len(possible) > MAX_PATTERNS:
                        raise too_many_kinds()
        return {
            outcome: Knowledge(
                self.puzzle, (*self.history, Reading(weighing, outcome)), classes, possible
            )
            for outcome, possible in kept.items()
        }

    def _refined(self, cuts: Iterable[Pan]) -> tuple[list[Pan], Iterator[tuple[Pattern, int]]]:
        """The same knowledge over classes that each lie wholly in or out of every cut."""
        pieces = [[pan] for pan in self.classes]
        for cut in cuts:
            pieces = [[part for pan in pans for part in _cut(pan, cut) if part] for pans in pieces]
        classes = [pan for pans in pieces for pan in pans]
        if len(classes) == len(self.classes):
            return classes, iter(self.patterns.items())
        refuse_too_many_kinds(self.patterns, pieces)
        numbers = iter(range(len(classes)))
        parts = [list(islice(numbers, len(pans))) for pans in pieces]
        sizes = [len(pan) for pan in classes]
        return classes, (
            (finer, lies)
            for pattern, lies in self.patterns.items()
            for finer in refinements(pattern, parts, sizes)
        )

    def __bool__(self) -> bool:
        """False if the readings contradict each other."""
        return bool(self.patterns)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """How many scenarios are possible with no lie told so far, with one lie, and so on."""
        sizes = [len(pan) for pan in self.classes]
        counts = [0] * (self.puzzle.lies + 1)
        for pattern, lies in self.patterns.items():
            counts[lies] += pattern_size(pattern, sizes)
        return tuple(counts)

    @property
    def count(self) -> int:
        """How many scenarios are possible."""
        return sum(self.counts)

    def scenarios(self, limit: int) -> list[Scenario]:
        """Up to `limit` of the possible scenarios, in coin order."""
        most = limit + max(map(len, self.patterns), default=0)
        coins = [list(islice(pan, most)) for pan in self.classes]
        every = (s for pattern in self.patterns for s in pattern_scenarios(pattern, coins))
        return sorted(islice(every, limit), key=lambda s: (s.fakes, s.light))

    def cases(self) -> Iterator[tuple[Scenario, int]]:
        """Every possible scenario, with the lies that the scale has told if it is the truth."""
        coins = [list(pan) for pan in self.classes]
        for pattern, lies in self.patterns.items():
            yield from ((scenario, lies) for scenario in pattern_scenarios(pattern, coins))

    def suspects(self, direction: int) -> Pan:
        """The coins that may be heavy (`direction` 1) or may be light (-1)."""
        groups = {g for pattern in self.patterns for g, offset in pattern if offset * direction > 0}
        return Pan.union(self.classes[group] for group in groups)

    @cached_property
    def genuine(self) -> Pan:
        """The coins known to be genuine, spare ones too."""
        return Pan(range(1, self.puzzle.all_coins + 1)) - Pan.union(self.classes)

    def counterexample(self, answer: Answer) -> Scenario | None:
        """A possible scenario in which `answer` is wrong; None if the weighings prove it."""
        # Once the answer treats all of a class alike, a pattern's scenarios stand or fall together.
        classes, patterns = self._refined(map(Pan, answer.groups))
        for pattern, _ in patterns:
            scenario = _example(pattern, classes)
            if not self.puzzle.accepts(answer, scenario):
                return scenario
        return None

    @cached_property
    def answer(self) -> Answer | None:
        """An answer that is right in every possible scenario, if there is one."""
        if not self:
            return None
        if self.puzzle.goal == "one-genuine":
            known = self.genuine and self.genuine.first <= self.puzzle.coins
            return Answer("one-genuine", genuine=(self.genuine.first,)) if known else None
        example = _example(next(iter(self.patterns)), self.classes)
        proved = (a for a in self.puzzle.answers(example) if self.counterexample(a) is None)
        return next(proved, None)

    def __repr__(self) -> str:
        return f"<Knowledge of {self.count} scenarios after {len(self.history)} weighings>"


def refuse_too_many_kinds(patterns: Collection[Pattern], pieces: Sequence[Sequence[Pan]]) -> None:
    """Refuse at once to cut each class into its `pieces`, if an outcome would keep too many."""
    fakes = max(map(len, patterns), default=0)
    most = MAX_PATTERNS * 4 // max(4, fakes)
    if len(patterns) * max(map(len, pieces), default=1) ** fakes > most:
        sizes = [tuple(map(len, pans)) for pans in pieces]
        counts = accumulate(refinement_count(pattern, sizes) for pattern in patterns)
        if any(count > len(OUTCOMES) * most for count in counts):
            raise too_many_kinds(most)


def too_many_kinds(most: int = MAX_PATTERNS) -> TooLargeError:
    """The refusal for knowledge with more than `most` patterns."""
    return TooLargeError(
        f"These weighings leave more than {most:,} different kinds of scenario, "
        "which is too many to follow."
    )


def _cut(pan: Pan, cut: Pan) -> tuple[Pan, ...]:
    return (pan,) if len(pan) == 1 else (pan & cut, pan - cut)


def _example(pattern: Pattern, classes: Sequence[Pan]) -> Scenario:
    coins = {group: iter(classes[group]) for group, _ in pattern}
    return Scenario(sorted((next(coins[group]), offset) for group, offset in pattern))
