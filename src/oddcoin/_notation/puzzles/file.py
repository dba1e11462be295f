"""Reads a puzzle file. It is data, and never runs code."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from oddcoin._model.errors import InputError
from oddcoin._model.goals.goal import CUSTOM_GOALS, GOALS
from oddcoin._model.puzzles.custom import CustomPuzzle
from oddcoin._model.puzzles.puzzle import WEIGHTS, Puzzle
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.puzzles.vetting import MAX_STORY, MAX_TITLE, check_size, plain_text
from oddcoin._model.scenario import Scenario
from oddcoin._model.values import whole_number
from oddcoin._notation.puzzles.amounts import choices, uneven
from oddcoin._notation.puzzles.fakes import read_fakes
from oddcoin._notation.puzzles.groups import (
    Group,
    all_names,
    read_count,
    read_groups,
    read_kinds,
    read_nominal,
)
from oddcoin._notation.puzzles.listed import listed_scenarios, scenario_tables
from oddcoin._notation.puzzles.scenarios import counted_scenarios
from oddcoin._notation.puzzles.toml import (
    FAKE_KEYS,
    FILE_KEYS,
    Toml,
    UnknownKeyError,
    key_line,
    known_keys,
    parse,
    plain_key,
    refuse_with,
    within,
    word,
)
from oddcoin._notation.puzzles.weights import only_ranks, weight_scenarios
from oddcoin._notation.text.decode import decode

_VERSION = 1
MAX_FILE_BYTES = 2 * 2**20

_SCALE_KEYS = ("lies", "pan_limit", "fixed")
_CUSTOM_KEYS = ("groups", "nominal", "neighbours", "weights", "scenarios")


class PuzzleFile(NamedTuple):
    """A puzzle, and the words that go with it."""

    title: str
    story: str
    puzzle: Rules


def read_puzzle(source: str | bytes) -> Rules:
    """The puzzle that the text of a puzzle file states."""
    return read_puzzle_file(source).puzzle


def read_puzzle_file(source: str | bytes) -> PuzzleFile:
    """All that the text of a puzzle file holds."""
    if not isinstance(source, str | bytes):
        raise InputError("A puzzle file's content must be text or bytes.")
    content = decode(source, MAX_FILE_BYTES).warned()
    try:
        return _read(parse(content))
    except UnknownKeyError as error:
        line = key_line(content, error.key)
        raise InputError(f"Line {line}: {error}" if line else str(error)) from None


def _read(table: Toml) -> PuzzleFile:
    # The version comes first, since a later one may have keys that this one does not know.
    given = next((value for key, value in table.items() if plain_key(key) == "version"), _VERSION)
    if (version := whole_number(given, "'version'", 1, 10**9)) > _VERSION:
        raise InputError(
            f"The puzzle file has version {version}, but this oddcoin reads only up to version "
            f"{_VERSION}; a newer oddcoin is needed."
        )
    file = known_keys(table, FILE_KEYS)
    title = " ".join(plain_text(file.get("title", ""), "'title'", MAX_TITLE).split())
    story = " ".join(plain_text(file.get("story", ""), "'story'", MAX_STORY).split())
    return PuzzleFile(title, story, _plain(file) or _custom(file, title, story))


def _may_differ(file: Toml) -> bool:
    return word(file, "amounts", ("equal", "may-differ")) == "may-differ"


def _plain(file: Toml) -> Puzzle | None:
    """The puzzle, if options can state it: then its scenarios need never be listed."""
    goal = word(file, "goal", CUSTOM_GOALS) or "full"
    coins, spare = file.get("coins", []), file.get("spare", 0)
    if goal not in GOALS or isinstance(coins, list) or isinstance(spare, list):
        return None
    if any(key in file for key in _CUSTOM_KEYS) or file.get("unrelated", False) is not False:
        return None
    rule = read_fakes(file)
    total = rule.total or range(1, 2)
    if not total[-1] or (_may_differ(file) and total[-1] > 1):
        return None
    fakes = (total[0], total[-1])
    mixes = set(rule._replace(total=total).mixes(total[-1]))
    for weight in filter(None, (word(file, "weight", WEIGHTS), *WEIGHTS)):
        fits = weight != "opposite" or fakes == (2, 2)
        if fits and set(Puzzle(total[-1], fakes, weight).mixes()) == mixes:
            scale = {key: file[key] for key in _SCALE_KEYS if key in file}
            return Puzzle(read_count(coins, "coins", 1), fakes, weight, goal, spare, **scale)
    return None


def _custom(file: Toml, title: str, story: str) -> CustomPuzzle:
    groups = read_groups(file)
    suspects, spares = all_names(groups)
    options: dict[str, Any] = {key: file[key] for key in _SCALE_KEYS if key in file}
    options |= {"nominal": read_nominal(file, groups), "kinds": read_kinds(file, groups)}
    tables = scenario_tables(file["scenarios"]) if "scenarios" in file else []
    absolute = any("weights" in table for table in (*tables, *(group.table for group in groups)))
    scenarios: Iterable[Scenario]
    if absolute:
        _refuse_anywhere(file, groups, (*FAKE_KEYS, "amounts", "spare"), "'weights'")
    if tables:
        _refuse_anywhere(file, groups, (*FAKE_KEYS, "weights"), "'scenarios', which lists them all")
        scenarios = listed_scenarios(tables, suspects)
    elif absolute:
        scenarios = weight_scenarios(groups)
    else:
        scenarios = counted_scenarios(file, groups, choices if _may_differ(file) else lambda _: 1)
    if any("offsets" in table for table in tables):
        refuse_with(file, ["amounts"], "'offsets', which state the amounts")
    elif not absolute:
        scenarios = _with_amounts(file, list(scenarios), options["kinds"])
    return CustomPuzzle(
        suspects,
        scenarios,
        goal=word(file, "goal", CUSTOM_GOALS) or ("order" if absolute else "full"),
        spare=spares,
        absolute=absolute,
        ranks=only_ranks(groups[0]),
        title=title,
        story=story,
        **options,
    )


def _refuse_anywhere(file: Toml, groups: Sequence[Group], keys: Sequence[str], other: str) -> None:
    refuse_with(file, keys, other)
    for group in groups:
        with within(group.place):
            refuse_with(group.table, keys, other)


def _with_amounts(file: Toml, ways: list[Scenario], kinds: list[str] | None) -> Iterable[Scenario]:
    """The scenarios that `ways` become once it is said how far each fake is off."""
    if _may_differ(file):
        check_size(sum(choices(len(way)) for way in ways))
        return (scenario for way in ways for scenario in uneven(way))
    if kinds and "amounts" not in file:
        for way in ways:
            if len({kinds[coin - 1] for coin in way.fakes}) > 1:
                raise InputError(
                    "Coins of unrelated kinds can be fake together here, so say how far they are "
                    'off: amounts = "may differ" or amounts = "equal".'
                )
    return ways
