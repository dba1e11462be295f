"""Checks a coded plan block by block, so that any size will do."""

from itertools import pairwise

from oddcoin._checker.report import Failure, Report
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.coded_plan import CODED, CodedPlan


def check_blocks(puzzle: Rules, plan: CodedPlan) -> Report:
    """Prove that the pans are even and that no two answers share their outcomes."""
    length = plan.length
    if plan.puzzle.replace(fixed=puzzle.fixed) != puzzle or not puzzle.traits <= CODED:
        raise Failure("a coded plan was made for a puzzle that it cannot state")
    if sum(3 ** (length - len(block)) for block in plan.blocks) != puzzle.coins:
        raise Failure("the blocks do not hold one code for each coin")
    if plan.spare.strip("o") and not puzzle.spare:
        raise Failure("the plan uses a spare coin that is not there")
    if any(puzzle.objection(weighing) for weighing in plan.weighings):
        raise Failure("a weighing is not legal")
    starts = []  # how the outcomes start, for each block and each way that its fake can be off
    for heavy, light in puzzle.mixes():
        to_outcomes = str.maketrans("LRo", "lrb" if heavy else "rlb")
        blocks = plan.blocks if heavy or light else ["o" * length]
        starts += [block.translate(to_outcomes) for block in blocks]
    if len(puzzle.offsets) > 1 and not puzzle.goal.signed and "o" * length in plan.blocks:
        starts.remove("b" * length)  # the coin that is never weighed is one answer, not two
    ordered = sorted(starts)
    if any(later.startswith(start) for start, later in pairwise(ordered)):
        raise Failure("two scenarios give the same outcomes")
    _replay_ends(puzzle, plan)
    return Report((), length, puzzle.scenario_count, length * puzzle.scenario_count)


def _replay_ends(puzzle: Rules, plan: CodedPlan) -> None:
    """Weigh and decode a few real coins, which ties the blocks to the pans and the table."""
    for coin in (1, (puzzle.coins + 1) // 2, puzzle.coins):
        for heavy, light in puzzle.mixes():
            scenario = Scenario.of([coin] * heavy, [coin] * light)
            answer = plan.decode("".join(map(scenario.outcome, plan.weighings)))
            if answer is None or not puzzle.accepts(answer, scenario):
                raise Failure("an answer is wrong")
