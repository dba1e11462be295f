"""A plan as a matrix of marks, with a row for each weighing or a row for each coin."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from oddcoin._model.words import counted
from oddcoin._notation.grammar.coins.pans import THING, WORD, Items
from oddcoin._notation.grammar.coins.rows import (
    DIGITS,
    LETTERS,
    PLUS,
    SIGNED,
    Alphabet,
    Marks,
    cells_of,
    check_width,
    placing_of,
    refuse_spoilt_row,
    trimmed,
)
from oddcoin._notation.grammar.leads import ORDINAL, STEP
from oddcoin._notation.grammar.lines import Line, cited, phrase, sealed
from oddcoin._notation.grammar.outcomes import ANY_OUTCOME
from oddcoin._notation.grammar.statements import Statement
from oddcoin._notation.read.layouts.draft import Draft
from oddcoin._notation.text.errors import AmbiguousError, Refusals

_A_WEIGHING = phrase(rf"(?:weigh|{STEP}) ?\w{{1,5}}|(?:{ORDINAL})(?: weighing)?")
_A_COIN = phrase(rf"^{THING} ?(?=\w)")
_LABEL = phrase(
    rf"((?:(?:weigh|{STEP}|{THING}) )?{WORD}(?: weighing)?)(?: ?[:)] ?|\. | =>? | -> )(.+)"
    rf"|((?:weigh|{STEP}|{THING}) \w+|(?:{ORDINAL}) weighing) ([^,;|\t]+)"
)
_BRANCH = phrase(rf"start|root|[lbr]+|otherwise|else|{ANY_OUTCOME}")
_CORNER = phrase(rf"(?:weigh|{STEP}|{THING}|no|n|w|number|label|name|index)s?[.:]?|#|unnamed: 0|")
_ASIDE = phrase(r"weighing|step|round|(?:remark|note|comment)s?")
_SHORT = re.compile(r"\w|[^\W\d]{0,2}\d+")
SEARCHED_LINES = 40


class _Cells(NamedTuple):
    line: Line
    label: str
    cells: list[str]


def find_marks(lines: Sequence[Line], key: Alphabet | None) -> Alphabet | None:
    """The marks in which a matrix among these lines is written, if there is one."""
    for marks in (key,) if key else (LETTERS, SIGNED, PLUS, DIGITS):
        rows = [row for line in lines if (row := _row(line, marks))]
        labels = [row.label or row.cells[0] for row in rows if row.label or len(row.cells[0]) > 1]
        if labels and all(map(_BRANCH.fullmatch, labels)) and not all(map(marks.get, labels)):
            return None  # a strategy, whose rows the grammar reads
        inner = [[cell.lower() for cell in row.cells if cell] for row in rows]
        whole = [[c for c in row if c in marks] for row in inner if set(row[2:-1]) <= set(marks)]
        seen = [cell for row in whole for cell in row]
        sure = marks is not PLUS or not set(seen) <= {"1", "-"}
        if marks is DIGITS:
            sure = len(whole) > 1 and any(len(set(row)) < len(row) or len(row) > 2 for row in whole)
        if sure and len(seen) > 2 and {1, -1} <= set(map(marks.get, seen)):
            return marks
    return None


def _row(line: Line, marks: Alphabet) -> _Cells | None:
    """The cells of a line, if most of them are marks."""
    if re.search(r"(?i) (?:v|vs\.?|against|or) ", line.text):
        return None
    label, cells = "", cells_of(line.cells)
    if not all(cell in marks for cell in cells) and (found := _LABEL.fullmatch(line.text)):
        label, rest = filter(None, found.groups())
        cells = cells_of(rest)
    filled = list(filter(None, cells))
    packed = [set(cell.lower()) <= set(marks) and cell.lower() not in marks for cell in filled]
    if len(filled) == 2 and packed[1] and not label and (filled[0].isdecimal() or not packed[0]):
        label, cells = filled[0], list(filled[1])
    elif filled and all(packed) and (len(filled) == 1 or marks is not DIGITS):
        cells = list("".join(filled)) if label or len("".join(filled)) > 2 else []
    if marks is SIGNED and set(filled) == {"-"}:
        return None  # a rule under the header
    count = sum(cell.lower() in marks for cell in cells)
    least = 1 if "" in cells[1:] and any(marks.get(cell.lower()) for cell in cells) else 2
    return _Cells(line, label, cells) if count >= least and 2 * count >= len(filled) else None


class Matrix:
    """The rows of marks among some lines, with their labels and the header above them."""

    def __init__(self, lines: Sequence[Line], marks: Alphabet, draft: Draft) -> None:
        self._marks, self._draft = marks, draft
        self._rows = [row for line in lines if (row := _row(line, marks))]
        top = [cell for cell in self._rows[0].cells if not _CORNER.fullmatch(cell)]
        cornered = len(top) < len(self._rows[0].cells)
        if len(self._rows) > 1 and _counts_up(top, {} if cornered else marks):
            del self._rows[0]  # a header of numbers
        first = self._rows[0].line.number
        above = [line for line in lines if line.number < first and line.text.strip("-,; ")][-1:]
        self._header = cells_of(above[0].cells) if above else []
        self._delimited = bool(above and re.search("[,;\t|]", above[0].text))
        self._part_off_columns()
        self._names = self._header_names()
        self.lines = {row.line.number for row in self._rows}
        if marks is SIGNED:  # where "-" is no sign, a row of them is a rule
            self.lines |= {line.number for line in lines if not line.text.strip("-,; \t")}
        if self._names:
            self.lines.add(above[0].number)
            draft.roles[above[0].number] = "the headings"

    def _part_off_columns(self) -> None:
        """Take out the columns of labels and remarks, and any blank margin."""
        columns = list(zip_longest(*(row.cells for row in self._rows), fillvalue=""))
        headed = len(self._header) == len(self._rows[0].cells) > 2
        header = self._header if headed else [None] * len(columns)
        has_off = any(self._marks.get(cell.lower()) == 0 for column in columns for cell in column)
        labels, start = [row.label for row in self._rows], 0
        for heading, column in zip(header, columns[:-2], strict=False):
            named = heading is not None and _CORNER.fullmatch(heading) and len(heading) != 1
            if not (named or self._are_labels(column) or (has_off and not any(column))):
                break
            labels, start = list(column) if any(column) else labels, start + 1
        aside = [
            at for at, name in enumerate(header) if at >= start and _ASIDE.fullmatch(name or "")
        ]
        if headed and _A_COIN.match(f"{self._header[-1]} 1") and self._are_labels(columns[-1]):
            labels = list(columns.pop())
        self._draft.notes += [f"The column {cited(self._header[at])} was not read." for at in aside]

        def kept(cells: Sequence[str]) -> list[str]:
            return [
                c for at, c in enumerate(cells) if start <= at < len(columns) and at not in aside
            ]

        self._rows = [
            _Cells(row.line, label, kept(row.cells))
            for row, label in zip(self._rows, labels, strict=True)
        ]
        if headed:
            self._header = kept(self._header)

    def _are_labels(self, column: Sequence[str]) -> bool:
        odd = sum(cell.lower() not in self._marks for cell in column)
        if len(column) == 1:
            return bool(odd and re.search(r"\d", column[0]))
        distinct = all(column) and len(set(column)) == len(column)
        return _counts_up(column, self._marks) or (distinct and 2 * odd > len(column))

    def _header_names(self) -> list[str]:
        names = [name for name in self._header if name]
        width = max(len(trimmed(self._marked(row))) for row in self._rows)
        corner = names[0] if names else ""
        over_labels = len(names) == width + 1 and self._rows[0].label
        if len(corner) > 1 and (_CORNER.fullmatch(corner) or (over_labels and corner.isalpha())):
            del names[0]
        if len(names) > width and len(names) == 2 * width:  # "Weighing 1  Weighing 2"
            names = [f"{a} {b}" for a, b in zip(names[::2], names[1::2], strict=True)]
        plain = [_A_COIN.sub("", name) for name in names]
        short = all(_SHORT.fullmatch(name) or _A_WEIGHING.fullmatch(name) for name in plain)
        fits = short or (self._delimited and len(names) >= width) or len(names) == width > 4
        fits = fits and not any(re.search(r"(?i)\b(?:left|right)\b", name) for name in names)
        return names if fits and 1 < len(names) == len(set(names)) else []

    def _marked(self, row: _Cells) -> Marks:
        return tuple(self._marks.get(cell.lower(), 0) if cell else None for cell in row.cells)

    def statements(self, coins: int | None, refusals: Refusals) -> list[Statement]:
        """The weighings. `coins` is their number, spare ones included, if that is known."""
        rows = [self._marked(row) for row in self._rows]
        blanks_are_off = not any(0 in row for row in rows)
        widths = [len(trimmed(row)) for row in rows]
        width = len(self._names) or (
            max(widths) if blanks_are_off else max(widths, key=widths.count)
        )
        model = (
            "the header" if self._names else "the first row" if width == widths[0] else "the next"
        )
        sound = 0
        for row, marks in zip(self._rows, rows, strict=True):
            with refusals.on_line(row.line.number):
                refuse_spoilt_row(row.line.cells, row.cells, [self._marks])
                check_width(marks, width, model, blanks_are_off)
                sound += 1
        if sound < len(rows):
            return []
        grid = [[mark or 0 for mark in row[:width]] for row in rows]
        lines = [row.line.number for row in self._rows]
        names = self._names
        if self._has_a_row_per_coin(grid, coins):
            self._draft.notes.append("The matrix was read with a row for each coin.")
            self._draft.roles |= dict.fromkeys(lines[1:], "a row of the matrix above")
            names = [row.label for row in self._rows if row.label]
            grid, lines = _transposed(grid), [lines[0]] * width
            order = [int(number) for name in self._names for number in re.findall(r"\d{1,4}", name)]
            if len(order) == width:  # the columns may have been moved
                grid = [row for _, row in sorted(zip(order, grid, strict=True))]
        self._check_digits(grid)
        columns = _coins(names) if len(names) == len(grid[0]) else tuple(range(1, len(grid[0]) + 1))
        return [
            Statement(line, placing=placing_of(row, columns))
            for line, row in zip(lines, grid, strict=True)
        ]

    def _has_a_row_per_coin(self, grid: list[list[int]], coins: int | None) -> bool:
        """Words decide; or else the even pans do, and that a plan is wider than it is long."""
        labels = [row.label for row in self._rows]
        for weighings, names, per_coin in (
            (self._names, labels, True),
            (labels, self._names, False),
        ):
            if weighings and all(map(_A_WEIGHING.fullmatch, weighings)):
                return per_coin
            if names and all(map(_A_COIN.match, names)):
                return per_coin
        height, width = len(grid), len(grid[0])
        if height != width and coins in (height, width):
            return coins == height
        uneven, columns = sum(sum(row) != 0 for row in grid), _transposed(grid)
        if any(sum(column) for column in columns) or not all(map(any, columns)):
            if height <= width or not uneven or 2 * uneven > height:
                return height > width and uneven > 0
        elif uneven > 1 and height >= width:
            return True
        elif height < max(width, 3) or _unordered(grid) == _unordered(columns):
            return False
        raise AmbiguousError(
            f"this matrix may be {counted(height, 'weighing')} of {counted(width, 'coin')}, or "
            f"{counted(width, 'weighing')} of {counted(height, 'coin')}; start each row with "
            "'Weighing 1:' or with 'Coin 1:', and so on",
            self._rows[0].line.number,
        )

    def _check_digits(self, grid: list[list[int]]) -> None:
        """With no key, 0 is off the scale, unless the pans are even only if it is not."""
        if self._marks is not DIGITS:
            return
        for off, digit in ((1, 1), (-1, 2)) if any(map(sum, grid)) else ():
            if all(row.count(0) == row.count(-off) for row in grid):
                raise AmbiguousError(
                    f"0 may mean off the scale, or {digit} may, which would make the pans even; "
                    "add a line such as '0 = off, 1 = left, 2 = right'",
                    self._rows[0].line.number,
                )
        self._draft.notes.append("The marks were read as 0 = off, 1 = left, 2 = right.")


def _counts_up(cells: Sequence[str], marks: Alphabet) -> bool:
    """Whether cells are whole numbers in a row, and not all marks."""
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    rising = len(numbers) == len(cells) > 1 and numbers == [*range(numbers[0], numbers[-1] + 1)]
    return rising and not set(cells) <= set(marks)


def _coins(names: Sequence[str]) -> Items:
    plain = (_A_COIN.sub("", name) for name in names)
    return tuple(name if re.fullmatch(WORD, name) else sealed(name) for name in plain)


def _transposed(grid: list[list[int]]) -> list[list[int]]:
    return [list(column) for column in zip(*grid, strict=True)]


def _unordered(grid: list[list[int]]) -> list[list[int]]:
    """The weighings, whatever their order and whichever pan is left."""
    return sorted(max(row, [-mark for mark in row]) for row in grid)
