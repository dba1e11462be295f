"""What proofs cost: their size, and the time to make and to verify them, beside the search."""

from __future__ import annotations

import json
import shlex
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import oddcoin
from benchmarks.speed import TWO_LIGHT, Row, cost
from oddcoin._cli.commands.solve import solve_command
from oddcoin._cli.options import make_puzzle
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.result import Settings
from oddcoin._proofs.certifying import BoundClaim, certify, proof_text
from oddcoin._solvers.find import find

LINES = [
    "13 3",
    f"{(3**38 - 1) // 2} 38",
    f"{10**18} 99 --pan-limit 7",
    "50 9 --fakes 3 --weight light",
    "19 6 --fakes 0-2",
    "28 6 --lies 1",
    "22 5 --lies 1 --weight heavy",
    "7 5 --lies 1 --fixed",
    f"12 4 {TWO_LIGHT} --fixed",
    f"20 7 {TWO_LIGHT} --pan-limit 2",
    "239 2 --fakes 2 --weight same --goal direction",
    "20 --minimize average",
    "sort-five 6",
]
_OPTIONS = ("fakes", "weight", "goal", "lies", "pan_limit", "fixed")


def proofs() -> Iterator[Row]:
    """Proofs"""
    yield ["`solve`", "Search", "Making the proof", "`verify`", "Lemmas", "Cases", "Bytes"]
    for line in LINES:
        given = solve_command.make_context("solve", shlex.split(line)).params
        puzzle = make_puzzle(given["coins"], {key: given[key] for key in _OPTIONS if given[key]})
        budget = given["weighings"] and int(given["weighings"])
        settings = Settings(budget, minimize=given["minimize"], time_limit=600, patient=True)
        started = time.perf_counter()
        result = find(Knowledge.of(puzzle), settings)
        searched = time.perf_counter()
        proof = certify(puzzle, BoundClaim.of(result), lambda: None, verifying=False).proof
        times = [searched - started - result.compiling, time.perf_counter() - searched]
        text = proof_text(puzzle, proof)
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "proof.json")).write_text(text)
            run = oddcoin(f"verify {shlex.quote(str(path))}")
        sizes = (len(json.loads(text).get("lemmas", [])), text.count('"parts"'), len(text))
        timed = [*(f"{seconds:.2f} s" for seconds in times), cost(run)[0]]
        yield [f"`{line}`", *timed, *(f"{size:,}" for size in sizes)]
