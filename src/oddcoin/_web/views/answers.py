"""How the page lets a player put an answer together, for each goal."""

from __future__ import annotations

from oddcoin._model.goals.goal import Answer
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.words import answer_words, fake_counts
from oddcoin._web.views.shapes import Json

# For each goal: what tapping a coin does, and an answer as it could be typed.
_HELP = {
    "full": ("Tap a fake until it shows the right way", "3 heavy"),
    "which": ("Tap each fake", "3 fake"),
    "one-fake": ("Tap a fake", "3 fake"),
    "one-genuine": ("Tap a genuine coin", "3 genuine"),
    "order": ("Tap the coins from the lightest to the heaviest", "A < B < C"),
    "one-weight": ("Tap a coin and add its weight", "A weighs 31"),
}
_ROLES = {"which": ["fake"], "one-fake": ["fake"], "one-genuine": ["genuine"]}


def answer_form(puzzle: Rules) -> Json:
    """The roles that a tap gives a coin, and whole answers to pick. Neither gives a hint."""
    start = Knowledge.of(puzzle)
    ways = [way for way, sign in (("heavy", 1), ("light", -1)) if start.suspects(sign)]
    tap, example = _HELP.get(puzzle.goal, ("", ""))
    return {
        "goal": puzzle.goal,
        "roles": ways if puzzle.goal == "full" else _ROLES.get(puzzle.goal, []),
        "choices": [answer_words(answer, puzzle.name, puzzle) for answer in _choices(start, ways)],
        "tap": tap,
        "example": example,
    }


def _choices(start: Knowledge, ways: list[str]) -> list[Answer]:
    goal, counts = start.puzzle.goal, sorted(fake_counts(start.puzzle))
    if goal == "count":
        return [Answer(goal, count=count) for count in counts]
    if goal == "direction":
        return [Answer(goal, direction=way) for way in ways + ["none"] * (0 in counts)]
    return [Answer(goal)] if 0 in counts and goal in ("full", "which", "one-fake") else []
