"""Goals, and the answers that meet them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from oddcoin._model.scenario import Scenario

GOALS = ("full", "which", "direction", "count", "one-genuine", "one-fake")
CUSTOM_GOALS = (*GOALS, "order", "one-weight")

# The fields of an answer, by goal. "custom" is the goal that a Python function states.
FIELDS = {
    "full": ("heavy", "light"),
    "which": ("fake",),
    "direction": ("direction",),
    "count": ("count",),
    "one-genuine": ("genuine",),
    "one-fake": ("fake",),
    "order": ("order",),
    "one-weight": ("coin", "weight"),
    "custom": ("value",),
}


class Answer(NamedTuple):
    """What a strategy concludes. Only the fields that its goal asks for are set."""

    goal: str
    heavy: tuple[int, ...] = ()
    light: tuple[int, ...] = ()
    fake: tuple[int, ...] = ()
    genuine: tuple[int, ...] = ()
    count: int | None = None  # type: ignore[assignment]  # hides tuple.count
    direction: str | None = None
    order: tuple[tuple[int, ...], ...] = ()  # lightest first; equal coins share a group
    coin: int | None = None
    weight: int | None = None
    value: Hashable = None

    @property
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """The coins that it calls heavy, light, fake and genuine. It treats those of one alike."""
        return tuple(filter(None, (self.heavy, self.light, self.fake, self.genuine)))

    def renamed(self, rename: Callable[[int], int]) -> Answer:
        """The same answer about other coins, for the goals that options can state."""
        lists = (self.heavy, self.light, self.fake, self.genuine)
        heavy, light, fake, genuine = (tuple(sorted(map(rename, coins))) for coins in lists)
        return Answer(self.goal, heavy, light, fake, genuine, self.count, self.direction)

    def to_dict(self) -> dict[str, Any]:
        """The answer as it stands in JSON."""
        return {field: _plain(getattr(self, field)) for field in FIELDS[self.goal]}

    def __repr__(self) -> str:
        fields = ", ".join(f"{field}={getattr(self, field)!r}" for field in FIELDS[self.goal])
        return f"Answer({self.goal!r}, {fields})"


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value if value is None or isinstance(value, int | float | str) else str(value)


def right_answers(goal: str, scenario: Scenario, coins: int) -> Iterator[Answer]:
    """The answers that are right in `scenario`. There may be several, or none."""
    if goal == "full":
        yield Answer(goal, scenario.heavy, scenario.light)
    elif goal == "which" or (goal == "one-fake" and not scenario):
        yield Answer(goal, fake=scenario.fakes)
    elif goal == "count":
        yield Answer(goal, count=len(scenario))
    elif goal == "direction":
        if not (scenario.heavy and scenario.light):
            way = "heavy" if scenario.heavy else "light" if scenario.light else "none"
            yield Answer(goal, direction=way)
    elif goal == "one-fake":
        yield from (Answer(goal, fake=(coin,)) for coin in scenario.fakes)
    elif goal == "one-genuine":
        fakes = scenario.fakes
        yield from (Answer(goal, genuine=(c,)) for c in range(1, coins + 1) if c not in fakes)
    elif goal == "order":
        ranked = groupby(sorted(range(1, coins + 1), key=scenario.offset), scenario.offset)
        yield Answer(goal, order=tuple(tuple(group) for _, group in ranked))
    else:
        yield from (Answer(goal, coin=c, weight=scenario.offset(c)) for c in range(1, coins + 1))


def is_right(answer: Answer, scenario: Scenario, coins: int) -> bool:
    """Whether `answer` is true in `scenario`. Naming more coins than one is fine, if true."""
    if answer.goal == "one-genuine":
        named = answer.genuine
        return bool(named) and all(1 <= c <= coins and not scenario.offset(c) for c in named)
    if answer.goal == "one-fake" and answer.fake:
        return all(scenario.offset(coin) for coin in answer.fake)
    return answer in right_answers(answer.goal, scenario, coins)
