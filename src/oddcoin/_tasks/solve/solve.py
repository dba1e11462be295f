"""`oddcoin.solve`."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.puzzles.rules import Rules, as_puzzle
from oddcoin._model.result import METHODS, MINIMIZE, Progress, Result, Settings
from oddcoin._model.values import one_of, seconds, whole_number
from oddcoin._notation.text.files import make_folder
from oddcoin._proofs.certifying import BoundClaim, Certificate, certify, ticker
from oddcoin._solvers.find import find
from oddcoin._tasks.solve.solution import Solution

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_JOBS = 1024
# Verifying may run this far past the time limit, which is enough for any bound by counting.
_PROOF_GRACE = 0.5


def solve(
    puzzle: Rules,
    weighings: int | None = None,
    method: str = "auto",
    minimize: str = "worst",
    time_limit: float | None = 60,
    seed: int = 0,
    *,
    jobs: int = 1,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[Progress], None] | None = None,
    trace: Callable[[str], None] | None = None,
) -> Solution:
    """Find the fewest weighings for a puzzle, with a checked strategy and a verified bound.

    Args:
        weighings: stop at any strategy within this many.
        method: "auto", or "search" for exhaustive search alone.
        minimize: the "worst" case, or the "average" over the scenarios.
        time_limit: seconds, or None for no limit. Then, or on Ctrl-C, the best so far is returned.
            The compiling that the first large search needs does not count.
        seed: the same seed gives the same strategy.
        jobs: how many cores to use.
        executor: runs the subtrees of a large search, in place of `jobs` local threads.
        checkpoint: a folder that keeps finished subtrees, so that a killed search can resume.
        progress: is called now and then with both bounds.
        trace: is called with lines that show the exact search at the top of the tree.
    """
    settings = Settings(
        None if weighings is None else whole_number(weighings, "weighings"),
        one_of(method, "method", METHODS),
        one_of(minimize, "minimize", MINIMIZE),
        seconds(time_limit),
        whole_number(seed, "seed", 0, 2**63 - 1),
        whole_number(jobs, "jobs", 1, MAX_JOBS),
        executor,
        None if checkpoint is None else make_folder(checkpoint),
        progress,
        trace,
        patient=True,
    )
    started = time.monotonic()
    knowledge = Knowledge.of(as_puzzle(puzzle))
    left = settings.time_limit - (time.monotonic() - started)
    result = find(knowledge, settings._replace(time_limit=max(left, 0)))
    left = settings.time_limit + result.compiling - (time.monotonic() - started)
    return _certified(result, settings, max(0 if result.interrupted else left, _PROOF_GRACE))


def _certified(result: Result, settings: Settings, seconds: float) -> Solution:
    """The solution, once its bounds have been held to the verifier for up to this long."""

    def beat() -> None:
        if settings.progress and result.lower_bound is not None:
            settings.progress(Progress("verifying the bound", result.lower_bound, result.weighings))

    fields: dict[str, Any] = vars(result) | {"seed": settings.seed, "method_asked": settings.method}
    try:
        certificate = certify(result.puzzle, BoundClaim.of(result), ticker(seconds, beat))
    except KeyboardInterrupt:
        certificate, fields["interrupted"] = Certificate(), True
    except MemoryError:
        certificate = Certificate(obstacle="memory ran out")
    fields |= {"verified": certificate.verified, "verification": certificate.clause}
    solution = Solution(**fields)
    vars(solution)["_made"] = certificate.proof
    return solution
