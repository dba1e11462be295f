"""What every puzzle states: its scenarios, its right answers and its legal weighings."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

from oddcoin._model.errors import InputError
from oddcoin._model.goals.goal import Answer, is_right, right_answers
from oddcoin._model.limits import MAX_COINS, MAX_LIES
from oddcoin._model.scenario import Scenario
from oddcoin._model.values import flag, shown, whole_number
from oddcoin._model.weighing import Weighing

Namer = Callable[[int], str]


class Rules(ABC):
    """The base of `Puzzle` and `CustomPuzzle`. Instances cannot be changed."""

    coins: int
    goal: str
    spare: int
    lies: int
    pan_limit: int | None
    fixed: bool

    def _state(self, **fields: object) -> None:
        vars(self).update(fields)

    def _state_scale(self, spare: object, lies: object, pan_limit: object, fixed: object) -> None:
        self._state(
            spare=whole_number(spare, "The number of spare coins", 0, MAX_COINS),
            lies=whole_number(lies, "The number of lies", 0, MAX_LIES),
            pan_limit=None if pan_limit is None else whole_number(pan_limit, "The pan limit", 1),
            fixed=flag(fixed, "The option 'fixed'"),
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A puzzle cannot be changed; use replace({name}=...).")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.coins, self.goal, self.spare, self.lies, self.pan_limit, self.fixed))

    @abstractmethod
    def scenarios(self) -> Iterator[Scenario]:
        """Every way that the truth could be, in a fixed order."""

    @property
    @abstractmethod
    def scenario_count(self) -> int:
        """How many scenarios there are, found without listing them."""

    @abstractmethod
    def replace(self, **changes: Any) -> Rules:
        """The same puzzle with some options changed."""

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The puzzle as it stands in JSON."""

    @property
    def all_coins(self) -> int:
        """How many coins there are, spare ones included."""
        return self.coins + self.spare

    def name(self, coin: int) -> str:
        """What the puzzle calls a coin."""
        return str(coin)

    def answers(self, scenario: Scenario) -> Iterator[Answer]:
        """The answers that are right in `scenario`."""
        return right_answers(self.goal, scenario, self.coins)

    def accepts(self, answer: Answer, scenario: Scenario) -> bool:
        """Whether `answer` meets the goal and is true in `scenario`."""
        return answer.goal == self.goal and is_right(answer, scenario, self.coins)

    def common_answer(
        self, scenarios: Sequence[Scenario]
    ) -> tuple[Answer | None, tuple[Scenario, ...]]:
        """An answer that is right in all of `scenarios`; or None, and a few that rule out all."""
        clash = [scenarios[0]]
        for answer in self.answers(scenarios[0]):
            wrong_in = next(
                (s for s in chain(clash, scenarios) if not self.accepts(answer, s)), None
            )
            if wrong_in is None:
                return answer, (scenarios[0],)
            if wrong_in not in clash:
                clash.append(wrong_in)
        return None, tuple(clash)

    def objection(self, weighing: Weighing, name: Namer | None = None) -> str | None:
        """Why a weighing is not legal, as a clause; None if it is legal."""
        left, right = weighing
        if not left or not right:
            return "a pan is empty"
        for coin in (min(left.first, right.first), max(left.last, right.last)):
            if not 1 <= coin <= self.all_coins:
                return f"there is no coin {coin}"
        if both := left & right:
            return f"coin {(name or self.name)(both.first)} is on both pans"
        most = max(len(left), len(right))
        if self.pan_limit is not None and most > self.pan_limit:
            return f"a pan holds {most:,} coins, but the limit is {self.pan_limit:,}"
        return self._mismatch(weighing)

    def _mismatch(self, weighing: Weighing) -> str | None:
        left, right = map(len, weighing)
        return None if left == right else f"the pans are uneven, {left:,} against {right:,}"


def as_puzzle(puzzle: object) -> Rules:
    """`puzzle`, which must be one."""
    if not isinstance(puzzle, Rules):
        raise InputError(f"Expected a puzzle, such as Puzzle(12), not {shown(puzzle)}.")
    return puzzle
