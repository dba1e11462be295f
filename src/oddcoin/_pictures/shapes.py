"""The pieces of an SVG picture: text, answers, and a balance with coins on its pans."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from oddcoin._pictures.figure import Item
from oddcoin._pictures.palette import COIN, FILLS, INK, LEAN_COLOURS, SOFT_INK

_COIN = 22
_COIN_FONT = 12.5
_ANSWER_FONT = 13
_ANSWER_WIDTH = 340
_PAD = 8
_PAN_GAP = 14

_Sized = tuple[str, float]


class Shape(NamedTuple):
    """Some SVG with its top left corner at the origin."""

    width: float
    height: float
    svg: str

    def at(self, x: float, y: float) -> str:
        """The shape, moved."""
        return f'<g transform="translate({x:.1f} {y:.1f})">{self.svg}</g>'


def text_width(words: str, size: float) -> float:
    """About how wide text is, erring on the wide side, since the reader's font is not known."""
    return size * sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if letter in " ijlft.,:;'!|()-r":
        return 0.33
    if letter in "mwMW@%" or east_asian_width(letter) in "WF":
        return 1
    return 0 if combining(letter) else 0.72 if letter.isupper() or letter > "~" else 0.58


def wrapped(words: str, size: float, width: float) -> list[str]:
    """Text in lines no wider than `width`, unless one word is."""
    sized = [(word, text_width(word, size)) for word in words.split(" ")]
    return [" ".join(word for word, _ in row) for row in _rows(sized, width, text_width(" ", size))]


def _rows(sized: Iterable[_Sized], room: float, gap: float) -> list[list[_Sized]]:
    rows: list[list[_Sized]] = []
    used = 0.0
    for word, width in sized:
        if not rows or used + width > room:
            rows.append([])
            used = 0
        rows[-1].append((word, width))
        used += width + gap
    return rows


def text(x: float, y: float, words: str, size: float, fill: str = INK, style: str = "") -> str:
    """One line of text, with its baseline at `y`."""
    place = f'x="{x:.1f}" y="{y:.1f}" font-size="{size}" fill="{fill}" {style}'
    return f"<text {place.rstrip()}>{escape(words, quote=False)}</text>"


def line(path: str, colour: str, width: float) -> str:
    """A line along an SVG path."""
    stroke = f'stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
    return f'<path d="{path}" fill="none" {stroke}/>'


def _box(
    x: float,
    y: float,
    width: float,
    height: float,
    round: float,
    look: tuple[str, str],
    style: str = "",
) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" rx="{round}"'
    return f'<rect {place} fill="{look[0]}" stroke="{look[1]}"{style}/>'


def shape_of(item: Item, pan_width: float) -> Shape:
    """A balance for a weighing, and a tag for an answer or a cut."""
    return _balance(item, pan_width) if item.kind == "weighing" else _tag(item)


def _tag(item: Item) -> Shape:
    cut = item.kind == "cut"
    lines = wrapped(f"\u2026 {item.words}" if cut else item.words, _ANSWER_FONT, _ANSWER_WIDTH)
    width = max(92, *(text_width(words, _ANSWER_FONT) + 18 for words in lines))
    height = 7 + 16 * len(lines)
    dashes = ' stroke-dasharray="4 3"' if cut else ""
    svg = _box(0, 0, width, height, 6, FILLS[item.tone or item.kind], dashes)
    for row, words in enumerate(lines):
        svg += text(9, 16 + 16 * row, words, _ANSWER_FONT, SOFT_INK if cut else INK)
    return Shape(width, height, svg)


def _balance(item: Item, pan_width: float) -> Shape:
    piles = [_pile(pan, pan_width) for pan in item.pans]
    pan = max(pile.width for pile in piles) + 4
    floor = _PAD + max(pile.height for pile in piles) + 1
    width, height = 2 * (pan + _PAD) + _PAN_GAP, floor + 23
    svg = f"<title>{escape(item.words, quote=False)}</title>"
    svg += _box(0, 0, width, height, 9, FILLS["weighing"])
    centres = (_PAD + pan / 2, width - _PAD - pan / 2)
    frame = f"M{centres[0]:.1f} {floor}v7H{centres[1]:.1f}v-7"
    for pile, centre in zip(piles, centres, strict=True):
        svg += pile.at(centre - pile.width / 2, floor - 1 - pile.height)
        frame += f"M{centre - pan / 2:.1f} {floor}h{pan:.1f}"
    svg += line(frame, SOFT_INK, 2)
    svg += f'<path d="M{width / 2:.1f} {floor + 6}l7 11h-14z" fill="{SOFT_INK}"/>'
    return Shape(width, height, svg)


def _pile(words: tuple[str, ...], pan_width: float) -> Shape:
    """Coins and ranges in rows of much the same length."""
    widths = [max(_COIN, text_width(word, _COIN_FONT) + 2.5 * min(len(word), 5)) for word in words]
    total = sum(widths) + len(widths)
    room = max(pan_width, (total * _COIN * 1.5) ** 0.5)
    room = total / -(-total // room) + 0.6 * _COIN
    # Filling from the last coin puts the short row on top.
    backwards = _rows(zip(words[::-1], widths[::-1], strict=True), room, 1)
    rows = [row[::-1] for row in backwards[::-1]]
    spans = [sum(width + 1 for _, width in row) - 1 for row in rows]
    svg = ""
    for number, (row, span) in enumerate(zip(rows, spans, strict=True)):
        x, y = (max(spans) - span) / 2, number * (_COIN + 1)
        for word, width in row:
            svg += _box(x, y, width, _COIN, _COIN / 2, COIN)
            svg += text(x + width / 2, y + 15.4, word, _COIN_FONT, style='text-anchor="middle"')
            x += width + 1
    return Shape(max(spans), len(rows) * (_COIN + 1), svg)


def tilt(lean: int | None) -> Shape:
    """A small balance that shows an outcome. One that does not say its way leans both ways."""
    colour, drops = LEAN_COLOURS[lean], (3, -3) if lean is None else (3 * lean,)
    beam = line("".join(f"M1 {4 + drop}L15 {4 - drop}" for drop in drops), colour, 1.6)
    return Shape(16, 11, f'{beam}<path d="M8 4l3 7h-6z" fill="{colour}"/>')
