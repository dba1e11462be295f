"""Mid-sized and large puzzles from ten families, and how the cost grows with the coins."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

from benchmarks.measure import oddcoin
from benchmarks.speed import TWO_LIGHT, Row, cost

_LISTED = Path(__file__).with_name("reach-puzzles.txt")
_EACH_FAMILY = 5
_SIZES_DRAWN = 200
_WAY = ("light", "heavy")


def _coins(chance: Random, least: float, most: float) -> int:
    """A number of coins, drawn log-uniformly."""
    return round(least * (most / least) ** chance.random())


def _options(chance: Random, least: float, most: float, **choices: Sequence[object]) -> str:
    drawn = (f"--{name.replace('_', '-')} {chance.choice(own)}" for name, own in choices.items())
    return f"{_coins(chance, least, most)} {' '.join(drawn)}"


def _asks_little(chance: Random) -> str:
    if chance.random() < 0.3:
        return _options(chance, 15, 250, fakes=("0-2", "0-3", "0-4"), weight=_WAY, goal=["count"])
    return _options(
        chance, 15, 250, fakes=(1, 2, 3), weight=["same"], goal=["direction"], lies=(0, 0, 1)
    )


FAMILIES: list[Callable[[Random], str]] = [
    lambda c: _options(c, 100, 2e7, fakes=[2], weight=_WAY),
    lambda c: _options(c, 20, 5e5, fakes=(3, 3, 4, "1-3"), weight=_WAY),
    lambda c: _options(c, 100, 1e6, fakes=[2], weight=("same", "either", "opposite")),
    lambda c: _options(c, 20, 64, fakes=(5, 6, 7, 8), weight=_WAY),
    lambda c: _options(c, 30, 1e5, lies=(1, 2, 3), weight=("heavy", "either")),
    lambda c: _options(c, 20, 500, lies=(1, 2), weight=("heavy", "either")) + " --fixed",
    lambda c: _options(c, 30, 100, weight=_WAY, pan_limit=(2, 5, 8)) + c.choice(("", " --fixed")),
    lambda c: _options(c, 15, 200, fakes=(2, 3, 4), weight=_WAY, goal=("one-genuine", "one-fake")),
    _asks_little,
    lambda c: _options(c, 20, 300, fakes=[2], weight=_WAY) + " --fixed",
]


def _bounds(arguments: str) -> tuple[int, int] | None:
    """The weighings found and the lower bound; None if there is no strategy."""
    run = oddcoin(f"solve {arguments} --summary --format json --time-limit 10", True, (0, 2, 3))
    result = json.loads(run.head) if run.code == 0 else None
    return result and (result["weighings"], result["lower_bound"])


def _tally(name: str, puzzles: Sequence[str]) -> Row:
    every = {line: _bounds(line) for line in puzzles}
    gaps = {line: own[0] - own[1] for line, own in every.items() if own}
    widest = max(gaps, key=gaps.__getitem__)
    counts = len(puzzles), len(puzzles) - len(gaps), [*gaps.values()].count(0), sum(gaps.values())
    return [name, *map(str, counts), f"{gaps[widest]}, for `{widest}`"]


def families() -> Iterator[Row]:
    """Ten families, with `--time-limit 10`"""
    yield ["Set", "Puzzles", "No strategy", "Optimal", "Sum of the gaps", "Widest gap"]
    yield _tally("listed", _LISTED.read_text().splitlines())
    chance = Random(seed := Random().randrange(10**6))
    drawn = {draw(chance): None for draw in FAMILIES for _ in range(_EACH_FAMILY)}
    yield _tally(f"drawn with seed {seed}", list(drawn))


def any_size() -> Iterator[Row]:
    """With `--summary`: the weighings, the lower bound, and the cost"""
    yield ["Options", "10^6 coins", "10^12", "10^18"]
    several = (f"--fakes {n} --weight light" for n in (2, 3, 4))
    for options in (*several, "--fakes 2 --weight same", "--fakes 2", "--fakes 3", "--fakes 4"):
        row = [f"`{options}`"]
        for coins in (10**6, 10**12, 10**18):
            run = oddcoin(f"solve {coins} {options} --summary --format json --time-limit 10", True)
            result = json.loads(run.head)
            row.append(f"{result['weighings']}, {result['lower_bound']}; {', '.join(cost(run))}")
        yield row


def at_the_bound() -> Iterator[Row]:
    """Two light fakes, at sizes drawn log-uniformly up to 10^18"""
    chance = Random(0)
    sizes = [_coins(chance, 3, 10**18) for _ in range(_SIZES_DRAWN)]
    gaps = [own[0] - own[1] for n in sizes if (own := _bounds(f"{n} {TWO_LIGHT}"))]
    yield ["Sizes", "At the bound", "One over", "Worse, or none"]
    yield [
        str(n)
        for n in (
            len(sizes),
            gaps.count(0),
            gaps.count(1),
            len(sizes) - gaps.count(0) - gaps.count(1),
        )
    ]
