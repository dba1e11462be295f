"""A text beside the way it was read, line by line."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from textwrap import shorten
from typing import TYPE_CHECKING, Any, NamedTuple

from oddcoin._model.voice import worded
from oddcoin._model.words import Namer
from oddcoin._notation.grammar.lines import unsealed
from oddcoin._notation.text.quoting import quoted
from oddcoin._notation.text.safe import terminal_safe

if TYPE_CHECKING:
    from oddcoin._notation.read.document import Document

MAX_RESTATED = 20_000  # lines
PAN_RANGES = 200
_UNASKED = 80
_WIDEST = 56


class Restated(NamedTuple):
    """A line, what it says in oddcoin's notation, and the words on it that were passed over."""

    line: int
    text: str
    read: tuple[str, ...]  # what is no step, such as a key, stands as a comment
    remarks: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        """The line as it stands in JSON."""
        return self._asdict() | {"read": list(self.read), "remarks": list(self.remarks)}


def restate(
    document: Document, said: Iterable[tuple[int, str]], span: range = range(MAX_RESTATED + 1)
) -> tuple[Restated, ...]:
    """The lines of a document that lie in `span`, given what each of its steps says."""
    read = {line: [f"# {role}"] for line, role in document.draft.roles.items() if line in span}
    for line, words in said:
        read.setdefault(line, []).append(words)
    remarks: dict[int, list[str]] = {}
    for remark in document.remarks:
        remarks.setdefault(remark.line, []).append(unsealed(remark.words))
    lines = enumerate(document.written[max(span.start, 1) - 1 : span.stop - 1], max(span.start, 1))
    return tuple(
        Restated(
            line, text.rstrip()[:2000], tuple(read.get(line, ())), tuple(remarks.get(line, ()))
        )
        for line, text in lines
        if text.strip()
    )


def readable(name: Namer) -> Namer:
    """The writer's names, in quotes where they would not be read back without."""
    return lambda coin: own if (own := name(coin))[0] == "#" else quoted(own)


def side_by_side(lines: Sequence[Restated], faulty: Collection[int | None], whole: bool) -> str:
    """The lines beside their reading. Unless `whole`, a long text shows those that matter most."""
    shown = list(lines)
    if not whole:
        ranked = sorted(lines, key=lambda line: not (line.remarks or line.line in faulty))
        shown = sorted(ranked[:_UNASKED])
    texts = [terminal_safe(line.text.expandtabs(4)) for line in shown]
    width, digits = min(max(map(len, texts)), _WIDEST), len(str(shown[-1].line))
    rows = ["Read as:"]
    for line, text in zip(shown, texts, strict=True):
        written = (
            f"{line.line:{digits}}  {text if len(text) <= width else text[: width - 3] + '...'}"
        )
        passed = [
            f"# passed over: {shorten(words, 200, placeholder='...')}" for words in line.remarks
        ]
        for words in [*line.read, *passed] or [""]:
            rows.append(f"  {written:{digits + 2 + width}} | {terminal_safe(words)}".rstrip())
            written = ""
    if rest := len(lines) - len(shown):
        rows.append(f"  ... and {rest:,} more; {worded('restate')} shows them.")
    return "\n".join(rows)
