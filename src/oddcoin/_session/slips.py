"""Answers that no scenario of the puzzle allows. They are slips, so the player is asked again."""

from oddcoin._model.errors import InputError
from oddcoin._model.goals.goal import Answer
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.traits import Trait
from oddcoin._model.words import counted


def refuse_slip(answer: Answer, start: Knowledge) -> None:
    """Refuse an answer that is wrong whatever the scale shows. That gives nothing away."""
    if not start.allows(answer):
        raise InputError(f"{_cause(answer, start.puzzle)}. Answer again.")


def _cause(answer: Answer, puzzle: Rules) -> str:
    least, most = min(puzzle.fake_counts), max(puzzle.fake_counts)
    named = len({*answer.heavy, *answer.light, *answer.fake})
    if answer.order and sum(map(len, answer.order)) != puzzle.coins:
        return f"That is not a whole answer: name each of the {counted(puzzle.coins, 'coin')} once"
    if named > most:
        return f"That names {counted(named, 'coin')}, but {_there_are(most, 'at most ', least)}"
    if 0 < named < least and puzzle.goal.trait is Trait.NAMES_FAKES:
        return (
            f"That names only {counted(named, 'coin')}, but {_there_are(least, 'at least ', most)}"
        )
    return "The rules of this puzzle do not allow that, whatever the scale shows"


def _there_are(count: int, bound: str, other_end: int) -> str:
    about = "" if count == other_end else bound
    return f"there {'is' if count == 1 else 'are'} {about}{counted(count, 'fake')}"
