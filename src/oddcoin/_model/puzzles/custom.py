"""Puzzles that list their own scenarios, answers and legal weighings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from oddcoin._model.errors import InputError, TooLargeError
from oddcoin._model.goals.goal import CUSTOM_GOALS, Answer
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.puzzles.vetting import (
    MAX_ENTRIES,
    MAX_NAME,
    MAX_STORY,
    MAX_TITLE,
    answer_values,
    coin_names,
    distinct,
    for_each_coin,
    in_whole_units,
    plain_text,
    read_scenarios,
)
from oddcoin._model.scenario import Scenario
from oddcoin._model.values import flag, one_of, shown
from oddcoin._model.weighing import Pan, Weighing

GoalRule = Callable[[Scenario], Any]
LegalRule = Callable[[Pan, Pan], bool]
GivenScenario = Scenario | Mapping[Any, int] | Sequence[int]

_PLAIN = ("title", "story", "lies", "pan_limit", "fixed", "absolute", "ranks")


class CustomPuzzle(Rules):
    """A puzzle with any scenarios, any goal and any rule for legal weighings.

    Args:
        coins: how many suspects there are, or their names.
        scenarios: each a mapping from coins (numbers or names) to whole-number offsets,
            or a sequence with an offset for every suspect.
        goal: a goal's name, or a function from a scenario to its right answer, or to a set
            or list of the answers that are acceptable.
        legal: a further rule that the left and the right pan must pass.
        spare: how many genuine coins are at hand, or their names.
        nominal: what each coin should weigh; pans then match by weight, not by count.
        kinds: each coin's kind; pans then match kind by kind.
        absolute: scenarios give whole weights, not offsets, so pans need not match.
        ranks: the whole weights stand only for an order, so a pan holds one coin.
        title: a few words that name the puzzle.
        story: the puzzle, told in words.
    """

    names: tuple[str, ...]
    nominal: tuple[float, ...] | None
    kinds: tuple[str, ...] | None
    absolute: bool
    ranks: bool
    legal: LegalRule | None
    title: str
    story: str
    _listed: tuple[Scenario, ...]
    _goal_rule: GoalRule | None
    _answers: dict[Scenario, tuple[Answer, ...]]  # what the goal function gave
    _measures: dict[str, tuple[int, ...]]
    _scale: int  # the measures are the nominal weights times this

    def __init__(
        self,
        coins: int | Sequence[str],
        scenarios: Iterable[GivenScenario],
        *,
        goal: str | GoalRule = "full",
        legal: LegalRule | None = None,
        spare: int | Sequence[str] = 0,
        lies: int = 0,
        pan_limit: int | None = None,
        fixed: bool = False,
        nominal: Sequence[float] | None = None,
        kinds: Sequence[str] | None = None,
        absolute: bool = False,
        ranks: bool = False,
        title: str = "",
        story: str = "",
    ) -> None:
        suspects = coin_names(coins, "coins", 1, 1)
        spares = coin_names(spare, "spare coins", 0, len(suspects) + 1)
        if legal is not None and not callable(legal):
            raise InputError(f"'legal' must be a function of the two pans, not {shown(legal)}.")
        self._state_scale(len(spares), lies, pan_limit, fixed)
        self._state(
            coins=len(suspects),
            names=distinct(suspects + spares),
            goal="custom" if callable(goal) else one_of(goal, "The goal", CUSTOM_GOALS),
            _goal_rule=goal if callable(goal) else None,
            legal=legal,
            absolute=flag(absolute, "The option 'absolute'"),
            ranks=flag(ranks, "The option 'ranks'"),
            title=plain_text(title, "The title", MAX_TITLE),
            story=plain_text(story, "The story", MAX_STORY),
        )
        self._state_measures(nominal, kinds)
        self._check_weights()
        self._state(_listed=read_scenarios(scenarios, suspects))
        self._check_goal()
        self._state(_answers=self._tabulated())

    def _state_measures(self, nominal: Any, kinds: Any) -> None:
        sizes, scale = [1] * self.all_coins, 1
        if nominal is not None:
            listed = for_each_coin(nominal, "nominal", self.all_coins)
            sizes, scale = in_whole_units(listed, "nominal")
            nominal = tuple(size / scale if size % scale else size // scale for size in sizes)
        if kinds is not None:
            listed = for_each_coin(kinds, "kinds", self.all_coins)
            kinds = tuple(plain_text(kind, "A kind", MAX_NAME) for kind in listed)
        own_kinds = kinds or ("",) * self.all_coins
        pairs = list(zip(own_kinds, sizes, strict=True))
        measures = {
            kind: tuple([size * (own == kind) for own, size in pairs])
            for kind in dict.fromkeys(() if self.absolute else own_kinds)
        }
        self._state(nominal=nominal, kinds=kinds, _measures=measures, _scale=scale)

    def _check_weights(self) -> None:
        if self.absolute and (self.nominal or self.kinds or self.spare):
            other = "nominal weights" if self.nominal else "kinds" if self.kinds else "spare coins"
            raise InputError(f"Where scenarios give whole weights, {other} have no meaning.")
        if self.ranks and not self.absolute:
            raise InputError("'ranks' speaks of whole weights, so it needs 'absolute'.")
        if self.ranks and self.pan_limit != 1:
            raise InputError(
                "Where only the order of the weights is known, the pan limit must be 1: what two "
                "coins weigh together depends on the values, so state those or set pan_limit = 1."
            )

    def _check_goal(self) -> None:
        cause = None
        if self.absolute and self.goal not in ("order", "one-weight", "custom"):
            cause = "where scenarios give whole weights and no coin is fake; use 'order'"
        elif self.goal == "one-weight" and (self.ranks or not self.absolute):
            cause = "unless the weights are stated"
        elif self.goal == "order" and len(set(self.kinds or ())) > 1:
            cause = "where the weights of the kinds are unrelated"
        elif self.goal == "order" and len(set(self.nominal or ())) > 1:
            cause = "where nominal weights already tell the coins apart; use 'full'"
        elif self.goal == "direction" and any(s.heavy and s.light for s in self._listed):
            cause = "where one fake can be heavy and another light"
        if cause:
            raise InputError(f"The goal '{self.goal}' has no meaning {cause}.")

    def _tabulated(self) -> dict[Scenario, tuple[Answer, ...]]:
        """The goal function's answers, asked for once so that they cannot change."""
        table: dict[Scenario, tuple[Answer, ...]] = {}
        if self._goal_rule is None:
            return table
        shared: dict[Any, Answer] = {}
        entries = 0
        for scenario in self._listed:
            values = answer_values(self._goal_rule(scenario))
            if (entries := entries + len(values)) > MAX_ENTRIES:
                raise TooLargeError(f"The goal function gives more than {MAX_ENTRIES:,} answers.")
            shared |= {v: Answer("custom", value=v) for v in values if v not in shared}
            table[scenario] = tuple([shared[value] for value in values])
        return table

    def scenarios(self) -> Iterator[Scenario]:
        return iter(self._listed)

    @property
    def scenario_count(self) -> int:
        return len(self._listed)

    def name(self, coin: int) -> str:
        return self.names[coin - 1] if 1 <= coin <= len(self.names) else str(coin)

    def answers(self, scenario: Scenario) -> Iterator[Answer]:
        if self._goal_rule is None:
            return super().answers(scenario)
        return iter(self._answers.get(scenario, ()))

    def accepts(self, answer: Answer, scenario: Scenario) -> bool:
        if self._goal_rule is None:
            return super().accepts(answer, scenario)
        return answer in self._answers.get(scenario, ())

    def measures(self) -> dict[str, tuple[int, ...]]:
        """For each kind, what every coin adds to a total in which the two pans must match."""
        return dict(self._measures)

    def _mismatch(self, weighing: Weighing) -> str | None:
        for kind, measure in self._measures.items():
            left, right = (sum(measure[coin - 1] for coin in pan) for pan in weighing)
            if left != right:
                what = " in nominal weight" if self.nominal else ""
                among = f" of the kind '{kind}'" if kind else ""
                totals = " against ".join(f"{n / self._scale:,.12g}" for n in (left, right))
                return f"the pans are uneven{what}, {totals}{among}"
        if self.legal is not None and not self.legal(*weighing):
            return "the puzzle's rule forbids it"
        return None

    def replace(self, **changes: Any) -> CustomPuzzle:
        kept = (*_PLAIN, "legal", "nominal", "kinds")
        options: dict[str, Any] = {key: getattr(self, key) for key in kept}
        options |= {
            "coins": self.names[: self.coins],
            "spare": self.names[self.coins :],
            "scenarios": self._listed,
            "goal": self._goal_rule or self.goal,
        }
        return CustomPuzzle(**(options | changes))

    def to_dict(self) -> dict[str, Any]:
        plain = ("coins", "spare", "goal", *_PLAIN)
        fields = {key: getattr(self, key) for key in plain}
        for key in ("names", "nominal", "kinds"):
            fields[key] = None if (values := getattr(self, key)) is None else list(values)
        fields["scenarios"] = [[list(pair) for pair in scenario] for scenario in self._listed]
        if self._goal_rule is not None:
            fields["answers"] = [
                [answer.to_dict()["value"] for answer in self.answers(scenario)]
                for scenario in self._listed
            ]
        return fields | {"legal_rule": self.legal is not None}

    def __repr__(self) -> str:
        title = f"{self.title!r}, " if self.title else ""
        return f"<CustomPuzzle {title}{self.coins} coins, {self.scenario_count} scenarios>"
