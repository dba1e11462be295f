"""Puzzles, verdicts and weighings as sentences. Names pass through; writers escape them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import TYPE_CHECKING

from oddcoin._model.limits import MAX_CUSTOM_COINS
from oddcoin._model.puzzles.custom import CustomPuzzle
from oddcoin._model.puzzles.puzzle import Puzzle
from oddcoin._model.puzzles.rules import Namer, Rules
from oddcoin._model.result import Result, Status
from oddcoin._model.weighing import Pan, Weighing
from oddcoin._model.words import counted

if TYPE_CHECKING:
    from fractions import Fraction

OUTCOME_WORDS = {"l": "left heavier", "b": "balanced", "r": "right heavier"}

SHOWN_RANGES = 200  # of a pan in a message
_MOST_REPEATS = 15
_WAYS = {
    "light": ("lighter than the rest", "lighter than the rest"),
    "heavy": ("heavier than the rest", "heavier than the rest"),
    "either": ("either heavy or light", "each either heavy or light"),
    "same": ("either heavy or light", "either all heavy or all light"),
    "opposite": ("", "one heavy and one light"),
}
_TASKS = {
    "count": "Say how many are fake",
    "one-genuine": "Name one genuine coin",
    "one-fake": "Name one fake",
    "order": "Put the coins in order of weight",
    "one-weight": "Name one coin and its weight",
    "custom": "Find an answer that is sure to be right",
    "direction": "Say whether any fake is heavy or light",
    "full": "Find each fake, and which way it is off",
    "which": "Find each fake",
}


def puzzle_sentence(puzzle: Rules, any_size: bool = False) -> str:
    """The puzzle, told in a few short sentences; with `any_size`, for "N coins"."""
    parts = [_setting(puzzle, "N coins" if any_size else counted(puzzle.coins, "coin"))]
    if puzzle.spare:
        spares = Pan(range(puzzle.coins + 1, puzzle.all_coins + 1))
        which = "" if any_size else f" ({pan_words(spares, puzzle.name)})"
        are = "is" if puzzle.spare == 1 else "are"
        parts.append(f"{counted(puzzle.spare, 'spare coin')}{which} {are} known to be genuine")
    if isinstance(puzzle, CustomPuzzle):
        parts += _matching(puzzle)
    if puzzle.pan_limit is not None:
        parts.append(f"A pan holds at most {counted(puzzle.pan_limit, 'coin')}")
    if puzzle.lies:
        parts.append(f"Up to {counted(puzzle.lies, 'outcome')} may be wrong")
    if puzzle.fixed:
        parts.append("All weighings are fixed in advance")
    return " ".join(f"{part}." for part in (*parts, _task(puzzle)))


def _setting(puzzle: Rules, coins: str) -> str:
    if not isinstance(puzzle, Puzzle):
        title = puzzle.title.rstrip(".") if isinstance(puzzle, CustomPuzzle) else ""
        return (
            f"{title}{': ' if title else ''}{coins}, {counted(puzzle.scenario_count, 'scenario')}"
        )
    least, most = puzzle.fakes
    number = "one" if most == 1 else str(most)
    if least < most:
        number = f"{least} to {most}" if least else f"at most {number}"
    way = _WAYS[puzzle.weight][most > 1]
    return f"Among {coins}, {number} {'is' if most == 1 else 'are'} fake, {way}"


def story_of(puzzle: Rules) -> str:
    """The puzzle in its author's words, on one line; empty if there are none."""
    return " ".join(puzzle.story.split()) if isinstance(puzzle, CustomPuzzle) else ""


def _matching(puzzle: CustomPuzzle) -> Iterator[str]:
    """What makes a weighing legal, where that is not just equal counts."""
    by_kind = len(set(puzzle.kinds or ())) > 1
    if puzzle.nominal and len(set(puzzle.nominal)) > 1:
        yield f"Pans must match in nominal weight{', kind by kind' * by_kind}"
    elif by_kind:
        yield "Pans must hold as many of each kind"
    elif puzzle.absolute and puzzle.pan_limit != 1:
        yield "Pans may hold different numbers of coins"
    if puzzle.legal:
        yield "A rule forbids some weighings"


def _task(puzzle: Rules) -> str:
    task = _TASKS[puzzle.goal]
    if not isinstance(puzzle, Puzzle):
        return _TASKS["which"] if puzzle.goal == "full" and only_way(puzzle) else task
    least, most = puzzle.fakes
    fakes = "the fake" if most == 1 else "the fakes"
    if puzzle.goal == "direction":
        task = f"Say whether {fakes} {'is' if most == 1 else 'are'} heavy or light"
    elif puzzle.goal in ("full", "which"):
        task = f"Find {fakes}"
        if puzzle.goal == "full" and not only_way(puzzle):
            task += f" and which way {'it' if most == 1 else 'each'} is off"
    if least == 0 and puzzle.goal not in ("count", "one-genuine"):
        task += ", or say that there is none"
    return task


