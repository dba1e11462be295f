"""How much of a strategy or plan is written out."""

from itertools import islice

from oddcoin._model.errors import TooLargeError
from oddcoin._model.goals.goal import Answer
from oddcoin._model.limits import MAX_WRITTEN_COINS
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.result import Result
from oddcoin._model.strategies.strategy import Node, Plan, Strategy, in_order, walk
from oddcoin._model.voice import worded

# Text that is not asked for whole is cut to its first weighings past this many lines.
BRIEF_LINES = 1500
BRIEF_DEPTH = 3

# Past `MAX_WRITTEN_COINS`, a tree is written to this depth at most: 3^12 lines is plenty.
MAX_HUGE_DEPTH = 12

# Where the rest is cut anyway, a pan is cut too after this many ranges.
PAN_WORDS = 60


def is_huge(puzzle: Rules) -> bool:
    """Whether a puzzle has too many coins to be written out whole."""
    return puzzle.coins > MAX_WRITTEN_COINS


def too_large_to_write(puzzle: Rules) -> TooLargeError:
    """The refusal to write a huge puzzle's strategy or plan whole."""
    return TooLargeError(
        f"A whole {'plan' if puzzle.fixed else 'strategy'} is written out for up to "
        f"{MAX_WRITTEN_COINS:,} coins, not {puzzle.coins:,}; {worded('summary')}.",
        setting="summary",
    )


def fitting_depth(strategy: Strategy, room: int) -> int | None:
    """The most weighings deep at which a tree has `room` nodes at most; None if all of it fits."""
    level, depth = [strategy], 0
    while level:
        room -= len(level)
        if room < 0:
            return depth - 1
        level = [child for here in level if isinstance(here, Node) for _, child in here.branches()]
        depth += 1
    return None


def brief_depth(result: Result) -> int | None:
    """The depth at which text is of a length to read; None for the whole."""
    if result.plan:
        fits = not is_huge(result.puzzle) and decoding(result.plan, BRIEF_LINES) is not None
    else:
        lines = islice(walk(result.strategy), BRIEF_LINES, None) if result.strategy else iter(())
        fits = next(lines, None) is None
    if not fits:
        return min(BRIEF_DEPTH, (result.weighings or 1) - 1)
    return result.weighings if is_huge(result.puzzle) else None


def decoding(plan: Plan, room: int | None = None) -> list[tuple[str, Answer]] | None:
    """A plan's decoding table in order; None if it has more than `room` rows."""
    rows = dict(islice(plan.table(), room and room + 1))
    if room and len(rows) > room:
        return None
    return [(path, rows[path]) for path in in_order(rows, plan.outcomes)]
