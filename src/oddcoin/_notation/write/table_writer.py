"""A result as the odd-ball table: a row of L, R and o for each weighing, then the answers."""

from collections.abc import Iterator
from itertools import chain

from oddcoin._model.errors import TooLargeError
from oddcoin._model.goals.goal import Answer, answer_words
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.result import Result
from oddcoin._model.strategies.strategy import Node, walk
from oddcoin._model.voice import worded
from oddcoin._model.weighing import Weighing
from oddcoin._notation.text.safe import terminal_safe
from oddcoin._notation.write.extent import has_huge_tree, too_large_to_write
from oddcoin._notation.write.header import framed, labelled, written_names

MAX_TABLE_COINS = 5000
MAX_TABLE_CELLS = 60_000_000

_KEY = "L = left pan, R = right pan, o = off the scale"


def check_table_size(puzzle: Rules, rows: int = 1) -> None:
    """Refuse a table past the limits."""
    if puzzle.all_coins > MAX_TABLE_COINS or rows * puzzle.all_coins > MAX_TABLE_CELLS:
        raise TooLargeError(
            f"The table format holds up to {MAX_TABLE_COINS:,} coins, spare ones included, and "
            f"{MAX_TABLE_CELLS:,} cells; use another format, or {worded('summary')}.",
            setting="format",
        )


def table_chunks(result: Result, summary: bool = False, on_screen: bool = False) -> Iterator[str]:
    """The table of a result."""
    if summary or result.weighings is None:
        return framed(result)
    check_table_size(result.puzzle)
    if has_huge_tree(result):
        raise too_large_to_write(result.puzzle)
    rows, answers = _rows(result)
    return framed(result, chain(["\n"], _lines(result.puzzle, rows, answers)), on_screen)


def _rows(result: Result) -> tuple[list[tuple[str, Weighing]], list[tuple[str, Answer]]]:
    """Each weighing after the text that leads its row, and each answer after its outcomes."""
    if result.plan:
        numbered = enumerate(result.plan.weighings, 1)
        return [(f"Weighing {n}:", w) for n, w in numbered], list(result.plan.table())
    assert result.strategy is not None
    weighings, answers = [], []
    for path, here in walk(result.strategy):
        if isinstance(here, Node):
            weighings.append((path, here.weighing))
            check_table_size(result.puzzle, len(weighings))
        else:
            answers.append((path, here))
    weighings.sort(key=lambda row: (len(row[0]), row[0]))
    width = max(len("start"), (result.weighings or 0) - 1)
    return [(f"{path or 'start':>{width}} =>", w) for path, w in weighings], answers


def _lines(
    puzzle: Rules, rows: list[tuple[str, Weighing]], answers: list[tuple[str, Answer]]
) -> Iterator[str]:
    coins = range(1, puzzle.all_coins + 1)
    name = written_names(puzzle)
    if puzzle.from_options:
        name = "ball {}".format
    else:
        yield labelled([("Columns", " ".join(map(name, coins)))])
    yield labelled([("Key", f"{_KEY}; {puzzle.instrument.key}.")])
    for lead, weighing in rows:
        cells = ["o"] * len(coins)
        for mark, pan in zip("LR", weighing, strict=True):
            for run in pan.ranges():
                cells[run.start - 1 : run.stop - 1] = mark * len(run)
        yield f"{lead} [ {' '.join(cells)} ]\n"
    for path, answer in sorted(answers, key=lambda row: row[0]):
        yield f"{path or 'start'} => {terminal_safe(answer_words(answer, name, puzzle))}.\n"