def only_way(puzzle: Rules) -> str | None:
    """The direction of every fake, "heavy" or "light", if that is known beforehand."""
    if isinstance(puzzle, Puzzle):
        return puzzle.weight if puzzle.weight in ("heavy", "light") else None
    ways = {offset > 0 for scenario in puzzle.scenarios() for _, offset in scenario}
    return None if len(ways) != 1 else "heavy" if True in ways else "light"


def verdict_sentence(result: Result) -> str:
    """What is known, claiming no more than is proved."""
    least = result.lower_bound
    if least is None:
        return "Impossible: no number of weighings is enough."
    needed = f"at least {least:,} {'is' if least == 1 else 'are'} needed"
    if result.status == Status.IMPOSSIBLE:
        return f"Impossible in {counted(result.budget or 0, 'weighing')}; {needed}."
    if result.weighings is None:
        within = "" if result.budget is None else f" within {counted(result.budget, 'weighing')}"
        cause = "the search was interrupted" if result.interrupted else "the search ended"
        found = f"{'plan' if result.puzzle.fixed else 'strategy'}{within}"
        return f"Undecided: {cause} before a {found} was found or ruled out; {needed}."
    if result.average is not None:
        return _average_sentence(result, result.average, result.weighings)
    if result.weighings == 0:
        return "No weighing is needed, and that is optimal."
    suffice = f"{counted(result.weighings, 'weighing')} suffice{'s' * (result.weighings == 1)}"
    if result.status == Status.OPTIMAL:
        return f"{suffice}, and that is optimal."
    return f"{suffice}; {needed}."


def _average_sentence(result: Result, average: Fraction, worst: int) -> str:
    count = result.puzzle.scenario_count
    found = f"{average_words(average, count)} weighings on average, and {worst:,} at worst"
    if result.status == Status.OPTIMAL:
        within = "" if result.budget is None else f" within {counted(result.budget, 'weighing')}"
        return f"{found}; that average is optimal{within}."
    if result.average_bound is None:
        return f"{found}; that average is not proved to be the least."
    return f"{found}; the average is at least {average_words(result.average_bound, count)}."


def average_words(average: Fraction, scenarios: int) -> str:
    """An average over the scenarios, exactly and as a decimal: "142/40 = 71/20 = 3.55"."""
    total = average * scenarios
    forms = [f"{total}/{scenarios}"] * (total.denominator == 1) + [str(average)]
    exact = " = ".join(dict.fromkeys(forms))
    if average.denominator == 1:
        return exact
    decimal = f"{float(average):.4f}".rstrip("0")
    return (
        f"{exact} = {decimal}"
        if 10_000 % average.denominator == 0
        else f"{exact} (about {decimal})"
    )


def pan_words(pan: Pan, name: Namer = str, most: int | None = None) -> str:
    """A pan such as "1-4 9". Past `most` ranges or names, it ends "... (120 coins)".

    The pans of a huge plan have more ranges than could ever be listed, so give `most` for those.
    """
    return " ".join(pan_parts(pan, name, most))


def pan_parts(pan: Pan, name: Namer = str, most: int | None = None) -> list[str]:
    """The ranges and names that `pan_words` joins."""
    words = (word for run in pan.ranges() for word in _run_words(run, name))
    if most is None:
        return list(words)
    first = list(islice(words, most + 1))
    if len(first) > most:
        first[most] = f"... ({counted(len(pan), 'coin')})"
    return first


def pan_lines(pan: Pan) -> list[str]:
    """A pan of numbered coins. Evenly spaced ranges get a line: "1-3 10-12 ... 91-93 (every 9)"."""
    lines = []
    for regular, groups in groupby(_evenly_spaced(pan.ranges()), lambda g: len(g) > _MOST_REPEATS):
        if not regular:
            lines.append(_runs_words(chain.from_iterable(groups)))
            continue
        for first, second, *_, last in groups:
            ends = f"{_runs_words([first, second])} ... {_runs_words([last])}"
            lines.append(f"{ends} (every {second.start - first.start})")
    return lines


def _runs_words(runs: Iterable[range]) -> str:
    return pan_words(Pan.of_ranges(runs))


def _evenly_spaced(runs: Iterable[range]) -> Iterator[list[range]]:
    """The ranges in groups, each of one length and one spacing."""
    group: list[range] = []
    for run in runs:
        spaced = len(group) < 2 or run.start - group[-1].start == group[1].start - group[0].start
        if group and not (spaced and len(run) == len(group[0])):
            yield group
            group = []
        group.append(run)
    yield group


def _run_words(run: range, name: Namer) -> list[str]:
    if len(run) > 2 and (name is str or all(name(c) == str(c) for c in run[:MAX_CUSTOM_COINS])):
        return [f"{run[0]}-{run[-1]}"]
    return list(map(name, run))


def weighing_words(weighing: Weighing, name: Namer = str, most: int | None = None) -> str:
    """A weighing such as "1-4 v 5-8"; `most` is as for `pan_words`."""
    return f"{pan_words(weighing.left, name, most)} v {pan_words(weighing.right, name, most)}"
