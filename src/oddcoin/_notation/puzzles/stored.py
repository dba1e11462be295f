"""Rebuilds a puzzle from the "puzzle" object of a JSON result. Nothing in it is trusted."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from oddcoin._model.errors import InputError
from oddcoin._model.limits import MAX_CUSTOM_COINS
from oddcoin._model.puzzles.custom import CustomPuzzle
from oddcoin._model.puzzles.puzzle import DEFAULTS, Puzzle
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.puzzles.vetting import check_size, for_each_coin
from oddcoin._model.scenario import Scenario
from oddcoin._model.values import flag, shown, whole_number
from oddcoin._model.weighing import Pan

_OPTIONS = ("goal", "lies", "pan_limit", "fixed", "nominal", "kinds", "absolute", "ranks")
_WORDS = ("title", "story")
_OTHERS = ("coins", "spare", "names", "scenarios", "answers", "legal_rule")
_DEEPEST_ANSWER = 20


@dataclass(frozen=True)
class _StoredGoal:
    """Stands in for a goal function, with the answers that it gave."""

    table: Mapping[Scenario, list[Hashable]]

    def __call__(self, scenario: Scenario) -> list[Hashable]:
        return self.table.get(scenario, [])


def _lost_rule(left: Pan, right: Pan) -> bool:
    """Allows everything. It keeps the loss of a rule on record when the puzzle is stored again."""
    return True


def puzzle_from_dict(fields: object) -> Rules:
    """The puzzle whose `to_dict()` this is. Show the reader `missing_rule(fields)` with it."""
    if not isinstance(fields, Mapping):
        raise InputError(f"The puzzle must be a JSON object, not {shown(fields)}.")
    custom = "scenarios" in fields
    known = (*_OPTIONS, *_WORDS, *_OTHERS) if custom else ("coins", *DEFAULTS)
    for key in fields:
        if key not in known:
            raise InputError(f"The puzzle has an unknown field, {shown(key)}.")
    if "coins" not in fields:
        raise InputError("The puzzle does not say how many coins there are.")
    return _custom(fields) if custom else Puzzle(**fields)


def missing_rule(fields: object) -> str | None:
    """A warning if the stored puzzle had a rule for legal weighings, which JSON cannot hold."""
    if isinstance(fields, Mapping) and fields.get("legal_rule"):
        return (
            "This puzzle had a Python rule for legal weighings, which a file cannot hold; "
            "weighings are judged without it, and so is the fewest that are needed."
        )
    return None


def _custom(fields: Mapping[str, Any]) -> CustomPuzzle:
    coins = whole_number(fields["coins"], "The number of coins", 1, MAX_CUSTOM_COINS)
    spare = whole_number(fields.get("spare", 0), "The number of spare coins", 0, MAX_CUSTOM_COINS)
    options = {key: fields[key] for key in (*_OPTIONS, *_WORDS) if key in fields}
    options |= {"coins": coins, "spare": spare}
    if fields.get("names") is not None:
        names = for_each_coin(fields["names"], "names", coins + spare)
        options |= {"coins": names[:coins], "spare": names[coins:]}
    if flag(fields.get("legal_rule", False), "The field 'legal_rule'"):
        options["legal"] = _lost_rule
    scenarios = _scenarios(fields["scenarios"])
    if fields.get("goal") == "custom":
        options["goal"] = _stored_goal(scenarios, fields.get("answers"))
    elif "answers" in fields:
        raise InputError("The puzzle lists 'answers', so its goal must be 'custom'.")
    return CustomPuzzle(scenarios=scenarios, **options)


def _is_list(value: object, of: type) -> bool:
    return isinstance(value, list) and all(type(item) is of for item in value)


def _scenarios(given: Any) -> list[Scenario]:
    if not _is_list(given, list):
        raise InputError("The puzzle's 'scenarios' must be a list of lists.")
    check_size(len(given), sum(map(len, given)))
    for pairs in given:
        if not all(_is_list(pair, int) and len(pair) == 2 and pair[1] for pair in pairs):
            raise InputError(f"A scenario must list [coin, offset] pairs, not {shown(pairs)}.")
    return [Scenario(sorted(map(tuple, pairs))) for pairs in given]


def _stored_goal(scenarios: list[Scenario], answers: Any) -> _StoredGoal:
    if not _is_list(answers, list) or len(answers) != len(scenarios):
        raise InputError("The goal 'custom' needs 'answers', with a list for each scenario.")
    values = [[stored_value(value) for value in row] for row in answers]
    table = dict(zip(scenarios, values, strict=True))
    if len(table) < len(scenarios):
        raise InputError("The puzzle gives answers for one scenario twice.")
    return _StoredGoal(table)


def stored_value(value: object, depth: int = 0) -> Hashable:
    """A goal function's answer as JSON holds it, with its lists made tuples again."""
    if value is None or isinstance(value, int | float | str):
        return value
    if not isinstance(value, list) or depth == _DEEPEST_ANSWER:
        raise InputError("An answer must be a number, text, or a shallow list of those.")
    return tuple(stored_value(item, depth + 1) for item in value)
