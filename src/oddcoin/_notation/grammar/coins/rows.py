"""Rows of a matrix: a mark for each coin, saying which pan it is on."""

import re
from collections.abc import Callable, Mapping, Sequence

from oddcoin._model.words import counted
from oddcoin._notation.grammar.coins.pans import Items, Placing
from oddcoin._notation.grammar.lines import cited
from oddcoin._notation.text.errors import AmbiguousError, NotationError

# For each column: 1 for the left pan, -1 for the right, 0 for neither, None if it is blank.
Marks = tuple[int | None, ...]
Alphabet = Mapping[str, int]


def alphabet(left: str, right: str, off: str) -> dict[str, int]:
    """The marks for each place, parted by spaces."""
    places = {1: left, -1: right, 0: off}
    return {mark: place for place, marks in places.items() for mark in marks.split()}


LETTERS = alphabet("l left", "r right", "o 0 - . _ * n off")
SIGNED = alphabet("1 +1", "-1", "0 o - .")
PLUS = alphabet("+ 1", "-", "0 o .")
DIGITS = alphabet("1", "2", "0")
_DECIMAL = re.compile(r"[+-]?\d{1,15}(?:\.\d{0,20}(?:[eE]\+?\d\d?)?|[eE]\+\d\d?)")
_RUN = re.compile(r"(?=.*l)(?=.*r)[lro0._-]{3,}")


def plain_number(cell: str) -> str:
    """A cell in which a program wrote a whole number as 1.0 or 1E+00, as that number."""
    return f"{float(cell):.0f}" if _DECIMAL.fullmatch(cell) and float(cell).is_integer() else cell


def cells_of(text: str) -> list[str]:
    """The cells of a line, whichever delimiter it uses. Blank cells count, but not in brackets."""
    return list(map(plain_number, _split(text)))


def _split(text: str) -> list[str]:
    inner = text.strip(",; \t")
    if inner[:1] in ("[", "(", "{") and inner[-1:] in ("]", ")", "}"):
        return re.findall(r"[^\s,;']+", inner.strip("[](){} "))
    if "|" in inner:
        cells = [cell.strip() for cell in inner.removeprefix("|").removesuffix("|").split("|")]
        return cells if len(cells) > 2 else " ".join(cells).split()
    for delimiter in ";,\t":
        if delimiter in inner:
            # The cleaner sets a quoted cell that holds a delimiter between tabs.
            cell = f"[^{delimiter}]*+" if delimiter == "\t" else f"\t[^\t]*+\t|[^{delimiter}]*+"
            return [found.strip() for found in re.findall(f"{delimiter}({cell})", delimiter + text)]
    return inner.split()


def read_row(text: str) -> Marks | None:
    """The row that `text` is, if it is one. LLRRo is a row too."""
    if " v " in text or not re.search("[lLrR+0-]", text):
        return None
    cells = cells_of(text.lower())
    filled = list(filter(None, cells))
    if len(filled) >= (2 if "[" in text or "-1" in filled or len(cells) > 2 else 3):
        for marks in (LETTERS, PLUS, SIGNED):
            if all(cell in marks for cell in filled) and any(row := tuple(map(marks.get, cells))):
                return row
    run = "".join(filled)
    return tuple(map(LETTERS.get, run)) if _RUN.fullmatch(run) else None


def refuse_spoilt_row(text: str, cells: Sequence[str], alphabets: Sequence[Alphabet]) -> None:
    """Name the cell that keeps a line from being a row, where most of it is one."""
    filled = list(filter(None, cells))
    for marks in alphabets:
        odd = [cell for cell in filled if cell.lower() not in marks]
        if odd and (2 * len(odd) < len(filled) or len(alphabets) == 1):
            left, right, off = (next((m for m in marks if marks[m] == p), "") for p in (1, -1, 0))
            error = NotationError(
                f"{cited(odd[0])} stands in a row whose marks must be "
                f"{left.upper()}, {right.upper()} or {off or 'blank'}"
            )
            error.rewrite = (
                re.sub(r"[^\s,;|]+", _swapper(odd, off), text) if len(text) < 200 else ""
            )
            error.example = True
            raise error


def _swapper(cells: Sequence[str], mark: str) -> Callable[[re.Match[str]], str]:
    return lambda found: mark if found[0] in cells else found[0]


def trimmed(row: Marks) -> Marks:
    """A row without the blank cells at its end."""
    return row[: max((place + 1 for place, mark in enumerate(row) if mark is not None), default=0)]


def check_width(row: Marks, width: int, model: str, blanks_are_off: bool) -> None:
    """Refuse a row that is not as wide as its `model`, or that has a hole."""
    filled = trimmed(row)
    if len(filled) > width or len(row if blanks_are_off else filled) < width:
        raise NotationError(
            f"this row has {counted(len(filled), 'mark')}, but {model} has {width:,} columns"
        )
    if None in filled and not blanks_are_off:
        raise AmbiguousError(
            f"column {filled.index(None) + 1} is blank, though other coins off the scale are "
            "marked; write 'o' or 0 there"
        )


def placing_of(row: Sequence[int | None], columns: Items) -> Placing:
    """The weighing that a row stands for."""
    marked = list(zip(columns, row, strict=False))
    left, right, off = (
        tuple(column for column, mark in marked if (mark or 0) == side) for side in (1, -1, 0)
    )
    return Placing(left, right, off)
