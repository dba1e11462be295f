"""How closely the time limit is kept, and what the largest input costs."""

from __future__ import annotations

import os
import random
import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from benchmarks.measure import oddcoin
from benchmarks.speed import TWO_LIGHT, Row, cost

_HALVES = "light = 2\n[groups]\na = 220\nb = 220"
FILES = {
    "two light among 440 named coins": _HALVES,
    "the same, naming a genuine coin": f'goal = "one-genuine"\n{_HALVES}',
    "1,000 coins, naming one weight": f'goal = "one-weight"\nweights = {[1] * 999 + [2]}',
    "2 to 63 neighbours in a ring of 990": 'coins = 990\nlight = "2-63"\nneighbours = "ring"',
}


def time_limits() -> Iterator[Row]:
    """With `--time-limit 2`"""
    yield ["Puzzle", "Time", "Memory"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.toml")
        for name, text in FILES.items():
            path.write_text(text)
            yield [name, *_limited(f"solve {shlex.quote(str(path))} --summary")]
        for line in ("table --fakes 0-64 --up-to 500", "table --lies 10 --up-to 500"):
            yield [f"`{line}`", *_limited(line)]
        line = f"solve 308 {TWO_LIGHT} --summary"
        with mock.patch.dict(os.environ, NUMBA_CACHE_DIR=folder):
            yield [f"`{line}`, solved after compiling", *_limited(line, codes=(0,))]


def large_input() -> Iterator[Row]:
    """`check` and `deduce` on large input"""
    yield ["Input", "Ends", "Time", "Memory"]
    draw = random.Random(1)
    pans = (draw.sample(range(1, 461), 306) for _ in range(12))
    jobs = {
        "a wrong plan of 12 lines, for three light fakes among 460": (
            "\n".join(f"{pan[::2]} v {pan[1::2]}" for pan in pans),
            "check {} --coins 460 --fakes 3 --weight light",
        ),
        "a log with 40 fakes": ("1-30 > 31-60", "deduce {} --coins 100 --fakes 40"),
        "a log whose 1,000 lines all clash": (
            "".join(f"{coin} = {coin + 1}\n" for coin in range(1, 2000, 2)),
            "deduce {} --coins 2000",
        ),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        file = shlex.quote(str(path))
        for name, (text, line) in jobs.items():
            path.write_text(text)
            run = oddcoin(line.format(file), once=True, codes=(1, 2))
            yield [name, "with a verdict" if run.code == 1 else "refused", *cost(run)]
        for form in ("json", "text"):
            run = oddcoin(f"solve 1000000 --format {form} -o {file}", once=True)
            yield [f"writing a million coins as {form}", "written", *cost(run)]
        yield ["checking that text", "with a verdict", *cost(oddcoin(f"check {file}", once=True))]


def _limited(line: str, codes: tuple[int, ...] = (0, 3)) -> Row:
    return cost(oddcoin(f"{line} --time-limit 2", once=True, codes=codes))
