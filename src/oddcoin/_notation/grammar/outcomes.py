"""The words and signs for what a scale shows."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from oddcoin._model.weighing import Outcome
from oddcoin._notation.grammar.coins.pans import LEFT, RIGHT, Items, read_pan
from oddcoin._notation.grammar.lines import cited, phrase
from oddcoin._notation.text.errors import AmbiguousError, NotationError

Signs = Mapping[str, Outcome]

SIGNS: Signs = {">": "l", "=": "b", "<": "r", "l": "l", "b": "b", "r": "r"}
MIRRORED = str.maketrans("lr", "rl")

_SCALE = (
    r"(?:(?:they|it|both|these|(?:the |both )?(?:two )?(?:scales?|pans|sides|balance|beam|groups"
    rf"|weights)|(?:the )?{LEFT} and (?:the )?{RIGHT}s?)(?:'re|'s)? )?"
)
_IS = (
    r"(?:(?:is|are|was|were|go(?:es)?|went|(?:stay|remain|weigh|tip|tilt|hang)(?:s|p?ed)?"
    r"|c[ao]mes?|move[sd]?|now|still|also|again|perfectly|exactly) ){0,3}"
)
_DOWN = (
    r"heavier|heavy|down|lower|sinks?|sank|falls?|fell|drop(?:s|ped)?|dip(?:s|ped)|descends|more"
)
_UP = r"lighter|light|up|higher|rises?|rose|lifts|less"
_LEVEL = (
    r"balanc(?:ed|es|e)|even(?:ly matched)?|equal|level|(?:the )?same(?: weight)?|match(?:es)?"
    r"|tied?|in (?:balance|equilibrium)"
)
_TILTS = r"(?:tilt|tip|lean)(?:s|p?ed)?"
_THAN = r"(?: than (?:the )?(?:other|left|right)(?: (?:one|pan|side))?)?"


def _tilt(down: str, up: str) -> str:
    return (
        rf"(?:the )?(?:{down}[ _-]{_IS}(?:{_DOWN})|{up}[ _-]{_IS}(?:{_UP})){_THAN}"
        rf"|{_SCALE}{_IS}(?:{_TILTS}(?: down)?|heavier|heavy) (?:(?:to|towards?"
        rf"|on) )?(?:the )?{down}"
        rf"|{down} {_IS}down,? (?:and )?{up} {_IS}up|{up} {_IS}up,? (?:and )?{down} {_IS}down"
        rf"|heavier(?: side| pan)?(?::| is) {down}|lighter(?: side| pan)?(?::| is) {up}"
        rf"|{down} tilt|{down} ?> ?{up}|{up} ?< ?{down}"
    )


_L, _R = f"(?:{LEFT}|l(?: pan| side)?)", f"(?:{RIGHT}|r(?: pan| side)?)"
# "up" and "down" speak of the right pan, as in the judge problem "Counterfeit Dollar".
_MEANINGS = {
    outcomes: rf"(?:{words})(?: (?:again|too|this time|as well|perfectly|exactly))?"
    for outcomes, words in {
        "l": f"{_tilt(_L, _R)}|up",
        "r": f"{_tilt(_R, _L)}|down",
        "b": rf"{_SCALE}{_IS}(?:{_LEVEL})(?: out)?|{_L} ?==? ?{_R}|no tilt|nothing moves"
        rf"|(?:there is )?no difference|equilibrium|a tie"
        rf"|neither(?: side| pan)? {_IS}(?:{_DOWN}|moves)"
        rf"|{_SCALE}do(?:es)? ?n[o']t (?:tilt|tip|move)",
        "lr": rf"{_SCALE}{_IS}(?:(?:do(?:es)? ?n[o']t|not|aren't|isn't) (?:{_LEVEL})"
        rf"|un(?:balanced|even|equal))|{_SCALE}(?:{_TILTS}|differ)(?: either way)?(?=$|[,:;.])"
        rf"|(?:one|either) (?:side|pan) {_IS}(?:{_DOWN}|{_UP})",
    }.items()
}
_IN_DOUBT = r"(?:the )?(?:left|right)(?: ?-?hand)?(?: pan| side)?|heavier|lighter|heavy|light"
_PHRASES = {outcomes: phrase(pattern) for outcomes, pattern in _MEANINGS.items()}
_DOUBTFUL = phrase(_IN_DOUBT)
_LETTER = phrase(r"(?:the )?([lr])[ <=>-](?!pan|side)")

# Any outcome in words, with those in doubt, so that they are refused by name.
ANY_OUTCOME = "|".join([*_MEANINGS.values(), _IN_DOUBT])

_COMPARISON = phrase(
    r"(?P<unclear>[<>!]=|<>)"
    r"|(?P<b>==?|\b(?:(?:balances|(?<=\d )balance(?= \d))(?: with| against)?|equals|(?:is"
    r"|are) equal to"
    r"|weigh(?:s|ed)? (?:the same|as much) as)\b)"
    r"|(?P<l>>|\b(?:(?:(?:is|are|was|were) )?heavier than|weigh(?:s|ed)? more than|outweighs?)\b)"
    r"|(?P<r><|\b(?:(?:(?:is|are|was|were) )?lighter than|weigh(?:s|ed)? less than)\b)"
)
_ONE_PAN = phrase(
    r"(?:the )?(?P<part>(?:pan|side) (?:with|holding|containing) )?(?P<coins>.+?)(?:'s)?"
    rf"(?: (?:pan|side))? {_IS}(?:(?P<l>{_DOWN})|(?P<r>{_UP})|(?P<b>{_LEVEL}))"
)
_TOWARDS = phrase(rf"{_SCALE}{_TILTS} (?:to|towards?) (?P<coins>.+)")


class Condition(NamedTuple):
    """What the scale shows. With `pans`, the outcomes hold if those stand left to right."""

    outcomes: str  # empty for "otherwise"
    pans: tuple[Items, ...] = ()
    partly: bool = False  # `pans` need only lie on the scale's
    letter: str = ""  # the L or R in "L is heavier", which may be a coin


def read_condition(text: str, signs: Signs = SIGNS) -> Condition | None:
    """An outcome in words, a comparison, or a pan that is heavier or lighter."""
    if outcomes := outcomes_of(text, signs):
        letter = _LETTER.match(text)
        return Condition(outcomes, letter=letter[1] if letter else "")
    if comparison := read_comparison(text, signs):
        return comparison
    if found := _TOWARDS.fullmatch(text):
        return Condition("l", (read_pan(found["coins"]),))
    if found := _ONE_PAN.fullmatch(text):
        pan = read_pan(found["coins"])
        return Condition(str(found.lastgroup), (pan,), bool(found["part"])) if pan else None
    return None


def outcomes_of(text: str, signs: Signs = SIGNS) -> str | None:
    """The outcomes that some words allow: one, or "lr" for any tilt. None for other words."""
    text = text.strip()
    if sign := signs.get("=" if text == "==" else text.lower()):
        return sign
    if _DOUBTFUL.fullmatch(text):
        raise AmbiguousError(
            f"{cited(text)} alone is in doubt as an outcome, since it may mean the heavier pan or "
            "the higher one; write 'left heavier' or 'right heavier'"
        )
    return next((outcomes for outcomes, words in _PHRASES.items() if words.fullmatch(text)), None)


def one_outcome(text: str, signs: Signs = SIGNS) -> Outcome:
    """The outcome that `text` states."""
    outcomes = outcomes_of(text, signs)
    if outcomes == "lr":
        raise AmbiguousError(f"{cited(text)} does not say which pan is heavier")
    if outcomes is None:
        raise NotationError(
            f"{cited(text)} is not an outcome; write l (left heavier), b (balanced) "
            "or r (right heavier)"
        )
    return SIGNS[outcomes]


def read_comparison(text: str, key: Signs = SIGNS) -> Condition | None:
    """Two pans with an outcome between them, as in "1 2 < 3 4"."""
    signs = list(_COMPARISON.finditer(text))
    if not signs:
        return None
    sign = signs[0]
    if len(signs) > 1:
        raise AmbiguousError(f"there are two outcomes, {cited(sign[0])} and {cited(signs[1][0])}")
    if sign.lastgroup == "unclear":
        raise AmbiguousError(f"{cited(sign[0])} allows two outcomes; write <, = or >")
    pans = read_pan(text[: sign.start()]), read_pan(text[sign.end() :])
    if not all(pans):
        raise NotationError(f"nothing is on the {'right' if pans[0] else 'left'} pan")
    return Condition(key.get(sign[0], str(sign.lastgroup)), pans)


def read_paths(text: str, signs: Signs) -> list[str]:
    """The paths in "bl", "L, L, E", "level, left heavier" or "LLE or RRE"; none for other text."""
    signs = {"e": "b", "n": "b", **signs}  # for "even" and "neither"
    for between in () if re.fullmatch("[A-Z][a-z]+", text) else (r"(?i),? or ", r" ?[/,] ?"):
        paths = [_path(path.strip("()[] "), signs) for path in re.split(between, text)]
        if all(paths) and len(set(map(len, paths))) == 1:
            return paths
    return []


def _path(text: str, signs: Signs) -> str:
    for steps in (text.replace(" ", ""), re.split(r" ?[,/] ?| then ", text)):
        outcomes = [None if _DOUBTFUL.fullmatch(s) else outcomes_of(s, signs) for s in steps]
        if all(outcome in SIGNS for outcome in outcomes):
            return "".join(map(str, outcomes))
    return ""
