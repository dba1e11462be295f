"""Which outcomes were wrong."""

from __future__ import annotations

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.scenario import Scenario
from oddcoin._model.weighing import Outcome, Weighing, outcome_of
from oddcoin._model.words import listed
from oddcoin._notation.text.sentence import OUTCOME_WORDS


def lies_told(knowledge: Knowledge, truth: Scenario | None = None) -> dict[int, Outcome | None]:
    """The readings that were wrong, by index, each with its true outcome where that is known.

    Without the `truth`, they are those that no remaining scenario agrees with.
    """
    lies: dict[int, Outcome | None] = {}
    for index, (weighing, shown) in enumerate(knowledge.history if knowledge.puzzle.lies else ()):
        honest = _honest(knowledge, weighing) if truth is None else {truth.outcome(weighing)}
        if shown not in honest:
            lies[index] = honest.pop() if len(honest) == 1 else None
    return lies


def lie_words(knowledge: Knowledge, truth: Scenario | None = None) -> str:
    """What is known of the scale's lies, in sentences; empty if nothing is."""
    lies = lies_told(knowledge, truth)
    wrong = [
        f"weighing {index + 1} "
        + (f"should have been '{OUTCOME_WORDS[outcome]}'" if outcome else "was wrong")
        for index, outcome in lies.items()
    ]
    told = knowledge.patterns.values() if truth is None else [len(lies)]
    words = [f"The scale lied: {listed(wrong)}."] if lies else []
    if min(told) > len(lies):
        words.append(f"{'Another' if lies else 'An'} outcome was wrong, but it is not known which.")
    if knowledge.puzzle.lies and knowledge.history and not max(told):
        words.append("The scale told no lie.")
    return " ".join(words)


def _honest(knowledge: Knowledge, made: Weighing) -> set[Outcome]:
    """What an honest scale could have shown. A weighing once made cuts no class in two."""
    sides = [(pan.first in made.left) - (pan.first in made.right) for pan in knowledge.classes]
    return {
        outcome_of(sum(sides[group] * offset for group, offset in pattern))
        for pattern in knowledge.patterns
    }
