"""What a picture shows: a result cut to size, with every name made safe to print."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from oddcoin._model.errors import TooLargeError
from oddcoin._model.goals.goal import Answer, answer_words
from oddcoin._model.instruments.instrument import Instrument
from oddcoin._model.limits import MAX_WEIGHINGS
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.puzzles.vetting import MAX_STORY
from oddcoin._model.result import Result
from oddcoin._model.strategies.by_rule import ByRule
from oddcoin._model.strategies.strategy import Node, Plan, PlanNode, Strategy, walk
from oddcoin._model.weighing import Outcome, Pan, Weighing
from oddcoin._model.words import counted
from oddcoin._notation.text.safe import terminal_safe
from oddcoin._notation.text.sentence import pan_parts
from oddcoin._notation.write.extent import (
    PAN_WORDS,
    decoding,
    fitting_depth,
    has_huge_tree,
    is_huge,
)
from oddcoin._notation.write.header import Fact, facts
from oddcoin._pictures.palette import LEAN_COLOURS

# The most weighings and answers in a picture whose depth is asked for.
MAX_PICTURE_NODES = 100_000

# A pan of up to this many coins shows each; a larger one shows ranges.
_NODES_BY_RULE = 400
_SINGLE_COINS = 9
_LEAST_FACT = 1000


class Room(NamedTuple):
    """How much a format shows when no depth is asked for."""

    nodes: int
    depth: int
    pan_words: int = PAN_WORDS
    steps: int = MAX_WEIGHINGS  # of a plan
    fact: int | None = None  # characters in each sentence of the caption

    def smaller(self) -> Room:
        """A quarter less of everything, down to a least size."""
        return Room(
            max(self.nodes * 3 // 4, 4),
            self.depth,
            max(self.pan_words * 3 // 4, 1),
            max(self.steps * 3 // 4, 1),
            max((self.fact or MAX_STORY) * 3 // 4, _LEAST_FACT),
        )


class Item(NamedTuple):
    """A weighing, an answer, or the place where a tree is cut."""

    path: str  # the outcomes so far; for a plan's weighing, its number
    kind: str  # "weighing", "answer" or "cut"
    words: str
    pans: tuple[tuple[str, ...], ...] = ()  # the coins or ranges, left and right
    tone: str = ""  # "heavy" or "light", for an answer that says only that


class Figure(NamedTuple):
    """A tree with parents before their children, or a plan and then its decoding table."""

    scale: Instrument
    facts: list[Fact]
    items: list[Item]
    is_plan: bool = False
    note: str = ""  # says where it is cut

    @property
    def title(self) -> str:
        """The verdict."""
        return dict(self.facts)["Result"]

    def colour(self, outcome: Outcome) -> str:
        """The colour of an outcome."""
        return LEAN_COLOURS[self.scale.lean(outcome)]


def figure(result: Result, summary: bool, depth: int | None, room: Room) -> Figure:
    """The figure of a result, down to `depth` weighings, or else as deep as there is room."""
    said = [(label, _clipped(text, room.fact)) for label, text in facts(result, story=True)]
    scale = result.puzzle.instrument
    if summary or result.weighings is None:
        return Figure(scale, said, [])
    if result.plan:
        items, note = _plan(result.puzzle, result.plan, depth, room)
        return Figure(scale, said, items, bool(result.plan.weighings), note)
    assert result.strategy is not None
    if isinstance(result.strategy, ByRule | PlanNode):  # whose pans are slow to name
        room = room._replace(
            nodes=min(room.nodes, _NODES_BY_RULE), pan_words=min(room.pan_words, PAN_WORDS)
        )
    if depth is None:
        depth = min(fitting_depth(result.strategy, room.nodes) or result.weighings, room.depth)
        most: int | None = room.pan_words
    else:
        most = PAN_WORDS if has_huge_tree(result) else None
    items = _tree(result.puzzle, result.strategy, depth, most)
    note = _cut_note(depth, result.weighings) if depth < result.weighings else ""
    return Figure(scale, said, items, note=note)


def _clipped(text: str, most: int | None) -> str:
    return text if most is None or len(text) <= most else f"{text[:most]}..."


def _cut_note(depth: int, weighings: int) -> str:
    return f"Cut at depth {depth}: this shows the first {depth} of {weighings} weighings."


def _too_large() -> TooLargeError:
    return TooLargeError(
        f"A picture holds up to {MAX_PICTURE_NODES:,} weighings and answers; use a smaller depth."
    )


def _tree(puzzle: Rules, strategy: Strategy, depth: int, most: int | None) -> list[Item]:
    nodes = list(islice(walk(strategy, depth), MAX_PICTURE_NODES + 1))
    if len(nodes) > MAX_PICTURE_NODES:
        raise _too_large()
    items = []
    for path, here in nodes:
        if not isinstance(here, Node):
            items.append(_answer(puzzle, path, here))
        elif len(path) < depth:
            items.append(_weighing(puzzle, path, here.weighing, most))
        else:
            items.append(Item(path, "cut", "more weighings"))
    return items


def _plan(puzzle: Rules, plan: Plan, depth: int | None, room: Room) -> tuple[list[Item], str]:
    huge, total = is_huge(puzzle), len(plan.weighings)
    shown = min(room.steps if depth is None else depth, total)
    rows = None
    if shown == total and not huge:
        rows = decoding(plan, room.nodes if depth is None else MAX_PICTURE_NODES)
        if rows is None and depth is not None:
            raise _too_large()
    most = room.pan_words if rows is None else None
    numbered = enumerate(plan.weighings[:shown], 1)
    items = [_weighing(puzzle, str(number), weighing, most) for number, weighing in numbered]
    items += [_answer(puzzle, outcomes, answer) for outcomes, answer in rows or ()]
    if shown < total:
        return items, f"{_cut_note(shown, total)} The decoding table is left out."
    if rows is None:
        scenarios = counted(puzzle.scenario_count, "scenario")
        return items, f"Cut at depth {total}: the decoding table for {scenarios} is left out."
    return items, ""


def _weighing(puzzle: Rules, path: str, weighing: Weighing, most: int | None) -> Item:
    pans = tuple(_pan(puzzle, pan, most) for pan in weighing)
    gap = ", " if any(" " in word for pan in pans for word in pan) else " "
    return Item(path, "weighing", " v ".join(map(gap.join, pans)), pans)


def _pan(puzzle: Rules, pan: Pan, most: int | None) -> tuple[str, ...]:
    if len(pan) <= _SINGLE_COINS:
        return tuple(terminal_safe(puzzle.name(coin)) for coin in pan)
    return tuple(map(terminal_safe, pan_parts(pan, puzzle.name if puzzle.own_names else str, most)))


def _answer(puzzle: Rules, path: str, answer: Answer) -> Item:
    heavy = bool(answer.heavy) or answer.direction == "heavy"
    light = bool(answer.light) or answer.direction == "light"
    tone = "" if heavy == light else "heavy" if heavy else "light"
    return Item(path, "answer", terminal_safe(answer_words(answer, puzzle.name, puzzle)), tone=tone)
