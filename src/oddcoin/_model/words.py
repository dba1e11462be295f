"""The model's values in plain words. Names pass through as they are; writers escape them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from oddcoin._model.goals.goal import Answer, right_answers
from oddcoin._model.puzzles.custom import CustomPuzzle
from oddcoin._model.puzzles.puzzle import Puzzle
from oddcoin._model.puzzles.rules import Namer, Rules
from oddcoin._model.scenario import Scenario


def counted(count: int, noun: str) -> str:
    """A count with its noun: "1 weighing", "3 weighings" or "about 2.7e+29 scenarios"."""
    if count >= 10**21:
        exponent = int((count.bit_length() - 1) * 0.30102999566)
        exponent += count >= 10 ** (exponent + 1)
        return f"about {count // 10 ** (exponent - 1) / 10}e+{exponent} {noun}s"
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Items in a row: "a", "a and b" or "a, b and c"."""
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def _are(coins: Sequence[int], what: str, name: Namer) -> str:
    return f"{listed(map(name, coins))} {'is' if len(coins) == 1 else 'are'} {what}"


@lru_cache(maxsize=8)
def fake_counts(puzzle: Rules) -> frozenset[int]:
    """The numbers of fakes that a puzzle allows."""
    if isinstance(puzzle, Puzzle):
        return frozenset(map(sum, puzzle.mixes()))
    return frozenset(map(len, puzzle.scenarios()))


def _fakes_are(puzzle: Rules | None) -> str:
    counts = frozenset() if puzzle is None else fake_counts(puzzle) - {0}
    if counts == {1}:
        return "the fake is"
    return "the fakes are" if counts and 1 not in counts else "any fake is"


def answer_words(answer: Answer, name: Namer = str, puzzle: Rules | None = None) -> str:
    """An answer as a clause, such as "3 is heavy" or "1 and 2 are heavy, 5 is light"."""
    if answer.goal == "count":
        count = answer.count or 0
        return f"there {'is' if count == 1 else 'are'} {counted(count, 'fake')}"
    if answer.goal == "direction" and answer.direction != "none":
        return f"{_fakes_are(puzzle)} {answer.direction}"
    if answer.goal == "order":
        return "the order is " + " < ".join(" = ".join(map(name, tie)) for tie in answer.order)
    if answer.coin is not None:
        return f"{name(answer.coin)} weighs {answer.weight}"
    if answer.goal == "custom":
        return f"the answer is {answer.value}"
    fields = ("heavy", "light", "fake", "genuine")
    parts = [_are(coins, what, name) for what in fields if (coins := getattr(answer, what))]
    return ", ".join(parts) or "there is no fake"


def scenario_words(scenario: Scenario, puzzle: Rules, name: Namer | None = None) -> str:
    """A scenario as a clause, such as "3 is heavy"."""
    name = name or puzzle.name
    if isinstance(puzzle, CustomPuzzle) and puzzle.ranks:
        return answer_words(next(right_answers("order", scenario, puzzle.coins)), name)
    if isinstance(puzzle, CustomPuzzle) and puzzle.absolute:
        coins = range(1, puzzle.coins + 1)
        return ", ".join(f"{name(coin)} weighs {scenario.offset(coin)}" for coin in coins)
    if any(abs(offset) != 1 for _, offset in scenario):
        return ", ".join(
            f"{name(coin)} is {'heavy' if offset > 0 else 'light'} by {abs(offset)}"
            for coin, offset in scenario
        )
    return answer_words(Answer("full", scenario.heavy, scenario.light), name)
