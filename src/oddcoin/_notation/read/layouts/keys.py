"""A file's own key to its signs: "0 = off, 1 = left, 2 = right", "E when they balance"."""

import re
from typing import NamedTuple

from oddcoin._model.instruments.instrument import Instrument
from oddcoin._notation.grammar.coins.pans import LEFT, OFF, RIGHT
from oddcoin._notation.grammar.coins.rows import Alphabet, alphabet
from oddcoin._notation.grammar.lines import folded, phrase
from oddcoin._notation.grammar.outcomes import Signs, outcomes_of
from oddcoin._notation.read.layouts.draft import Draft
from oddcoin._notation.text.errors import AmbiguousError

_SIGN = r"""["'(]?(?P<sign>[+-]?[^\s,;"'()]|up|down|even)["')]?"""
_MEANS = r"(?: ?[=:] ?| (?:-|is|when|if|for|means?|(?:stands? for|denotes?|marks?))(?: that)? )"
_ENTRIES = (
    phrase(rf"(?:an? )?{_SIGN}{_MEANS}['\"]?(?P<meaning>.+?)['\"]?"),
    phrase(rf"{_SIGN} (?P<meaning>.{{3,}})"),
    phrase(rf"(?P<meaning>.{{3,}}?) ?= ?{_SIGN}"),
)
_LEAD = phrase(
    r"[\s#*(-]*(?:(?:key|legend|notation|note|here|below|where|write|use|let|record|we|and|down"
    r"|in what follows|outcomes|results|(?:in )?(?:the |this )?(?:table|matrix))"
    r"\b[:,]? (?:\((?!\S,))?)*"
)
_LISTS = phrase(r"\((\S(?:, ?\S){2})\) means? (.+)")
_PLACE = phrase(
    rf"(?:(?:the coin|it) (?:is|goes|stays) )?(?:(?:[oi]n )?(?:the )?(?:(?P<left>{LEFT})"
    rf"|(?P<right>{RIGHT}))|(?P<off>{OFF}|neither(?: pan)?|not on the (?:scale|balance)))"
)
_DIGITS = {"zero": "0", "one": "1", "two": "2"}
_HINT = phrase(r"left|right|balanc|even|level|equal|off|aside|weighed|pan |tilt")
_SEARCHED_LINES = 5000


class Key(NamedTuple):
    """What a file's signs for outcomes mean, and its marks for places if it says."""

    signs: Signs
    marks: Alphabet | None


def read_key(draft: Draft, scale: Instrument) -> Key:
    """Take the lines that explain signs out of a draft."""
    signs, spelt = Signs(scale), Signs(scale)
    spelt.clear()  # a sign does not explain a sign
    places = dict.fromkeys(("left", "right", "off"), "")
    for number, text in draft.lines[:_SEARCHED_LINES]:
        for sign, meaning in (
            _entries(folded(text), spelt) if len(text) < 300 and _HINT.search(text) else ()
        ):
            draft.roles[number] = "a key"
            if meaning in places:
                places[meaning] += f" {sign}"
            else:
                signs[sign] = meaning
    draft.lines = [line for line in draft.lines if draft.roles.get(line[0]) != "a key"]
    if not (places["left"] and places["right"]):
        return Key(signs, None)
    return Key(signs, alphabet("", "", "0 o . -") | alphabet(*places.values()))


def _entries(text: str, spelt: Signs) -> list[tuple[str, str]]:
    """Each sign with an outcome or a place; nothing unless the whole line is a key."""
    text = text[lead.end() if (lead := _LEAD.match(text)) else 0 :].rstrip(".,;: ")
    text = re.sub(r"\b(?:zero|one|two)(?= (?:is|means|for)\b)", lambda n: _DIGITS[n[0]], text)
    text = text.removesuffix(")") if "(" not in text else text
    lists = _LISTS.fullmatch(text)
    parts = re.split(
        r"(?:[,;]|(?<=\w)\.) (?:and )?| and |[,;](?=\S{1,2} ?=)", lists[2] if lists else text
    )
    if lists:
        parts = [
            f"{sign.strip()} = {p}" for sign, p in zip(lists[1].split(","), parts, strict=False)
        ]
    entries = [_entry(part, spelt) for part in parts]
    if len(parts) == 2 and all(re.fullmatch(r"\S+ (?:on the )?(?:left|right)", p) for p in parts):
        return []  # "1 left, 2 right" may be a weighing
    # Alone, "1: balanced" and "B is level" may speak of a weighing or a coin.
    alone = len(parts) == 1 and not re.search("=|when|means", text)
    found = dict(entry for entry in entries if entry)
    return [] if alone or len(found) < len(entries) else list(found.items())


def _entry(text: str, spelt: Signs) -> tuple[str, str] | None:
    for found in filter(None, (entry.fullmatch(text) for entry in _ENTRIES)):
        if place := _PLACE.fullmatch(found["meaning"]):
            return found["sign"], str(place.lastgroup)
        try:
            outcome = outcomes_of(found["meaning"], spelt)
        except AmbiguousError:
            continue
        if outcome and len(outcome) == 1:
            return found["sign"], outcome
    return None
