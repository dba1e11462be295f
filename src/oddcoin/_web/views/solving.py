"""The Solve view's work: search, walk the tree a node at a time, and write downloads."""

import secrets
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from oddcoin._model.errors import InputError, TooLargeError
from oddcoin._model.goals.goal import Answer, answer_words
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.result import Result
from oddcoin._model.strategies.strategy import Node, Strategy
from oddcoin._model.values import seconds
from oddcoin._model.weighing import Outcome, Reading, Weighing
from oddcoin._model.words import Namer, counted
from oddcoin._notation.text.sentence import pan_words
from oddcoin._notation.write.extent import has_huge_tree
from oddcoin._notation.write.header import facts
from oddcoin._pictures.draw import draw
from oddcoin._session.following import can_follow, followed
from oddcoin._tasks.solve.formats import FORMATS, Format, render
from oddcoin._tasks.solve.solution import Solution
from oddcoin._tasks.solve.solve import solve
from oddcoin._web.views import store
from oddcoin._web.views.limits import MAX_SEARCH_SECONDS, SEARCH_SECONDS
from oddcoin._web.views.puzzles import budget_of, puzzle_of
from oddcoin._web.views.queries import ResultQuery, SolveQuery, number
from oddcoin._web.views.shapes import (
    Json,
    coin_shapes,
    outcome_shape,
    reading_shapes,
    report_progress,
    weighing_shape,
)

# A larger plan scatters its coins into so many ranges that counting scenarios is slow.
MOST_COINS_COUNTED = 3000
MOST_RANGES_LISTED = 2000
LABEL_ROOM = 50  # characters, on a phone

DOWNLOADS = FORMATS | {"proof": Format("proof", "-proof.json", "application/json")}

_NO_SUCH_PATH = "The strategy has no such sequence of outcomes. Press Solve to start again."
_VERDICT_ONLY = "That file holds only the verdict: the rest is too large to write out."
_TOP_ONLY = "That picture was cut to a size that can be looked at: it shows only the first part."


def time_limit_of(query: SolveQuery) -> float:
    """The seconds that a search may take."""
    limit = seconds(SEARCH_SECONDS if query.time_limit == "" else query.time_limit)
    if limit > MAX_SEARCH_SECONDS:
        raise InputError(f"The page searches for at most {MAX_SEARCH_SECONDS} seconds.")
    return limit


def search(query: SolveQuery, folder: Path) -> Json:
    """Solve a puzzle, keep the result, and say what was found."""
    result = solve(
        puzzle_of(query),
        budget_of(query),
        query.method,
        query.minimize,
        time_limit_of(query),
        number(query.seed, "seed") or 0,
        progress=report_progress,
    )
    key = secrets.token_hex(16)
    store.put(folder, key, result)
    said = dict(facts(result))
    del said["Puzzle"]
    planned = result.plan.weighings if result.plan else ()
    return {
        "result": key,
        "status": result.status.value,
        "weighings": result.weighings,
        "verdict": said.pop("Result"),
        "facts": list(said.values()),
        "plan": [weighing_shape(weighing, result.puzzle.name) for weighing in planned],
        "proof": result.lower_bound != 0,
        "huge": has_huge_tree(result),
    }


def visit(query: ResultQuery, folder: Path) -> Json:
    """The place that a path of outcomes leads to, the way there, and what can follow."""
    result = store.get(folder, query.result, Result)
    name, scale = _namer(result.puzzle), result.puzzle.instrument
    here, trail = _follow(result, query.path)
    shape = _place(here, result.puzzle) | {"trail": reading_shapes(trail, scale, name)}
    if isinstance(here, Node):
        shape["whole"] = _whole(here.weighing, name)
        counts = _counts(result.puzzle, trail, here.weighing)
        shape["outcomes"] = [outcome_shape(outcome, scale) for outcome in scale.outcomes]
        shape["branches"] = {
            outcome: _place(child, result.puzzle)
            | outcome_shape(outcome, scale)
            | {"leaves": count and counted(count, "scenario")}
            for outcome, child in here.branches()
            if (count := counts.get(outcome)) != 0
        }
    return shape


def write_download(query: ResultQuery, folder: Path, file: Path) -> str:
    """Write a result to `file`. Gives a sentence on what the file leaves out, if anything."""
    result = store.get(folder, query.result, Solution)
    if query.format == "proof":
        chunks, cut = iter([result.proof()]), ""
    elif FORMATS[query.format].picture:
        picture, is_cut = draw(result, query.format)
        chunks, cut = iter([picture]), _TOP_ONLY if is_cut else ""
    else:
        huge = has_huge_tree(result) and result.weighings is not None and query.format != "rule"
        chunks, cut = render(result, query.format, summary=huge), _VERDICT_ONLY if huge else ""
    store.write_bounded(file, (chunk.encode() for chunk in chunks))
    return cut


def _follow(result: Result, path: str) -> tuple[Strategy, tuple[Reading, ...]]:
    here = result.root
    trail: list[Reading] = []
    for letter in path:
        if not isinstance(here, Node) or letter not in here.outcomes:
            raise InputError(_NO_SUCH_PATH)
        trail.append(Reading(here.weighing, letter))
        here = here.after(trail[-1].outcome)
    if here is None:
        raise InputError(_NO_SUCH_PATH)
    return here, tuple(trail)


def _namer(puzzle: Rules) -> Namer:
    """Runs of plain numbers are named at once, and other names one by one."""
    return puzzle.name if puzzle.own_names else str


def _place(here: Strategy, puzzle: Rules) -> Json:
    name = _namer(puzzle)
    if isinstance(here, Node):
        return {"weighing": weighing_shape(here.weighing, name)}
    return {"answer": answer_words(here, name, puzzle), "coins": _named(here, name)}


def _whole(weighing: Weighing, name: Namer) -> Json | None:
    """Both pans in full, unless the labels under the balance have room for them."""
    left, right = (pan_words(pan, name, MOST_RANGES_LISTED) for pan in weighing)
    return {"left": left, "right": right} if max(len(left), len(right)) > LABEL_ROOM else None


def _named(answer: Answer, name: Namer) -> list[Json]:
    return [
        coin | {"mark": mark}
        for mark in ("heavy", "light", "fake", "genuine")
        for coin in coin_shapes(getattr(answer, mark), name)
    ]


def _counts(puzzle: Rules, trail: tuple[Reading, ...], weighing: Weighing) -> dict[Outcome, int]:
    """The scenarios that each outcome leaves; nothing where that would be slow to find."""
    if puzzle.fixed and puzzle.all_coins > MOST_COINS_COUNTED:
        return {}
    try:
        if not can_follow(knowledge := _knowledge(puzzle, trail), weighing):
            return {}
        return {o: part.count for o, part in knowledge.split(weighing).items()}
    except TooLargeError:
        return {}


def _knowledge(puzzle: Rules, trail: Sequence[Reading]) -> Knowledge:
    knowledge = _start(puzzle)
    for reading in trail:
        knowledge = _after(knowledge, reading)
    return knowledge


# A walk asks for one step more each time, so the steps before it are remembered.
_start = lru_cache(maxsize=4)(Knowledge.of)
_after = lru_cache(maxsize=600)(followed)
