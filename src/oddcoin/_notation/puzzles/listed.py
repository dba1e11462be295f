"""The scenarios that a puzzle file lists one by one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from oddcoin._model.errors import InputError
from oddcoin._model.puzzles.vetting import MAX_OFFSET, check_size
from oddcoin._model.scenario import Scenario
from oddcoin._model.values import shown, whole_number
from oddcoin._notation.puzzles.groups import as_name, named
from oddcoin._notation.puzzles.toml import Toml, known_keys, refuse_with, within
from oddcoin._notation.puzzles.weights import whole_weights

_KEYS = ("heavy", "light", "offsets", "weights")


def scenario_tables(given: Any) -> list[Toml]:
    """The entries of the key 'scenarios'."""
    if not isinstance(given, list):
        raise InputError('\'scenarios\' must be a list such as [{ heavy = "A" }, { light = "B" }].')
    if not given:
        raise InputError("The puzzle has no scenarios: the list 'scenarios' is empty.")
    check_size(len(given))
    tables = []
    for number, entry in enumerate(given, 1):
        with within(f"Scenario {number}"):
            if not isinstance(entry, dict):
                raise InputError(f'It must look like {{ heavy = ["A"] }}, not {shown(entry)}.')
            tables.append(known_keys(entry, _KEYS))
            if ("weights" in tables[0]) != ("weights" in tables[-1]):
                raise InputError("Either every scenario gives 'weights', or none does.")
    return tables


def listed_scenarios(tables: Sequence[Toml], suspects: Sequence[str]) -> list[Scenario]:
    """The scenarios that these entries state. A repeated one is most likely a slip."""
    coins = {name: coin for coin, name in enumerate(suspects, 1)}
    numbers: dict[Scenario, int] = {}
    for number, table in enumerate(tables, 1):
        with within(f"Scenario {number}"):
            first = numbers.setdefault(_scenario(table, coins), number)
            if first != number:
                raise InputError(f"It is the same as scenario {first}.")
    return list(numbers)


def _scenario(table: Toml, coins: Mapping[str, int]) -> Scenario:
    if "weights" in table:
        refuse_with(table, ("heavy", "light", "offsets"), "'weights'")
        return Scenario(enumerate(whole_weights(table["weights"], len(coins)), 1))
    offsets: dict[int, int] = {}
    for given, offset in _offsets(table):
        name = as_name(given)
        coin = coins.get(name) or coins[named(name, list(coins), "suspect")]
        if coin in offsets:
            raise InputError(f"It names {shown(name)} twice.")
        offsets[coin] = offset
    return Scenario(sorted(pair for pair in offsets.items() if pair[1]))


def _offsets(table: Toml) -> Iterator[tuple[object, int]]:
    if "offsets" in table:
        refuse_with(table, ("heavy", "light"), "'offsets'")
        if not isinstance(table["offsets"], dict):
            raise InputError("'offsets' must look like { A = 2, B = -1 }.")
        for name, offset in table["offsets"].items():
            yield name, whole_number(offset, "An offset", -MAX_OFFSET, MAX_OFFSET)
    for key, offset in (("heavy", 1), ("light", -1)):
        names = table.get(key, [])
        yield from ((name, offset) for name in (names if isinstance(names, list) else [names]))
