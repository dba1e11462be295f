"""The puzzles that options describe."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations, product
from math import comb
from typing import Any

from oddcoin._model.errors import InputError
from oddcoin._model.goals.goal import GOALS
from oddcoin._model.limits import MAX_COINS, MAX_FAKES
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._model.values import one_of, shown, whole_number

WEIGHTS = ("light", "heavy", "either", "same", "opposite")
DEFAULTS: dict[str, Any] = {
    "fakes": 1,
    "weight": "either",
    "goal": "full",
    "spare": 0,
    "lies": 0,
    "pan_limit": None,
    "fixed": False,
}


class Puzzle(Rules):
    """Coins that look alike, of which some are fake.

    Args:
        coins: how many suspects there are, numbered from 1.
        fakes: a count such as 2, or a range such as (0, 2).
        weight: light, heavy, either, same (all one unknown way) or opposite (one of each).
        goal: full, which, direction, count, one-genuine or one-fake.
        spare: coins known to be genuine, numbered after the suspects.
        lies: up to this many outcomes may be wrong.
        pan_limit: the most coins that one pan holds.
        fixed: whether all weighings are chosen before any outcome is seen.
    """

    fakes: tuple[int, int]
    weight: str

    def __init__(
        self,
        coins: int = 12,
        fakes: int | tuple[int, int] | str = 1,
        weight: str = "either",
        goal: str = "full",
        spare: int = 0,
        lies: int = 0,
        pan_limit: int | None = None,
        fixed: bool = False,
    ) -> None:
        self._state(
            coins=whole_number(coins, "The number of coins", 1, MAX_COINS),
            fakes=fake_range(fakes),
            weight=one_of(weight, "The weight", WEIGHTS),
            goal=one_of(goal, "The goal", GOALS),
        )
        self._state_scale(spare, lies, pan_limit, fixed)
        most = self.fakes[1]
        if most > self.coins:
            raise InputError(f"There cannot be more fakes ({most}) than coins ({self.coins}).")
        if self.weight == "opposite" and self.fakes != (2, 2):
            raise InputError("The weight 'opposite' means one of each way, so fakes must be 2.")
        if self.goal == "direction" and most > 1 and self.weight in ("either", "opposite"):
            raise InputError(
                f"The goal 'direction' has no meaning with the weight '{self.weight}' and "
                "several fakes, which can differ; use the weight 'same'."
            )

    def mixes(self) -> Iterator[tuple[int, int]]:
        """Each possible pair of how many fakes are heavy and how many are light."""
        for count in range(self.fakes[0], self.fakes[1] + 1):
            heavies = {
                "light": [0],
                "heavy": [count],
                "either": range(count, -1, -1),
                "same": [count, 0] if count else [0],
                "opposite": [1],
            }[self.weight]
            yield from ((heavy, count - heavy) for heavy in heavies)

    def scenarios(self) -> Iterator[Scenario]:
        for count in range(self.fakes[0], self.fakes[1] + 1):
            if self.weight == "either":
                ways = list(product((1, -1), repeat=count))
            elif self.weight == "opposite":
                ways = [(1, -1), (-1, 1)]
            else:
                ways = [(1,) * h + (-1,) * (count - h) for h, n in self.mixes() if h + n == count]
            for fakes in combinations(range(1, self.coins + 1), count):
                for offsets in ways:
                    yield Scenario(zip(fakes, offsets, strict=True))

    @property
    def scenario_count(self) -> int:
        return sum(comb(self.coins, h) * comb(self.coins - h, n) for h, n in self.mixes())

    def replace(self, **changes: Any) -> Puzzle:
        return Puzzle(**(vars(self) | changes))

    def to_dict(self) -> dict[str, Any]:
        least, most = self.fakes
        return vars(self) | {"fakes": least if least == most else [least, most]}

    def __repr__(self) -> str:
        options = self.to_dict()
        if isinstance(options["fakes"], list):
            options["fakes"] = self.fakes
        changed = [f"{key}={options[key]!r}" for key in DEFAULTS if options[key] != DEFAULTS[key]]
        return f"Puzzle({', '.join([str(self.coins), *changed])})"


def has_one_fake(puzzle: Rules) -> bool:
    """Whether options allow at most one fake. Then subtrees repeat, and size costs little."""
    return isinstance(puzzle, Puzzle) and puzzle.fakes[1] == 1


def fake_range(fakes: object) -> tuple[int, int]:
    """The least and the most fakes, from 2, (0, 2) or "0-2"."""
    if isinstance(fakes, str) and (ends := re.fullmatch(r"\s*(\d+)\s*[-\u2013]\s*(\d+)\s*", fakes)):
        fakes = ends.groups()
    pair = fakes if isinstance(fakes, tuple | list) else (fakes, fakes)
    if len(pair) != 2:
        raise InputError(f"Fakes must be a count or a range of two counts, not {shown(fakes)}.")
    least, most = (whole_number(end, "The number of fakes", 0, MAX_FAKES) for end in pair)
    if least > most:
        raise InputError(f"The range of fakes {least}-{most} runs backwards.")
    if most == 0:
        raise InputError("The number of fakes must be at least 1, or a range such as 0-1.")
    return least, most
