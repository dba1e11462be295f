"""Answers that no scenario of the puzzle allows. They are slips, so the player is asked again."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from oddcoin._model.errors import InputError
from oddcoin._model.goals.goal import Answer
from oddcoin._model.puzzles.puzzle import Puzzle
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.words import counted, fake_counts


def refuse_slip(answer: Answer, puzzle: Rules) -> None:
    """Refuse an answer that is wrong whatever the scale shows. That gives nothing away."""
    if not any(puzzle.accepts(answer, scenario) for scenario in _likeliest(answer, puzzle)):
        raise InputError(f"{_cause(answer, puzzle)}. Answer again.")


def _likeliest(answer: Answer, puzzle: Rules) -> Iterator[Scenario]:
    """Scenarios of which one accepts the answer, if any does."""
    if not isinstance(puzzle, Puzzle):
        yield from puzzle.scenarios()
        return
    named = [coin for coin in _fakes(answer) if coin <= puzzle.coins]
    taken = {*named, *answer.genuine}
    others = (coin for coin in range(1, puzzle.coins + 1) if coin not in taken)
    coins = [*named, *islice(others, puzzle.fakes[1])]
    for heavy, light in puzzle.mixes():
        if heavy + light <= len(coins):
            yield Scenario.of(coins[:heavy], coins[heavy : heavy + light])


def _fakes(answer: Answer) -> list[int]:
    return list(dict.fromkeys(answer.heavy + answer.light + answer.fake))


def _cause(answer: Answer, puzzle: Rules) -> str:
    least, most = min(fake_counts(puzzle)), max(fake_counts(puzzle))
    named = len(_fakes(answer))
    if puzzle.goal == "order" and sum(map(len, answer.order)) != puzzle.coins:
        return f"That is not a whole answer: name each of the {counted(puzzle.coins, 'coin')} once"
    if named > most:
        return f"That names {counted(named, 'coin')}, but {_there_are(most, 'at most ', least)}"
    if 0 < named < least and puzzle.goal in ("full", "which"):
        return (
            f"That names only {counted(named, 'coin')}, but {_there_are(least, 'at least ', most)}"
        )
    return "The rules of this puzzle do not allow that, whatever the scale shows"


def _there_are(count: int, bound: str, other_end: int) -> str:
    about = "" if count == other_end else bound
    return f"there {'is' if count == 1 else 'are'} {about}{counted(count, 'fake')}"
