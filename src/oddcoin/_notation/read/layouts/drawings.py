"""The scale in ASCII, as the demonstrations and `play` draw it."""

import re

from oddcoin._model.instruments.balance import BALANCE
from oddcoin._notation.read.layouts.draft import Draft, Numbered

_PAN = r"[^\S\n]*+_*+([^\n_/\\*]++)_*+[^\S\n]*+"
_DRAWING = re.compile(
    rf"(?P<b>[^\S\n]*+([^\n_*]+?)_*-\*-{_PAN})"
    rf"|(?P<r>{_PAN}\n\s*+\\\s*+\*\s*+\\\s*\n{_PAN})"
    rf"|(?P<l>{_PAN}\n\s*+/\s*+\*\s*\n{_PAN}/\s*+)"
    rf"|(?P<u>[^\S\n]*+([^\n_*]+?)_*~\*~{_PAN}\n([^\n]+)\.)"
)
_HEIGHTS = {1: "b", 2: "u", 4: "l", 5: "r"}  # lines, by tilt; the next one tells an unknown tilt
_RULE = re.compile(r"\s*+-{20,}+\s*+")


def read_drawings(draft: Draft) -> None:
    """Put a line of a log in place of each drawing. Each run between rules is a case."""
    if not re.search(r"[-~]\*[-~]|^\s*\*\s*$", draft.text[:100_000], re.MULTILINE):
        return
    lines: list[Numbered] = []
    at, ruled = 0, False
    while at < len(draft.lines):
        number, text = draft.lines[at]
        height, reading = _drawing([text for _, text in draft.lines[at : at + max(_HEIGHTS)]])
        if reading and ruled:
            draft.cases[number] = None
        ruled = bool(_RULE.fullmatch(text)) or (ruled and not reading)
        lines.append((number, reading or text))
        draft.roles |= {n: f"with line {number}" for n, _ in draft.lines[at + 1 : at + height]}
        at += height
    draft.lines = lines


def _drawing(lines: list[str]) -> tuple[int, str | None]:
    for height, outcome in _HEIGHTS.items():
        found = _DRAWING.fullmatch("\n".join(lines[:height]))
        if found and found[outcome]:
            pans = [pan for pan in found.groups() if pan][1:]
            left, right = pans[::-1] if outcome == "l" else pans[:2]  # the lighter pan comes first
            return height, f"{left} vs {right}: {BALANCE.words.get(outcome) or pans[2]}"
    return 1, None
