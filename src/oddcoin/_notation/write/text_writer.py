"""A result as text that a person can follow, and that `check` reads back."""

from collections.abc import Iterator
from itertools import chain

from oddcoin._model.errors import TooLargeError
from oddcoin._model.goals.goal import answer_words
from oddcoin._model.puzzles.rules import Rules, has_one_fake
from oddcoin._model.result import Result
from oddcoin._model.strategies.renamed import Renamed
from oddcoin._model.strategies.strategy import Node, Plan, Strategy, walk
from oddcoin._model.voice import worded
from oddcoin._model.words import Namer
from oddcoin._notation.text.safe import terminal_safe
from oddcoin._notation.text.sentence import weighing_words
from oddcoin._notation.write.extent import (
    MAX_HUGE_DEPTH,
    PAN_WORDS,
    decoding,
    has_huge_tree,
    too_large_to_write,
)
from oddcoin._notation.write.header import framed, labelled, written_names

_MAX_INDENT = 16
_BULK_COINS = 10_000
_BULK_WEIGHINGS = 4
_TREE_KEY = "Left pan v right pan. Each line starts with the outcomes so far."


def text_chunks(
    result: Result, summary: bool = False, depth: int | None = None, on_screen: bool = False
) -> Iterator[str]:
    """The text of a result, down to `depth` weighings if that is given."""
    if summary or result.weighings is None:
        return framed(result)
    huge = has_huge_tree(result)
    if huge and depth is None:
        raise too_large_to_write(result.puzzle)
    shown = result.weighings if depth is None else min(depth, result.weighings)
    cut = shown < result.weighings or (huge and result.plan is not None)
    name, most = written_names(result.puzzle), PAN_WORDS if cut or huge else None
    if result.plan:
        body = _plan_lines(result.plan, result.puzzle, name, most, shown, decoded=not cut)
    elif huge and shown > MAX_HUGE_DEPTH:
        raise TooLargeError(
            f"For a strategy this large the depth must be at most {MAX_HUGE_DEPTH}; "
            f"{worded('summary')}.",
            setting="depth",
        )
    else:
        assert result.strategy is not None
        body = _tree_lines(result.strategy, result.puzzle, name, most, shown)
    rest = ["\n", _how_to_get_the_rest(result, shown)] if cut else []
    return framed(result, chain(["\n"], body, rest), on_screen)


def _tree_lines(
    strategy: Strategy, puzzle: Rules, name: Namer, most: int | None, depth: int
) -> Iterator[str]:
    if depth:
        yield labelled([("Key", _TREE_KEY)])
    in_bulk = has_one_fake(puzzle) and puzzle.coins > _BULK_COINS and most is None and name is str
    forms = _Forms(depth, puzzle) if in_bulk else None
    stack = [("", strategy)]
    while stack:
        path, here = stack.pop()
        if forms and path and (text := forms.filled(here, path)):
            yield text
        elif not isinstance(here, Node):
            yield _line(puzzle, path, path, terminal_safe(answer_words(here, name, puzzle)))
        elif len(path) < depth:
            yield _line(puzzle, path, path, f"weigh {weighing_words(here.weighing, name, most)}")
            stack += [(path + o, child) for o, child in reversed(here.branches())]


def _line(puzzle: Rules, path: str, spelt: str, words: str) -> str:
    place = f"{spelt} ({puzzle.instrument.words[path[-1]]})" if path else "start"
    return f"{'  ' * min(len(path), _MAX_INDENT)}{place}: {words}\n"


class _Forms:
    """The last few weighings of a large tree for one fake, as a format string for each template.

    Such a string cannot sort the coins that fill it, or join them into ranges.
    """

    def __init__(self, depth: int, puzzle: Rules) -> None:
        self._depth, self._puzzle = depth, puzzle
        # Templates are held beside their forms, so that their ids stay their own.
        self._forms: dict[tuple[int, int, str], tuple[Node, str, list[int]]] = {}

    def filled(self, here: Strategy, path: str) -> str | None:
        if not isinstance(here, Renamed) or self._depth - len(path) > _BULK_WEIGHINGS:
            return None
        key = id(here.template), len(path), path[-1]
        if key not in self._forms:
            lines, coins = [], list[int]()
            for below, step in walk(here.template):
                groups = step.weighing if isinstance(step, Node) else step.groups
                pans = " v ".join(" ".join(["%d"] * len(group)) for group in groups)
                words = (
                    f"weigh {pans}"
                    if isinstance(step, Node)
                    else answer_words(step, lambda _: "%d", self._puzzle)
                )
                lines.append(_line(self._puzzle, path + below, f"@{below}", words))
                coins += chain(*groups)
            self._forms[key] = here.template, "".join(lines), coins
        _, text, coins = self._forms[key]
        return text.replace("@", path) % tuple(map([0, *here.renaming].__getitem__, coins))


def _plan_lines(
    plan: Plan, puzzle: Rules, name: Namer, most: int | None, depth: int, decoded: bool
) -> Iterator[str]:
    for number, weighing in enumerate(plan.weighings[:depth], 1):
        yield f"Weighing {number}: {weighing_words(weighing, name, most)}\n"
    if decoded:
        if plan.weighings:
            yield "\n" + labelled([("Key", f"Look up your outcomes: {puzzle.instrument.key}.")])
        for outcomes, answer in decoding(plan) or ():
            yield f"{outcomes or 'start'}: {terminal_safe(answer_words(answer, name, puzzle))}\n"


def _how_to_get_the_rest(result: Result, shown: int) -> str:
    left_out = ", and the decoding table is left out" if result.plan else ""
    huge = has_huge_tree(result)
    whole = f"{worded('follow')} it to the end" if huge else f"{worded('whole')} gives the whole"
    return labelled(
        [
            ("Note", f"This shows the first {shown} of {result.weighings} weighings{left_out}."),
            ("Note", f"For the rest: {worded('depth')} shows N weighings, and {whole}."),
        ]
    )
