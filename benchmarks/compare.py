"""This version beside another, in turns, so that a busy machine slows both alike."""

from __future__ import annotations

import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import ODDCOIN, oddcoin, run_once
from benchmarks.speed import JOBS, TWO_LIGHT, Row

_SECONDS = 8
_LINES = [
    "solve 12",
    f"solve {10**18} --summary",
    *JOBS.values(),
    *(f"solve {coins} {TWO_LIGHT} --summary" for coins in (595, 1786, 3093)),
    f"solve 33 7 {TWO_LIGHT} --fixed --summary",
    "solve 8 --fakes 0-2 --weight light --goal count",
    "solve sort-five",
    "solve 200000",
    "check {twelve}",
    "check {large}",
]


def compare(other: str) -> Iterator[Row]:
    """Beside another version: the fastest of the runs that fit in eight seconds, or of three"""
    yield ["Command", "The other", "This", "Change", "Same start of output"]
    with tempfile.TemporaryDirectory() as folder:
        files = {"twelve": Path(folder, "twelve.txt"), "large": Path(folder, "large.json")}
        for name, puzzle in (("twelve", "12"), ("large", f"198 {TWO_LIGHT}")):
            oddcoin(f"solve {puzzle} -o {shlex.quote(str(files[name]))}", once=True)
        for line in _LINES:
            words, pairs = [word.format(**files) for word in shlex.split(line)], []
            while len(pairs) < 3 or sum(a.seconds + b.seconds for a, b in pairs) < _SECONDS:
                pairs.append([run_once([*p, *words], 600) for p in (shlex.split(other), [ODDCOIN])])
            theirs, ours = map(min, zip(*pairs, strict=True))
            times = [f"{run.seconds:.3f} s" for run in (theirs, ours)]
            same = "yes" if theirs.head == ours.head else "no"
            yield [f"`{line}`", *times, f"{ours.seconds / theirs.seconds - 1:+.0%}", same]
