"""What oddcoin prints for people to look at: its pictures, and its dialogues."""

import re
from html import unescape
from itertools import product

from oddcoin._model.errors import InputError
from oddcoin._model.instruments.instrument import SCALES
from oddcoin._model.puzzles.puzzle import OPTION_GOALS, WEIGHTS, Puzzle
from oddcoin._notation.read.layouts.draft import Draft, Numbered
from oddcoin._notation.text.errors import NotationError
from oddcoin._notation.text.sentence import puzzle_sentence

_PICTURE = re.compile(r"\s*+(?:digraph oddcoin|flowchart LR|<svg |<!doctype html>)")
_BOX = re.compile(
    r"^ *(?:at_(?P<path>[a-z]*)|weighing_\d+|(?P<table>decoding))(?: \[label=|\()"
    r'"(?P<words>(?:[^"\\]|\\.)*+)"'
)
_ARROW = re.compile(r'^ *at_(\w*) (?:-->\|([^|]*)\| at_(\w*)|-> at_(\w*) \[label="([^"]*)")')
_SHAPE = re.compile(r'data-step="([^"]*+)"')
_ELEMENT = re.compile(
    r'^(?:</details>)*<\w+(?: id="at-(?P<path>[a-z]*)"[^>]*|(?<=<li))>(?P<words>.+)'
)
_CAPTIONS = re.compile(r'<span class="outcome.*?</span>|<code>.*?</code>|<[^>]*>')
_CUT = "more weighings"

_TURN = re.compile(r"^Weighing \d+ of (?:at most \d+:(?P<pans>.*)|\d+> )", re.MULTILINE)
_WORDS = {pair for scale in SCALES.values() for pair in scale.words.items()}
_SHOWN = re.compile(rf"({'|'.join(re.escape(words.capitalize()) for _, words in _WORDS)})\. \S")
_HISTORY = re.compile(r"  \d+\. ([^:]+ [!<=>]+ [^:]+|[^:]+ v [^:]+: [^:]+)")

_NUMBER = r"(\d[\d,]*|one)"
_FACTS = {
    "coins": rf"Among {_NUMBER} coin",
    "spare": rf"{_NUMBER} spare coin",
    "pan_limit": rf"A pan holds at most {_NUMBER}",
    "lies": rf"Up to {_NUMBER} outcome",
}


def read_picture(draft: Draft) -> None:
    """Put a line of text in place of each box of a picture, and drop the rest."""
    if not _PICTURE.match(draft.text):
        return
    draft.own, draft.stated = True, _stated(_plain(draft.text[:20_000], " "))
    draft.lines = [
        (number, step)
        for number, text in draft.lines
        for step in _steps(text, number)
        if _CUT not in step
    ]


def _steps(text: str, number: int) -> list[str]:
    if arrow := _ARROW.match(text):
        start, end, words = arrow[1], arrow[3] or arrow[4] or "", arrow[2] or arrow[5]
        if start != end[:-1] or (end[-1:], words) not in _WORDS:
            raise NotationError("this arrow does not agree with the names of its boxes", number)
    if (box := _BOX.match(text)) and box["table"]:
        return [row for row in _plain(box["words"], "\n").split("\n") if re.match("[a-z]+: ", row)]
    if box:
        words = re.sub(r"^Weighing \d+ ", "", _plain(box["words"], " "))
    elif box := _ELEMENT.match(text):
        words = unescape(_CAPTIONS.sub("", box["words"]))
    else:
        return list(map(unescape, _SHAPE.findall(text)))
    return [words if box["path"] is None else f"{box['path'] or 'start'}: {words}"]


def _plain(label: str, line_end: str) -> str:
    """The text of a label in DOT, Mermaid or XML."""
    label = re.sub(r"<br>|\\(.)", lambda f: f[1] if f[1] in ('"', "\\") else line_end, label)
    return unescape(re.sub(r"(?<!&)#(?=\d+;)", "&#", label))


def read_dialogue(draft: Draft) -> None:
    """Keep just the readings that stood at the end of `guide` or `play`. Drawings come first."""
    if not _TURN.search(draft.text):
        return
    draft.stated = draft.stated or _stated(draft.text[:2000])
    written = dict(enumerate(draft.text.split("\n"), 1))
    readings: list[Numbered] = []
    asked: Numbered | None = None
    for number, text in draft.lines:
        if turn := _TURN.match(text):
            asked = number, turn["pans"] or ""
        elif asked and re.match(r"  (?:left:|right:|     )", text):
            asked = asked[0], asked[1] + text
        elif asked and asked[1] and (shown := _SHOWN.match(text)):
            readings.append((asked[0], f"{asked[1]}: {shown[1]}"))
        elif text == "Undone.":
            del readings[-1:]
        elif text != written[number]:
            readings.append((number, text))
        elif not asked and (earlier := _HISTORY.fullmatch(text)):
            readings.append((number, earlier[1]))
    draft.lines = readings


def _stated(text: str) -> Puzzle | None:
    """The puzzle whose sentence stands in a text: its numbers are read, and its words tried."""
    text = " ".join(text.split())
    found = {key: re.search(words, text) for key, words in _FACTS.items()}
    options = {key: number[1] for key, number in found.items() if number}
    fakes = re.search(rf"coins?, (at most )?{_NUMBER}(?: to {_NUMBER})? (?:is|are) fake", text)
    if not fakes or "coins" not in options:
        return None
    span = f"{'0' if fakes[1] else fakes[2]}-{fakes[3] or fakes[2]}".replace("one", "1")
    for words in product(sorted(WEIGHTS), OPTION_GOALS, (False, True), SCALES):
        try:
            tried = dict(zip(("weight", "goal", "fixed", "scale"), words, strict=True))
            puzzle = Puzzle(**options, fakes=span, **tried)  # type: ignore[arg-type]
        except InputError:
            continue
        if puzzle_sentence(puzzle) in text:
            return puzzle
    return None
