"""Which outcomes were wrong."""

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.scenario import Scenario
from oddcoin._model.weighing import Outcome
from oddcoin._model.words import listed


def lies_told(knowledge: Knowledge, truth: Scenario | None = None) -> dict[int, Outcome | None]:
    """The readings that were wrong, by index, each with its true outcome where that is known.

    Without the `truth`, they are those that no remaining scenario agrees with.
    """
    lies: dict[int, Outcome | None] = {}
    scale = knowledge.puzzle.instrument
    for index, (weighing, shown) in enumerate(knowledge.history if knowledge.puzzle.lies else ()):
        honest = knowledge.honest(weighing) if truth is None else {scale.outcome(truth, weighing)}
        if shown not in honest:
            lies[index] = honest.pop() if len(honest) == 1 else None
    return lies


def lie_words(knowledge: Knowledge, truth: Scenario | None = None) -> str:
    """What is known of the scale's lies, in sentences; empty if nothing is."""
    if not knowledge.puzzle.lies:
        return ""
    lies, said = lies_told(knowledge, truth), knowledge.puzzle.instrument.words
    wrong = [
        f"weighing {index + 1} "
        + (f"should have been '{said[outcome]}'" if outcome else "was wrong")
        for index, outcome in lies.items()
    ]
    told = knowledge.patterns.values() if truth is None else [len(lies)]
    words = [f"The scale lied: {listed(wrong)}."] if lies else []
    if min(told) > len(lies):
        words.append(f"{'Another' if lies else 'An'} outcome was wrong, but it is not known which.")
    if knowledge.history and not max(told):
        words.append("The scale told no lie.")
    return " ".join(words)
