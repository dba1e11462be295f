"""Time and memory: of the main jobs, beside peers, as sizes grow, and on two cores."""

from __future__ import annotations

import random
import shlex
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from benchmarks.measure import Run, measure, oddcoin, run_once

Row = list[str]
TWO_LIGHT = "--fakes 2 --weight light"

# A peer's command is given under the name of the job that it matches.
JOBS = {
    "search": "solve 39 4 --method search",
    "deep-search": "solve 1092 7 --method search",
    "strategy": "solve 29523 --format json",
    "plan": "solve 797160 --fixed --format json",
    "average": "solve 20 --minimize average",
    "two-fakes": f"solve 22 {TWO_LIGHT}",
    "up-to-two": "solve 11 --fakes 0-2",
    "lies": "solve 72 --lies 1",
    "direction": "solve 101 --goal direction",
    "one-genuine": "solve 100 --fakes 4 --weight light --goal one-genuine",
    "same": "solve 239 --fakes 2 --weight same --goal direction",
}
PEER_SECONDS = 120


def cost(run: Run) -> Row:
    """The cells for time and memory."""
    return [f"{run.seconds:.{2 if run.seconds < 10 else 1}f} s", f"{run.megabytes:,.0f} MB"]


def start_up() -> Iterator[Row]:
    """Start-up"""
    bare = measure([sys.executable, "-c", "pass"]).seconds
    yield ["Command", "Time", f"Times a bare interpreter ({1000 * bare:.1f} ms)"]
    for line in ("solve 12", f"solve {10**18} --summary"):
        seconds = oddcoin(line).seconds
        yield [f"`{line}`", f"{1000 * seconds:.0f} ms", f"{seconds / bare:.1f}"]


def jobs(peers: Mapping[str, str]) -> Iterator[Row]:
    """Solving"""
    yield ["Job", "Command", "Time", "Memory", "Peer", "Times as fast"]
    for name, line in JOBS.items():
        ours, beside = oddcoin(line), ["", ""]
        if name in peers:
            theirs = measure(shlex.split(peers[name]), PEER_SECONDS)
            ratio = theirs.seconds / ours.seconds
            if theirs.seconds >= PEER_SECONDS:
                beside = [f"unfinished at {PEER_SECONDS} s", f"over {ratio:,.0f}"]
            elif theirs.code:
                beside = [f"failed with code {theirs.code}", ""]
            else:
                beside = [cost(theirs)[0], f"{ratio:,.{0 if ratio > 20 else 1}f}"]
        yield [name, f"`{line}`", *cost(ours), *beside]


def growth() -> Iterator[Row]:
    """Ten times the coins"""
    yield ["Command", "N", "Time", "Memory", "Time at 10 N", "Memory at 10 N"]
    for options, coins in (("--format json", 200_000), ("--fixed --format json", 200_000)):
        small, large = (oddcoin(f"solve {n} {options}") for n in (coins, 10 * coins))
        factors = (large.seconds / small.seconds, large.megabytes / small.megabytes)
        yield [f"`solve N {options}`", f"{coins:,}", *cost(small), *(f"{n:.1f}x" for n in factors)]


def cores() -> Iterator[Row]:
    """Two light fakes, on one core and on two"""
    yield ["Coins", "`--jobs 1`", "Memory", "`--jobs 2`", "Memory", "Times as fast", "Once loaded"]
    for coins in (595, 1031, 1786, 3093, 5357):
        one, two = (oddcoin(f"solve {coins} {TWO_LIGHT} --summary --jobs {n}") for n in (1, 2))
        if one.head != two.head or "that is optimal" not in one.head:
            raise RuntimeError(f"Unlike or not optimal:\n{one.head}\n{two.head}")
        loaded = run_once([sys.executable, "-m", "benchmarks.loaded", str(coins)], 600).head
        ratios = (one.seconds / two.seconds, float(loaded))
        yield [f"{coins:,}", *cost(one), *cost(two), *(f"{ratio:.2f}" for ratio in ratios)]


def groups() -> Iterator[Row]:
    """Puzzle files with groups, beside options with about as many scenarios"""
    yield [
        "Two piles, each with a heavy coin",
        "Time",
        "Memory",
        "Two light fakes",
        "Time",
        "Memory",
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "piles.toml")
        for pile, coins in ((243, 344), (700, 990)):
            path.write_text(
                "[groups]\n" + "".join(f"{g} = {{ coins = {pile}, heavy = 1 }}\n" for g in "AB")
            )
            runs = [
                oddcoin(f"solve {p} --summary")
                for p in (shlex.quote(str(path)), f"{coins} {TWO_LIGHT}")
            ]
            if any("that is optimal" not in run.head for run in runs):
                raise RuntimeError(f"Not optimal: {runs}")
            yield [f"{pile} in each", *cost(runs[0]), f"{coins} coins", *cost(runs[1])]


def checking() -> Iterator[Row]:
    """`check` on the JSON for two light fakes"""
    yield ["Coins", "File", "Time", "Memory"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "strategy.json")
        for coins in (198, 595, 1031):
            oddcoin(f"solve {coins} {TWO_LIGHT} -o {shlex.quote(str(path))}", once=True)
            run = oddcoin(f"check {shlex.quote(str(path))}")
            yield [f"{coins:,}", f"{path.stat().st_size / 1e6:.1f} MB", *cost(run)]


def playing() -> Iterator[Row]:
    """Playing"""
    from benchmarks.web_load import class_start, move_latency

    yield ["What", "Time"]
    yield ["The slowest hint or reply, in random games of 3 to 120 coins", _slowest_move()]
    load = move_latency()
    moves = f"95% of {load.moves} moves by 30 players on the page, beside a long search"
    yield [moves, f"{load.p95_ms:.0f} ms"]
    yield ["30 players who start `two-heavy-one-light` at once", f"{class_start():.1f} s"]


def _slowest_move() -> str:
    from oddcoin import Game, Puzzle

    chance, slowest = random.Random(0), 0.0
    for coins in range(3, 121):
        game = Game(Puzzle(coins))
        while game.left:
            picked = chance.sample(range(1, coins + 1), 2 * chance.randint(1, coins // 2))
            start = time.perf_counter()
            game.hint()
            middle = time.perf_counter()
            game = game.weigh(picked[::2], picked[1::2])
            slowest = max(slowest, middle - start, time.perf_counter() - middle)
    return f"{1000 * slowest:.0f} ms"
