"""Checks a strategy for one fake in one pass over its steps, so that no tree is held."""

from collections.abc import Iterable, Sequence
from operator import neg

from oddcoin._checker.replay import fault_at_end
from oddcoin._checker.report import MAX_FAULTS, Fault, Report
from oddcoin._model.errors import InputError
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.weighing import Weighing

# A path, and the two pans that are weighed there; or the fake that is named, negative if light.
SweptLine = tuple[str, tuple[Sequence[int], Sequence[int]] | int]


def sweep(puzzle: Rules, steps: Iterable[SweptLine]) -> Report:
    """As `replay`, for naming one fake among like coins on an honest balance.

    Parents come before branches.
    """
    start: set[int] = set()  # each scenario as its fake, and "no fake" as 0
    for heavy, light in puzzle.mixes():
        coins = range(1, puzzle.coins + 1)
        start.update(coins if heavy else map(neg, coins) if light else [0])
    waiting, faults, worst, covered = {"": start}, list[Fault](), 0, len(start)
    most, last = puzzle.pan_limit or puzzle.all_coins, puzzle.all_coins
    del start
    for path, step in steps:
        if (fits := waiting.pop(path, None)) is None:
            raise InputError(f"The line for '{path}' stands twice, or not under its weighing.")
        if isinstance(step, int):
            if wrong := fits - ({step} if puzzle.goal.signed else {step, -step}):
                said = next(puzzle.answers(_scenario(step)))
                faults.append(Fault("false", path, (_scenario(min(wrong)),), said))
        else:
            left, right = step
            weighed = {*left, *right}
            even = len(weighed) == 2 * len(left) == 2 * len(right) <= 2 * most
            if not (even and 0 < min(weighed) <= max(weighed) <= last):
                faults.append(Fault("illegal", path, weighing=Weighing.of(left, right)))
            down, up = fits & {*left, *map(neg, right)}, fits & {*right, *map(neg, left)}
            waiting[path + "l"], waiting[path + "r"], waiting[path + "b"] = (
                down,
                up,
                fits - down - up,
            )
            worst = max(worst, len(path) + 1) if fits else worst
        if len(faults) >= MAX_FAULTS:
            return Report(tuple(faults), worst, covered, 0)
    for path, fits in waiting.items():
        if fits and len(faults) < MAX_FAULTS:
            some = [_scenario(fake) for fake, _ in zip(fits, range(3), strict=False)]
            faults += filter(None, [fault_at_end(puzzle, path, None, some)])
    return Report(tuple(faults), worst, covered, 0)


def _scenario(fake: int) -> Scenario:
    return Scenario([(abs(fake), 1 if fake > 0 else -1)] if fake else [])
