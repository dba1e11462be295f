"""Pointers to another branch: "go to step 3", or "the same with heavy and light swapped"."""

from oddcoin._notation.grammar.leads import ARROW, CASE, NAME, STEP
from oddcoin._notation.grammar.lines import phrase, unsealed

_SWAPPED = r"(?:swapped|exchanged|reversed|interchanged|switched|flipped|inverted)"
_WAYS = (
    r"'?(?:heavy|heavier|light|lighter)'? ?(?:and|for|with|/) ?'?(?:heavy|heavier|light|lighter)'?"
)
_FILLER = (
    "then|do|follow|proceed|repeat|use|exactly|just|this|that|it's|it|is|the|a|same|thing|steps|procedure"
    "|as|like|in|to|of|for|by|but|with|only|image|above|before|previous|other|opposite|case|branch"
    "|argument|reasoning|applies|holds|works|likewise|similarly|tilt|way|left|right|(?:left|right)-heavy"
)
# Any other word may ask for another change than the mirror's.
_MIRROR = phrase(
    rf"(?:(?:mirror(?:ed|s)?|sym(?:metr(?:y|ic(?:al)?(?:ly)?))?"
    rf"|(?:the roles of )?{_WAYS} {_SWAPPED}"
    rf"|(?:swap|exchang|revers|interchang|switch|flip)\w* (?:the roles of )?{_WAYS})\b"
    rf"|(?:{CASE}|{STEP}) {NAME}|(?:{_FILLER})\b|[ ,;().-])+"
)
_MIRROR_WORD = phrase(rf"mirror|sym|{_WAYS}")
_JUMP = phrase(
    r"(?:then )?(?:(?:go(?: on)? ?to|(?:jump|skip|proceed|continue) (?:to|with|at)|see|do) "
    rf"(?:(?:{STEP}|{CASE}|line|node|w|s) ?)?|(?:{ARROW} ?)?(?:{STEP}|node) ?){NAME}\.?"
)
_LONGEST = 200


def mirror_of(text: str) -> str | None:
    """The label of the branch that is mirrored, or "" if none is named; None for other words."""
    text = unsealed(text) if " " in text else text
    found = _MIRROR.fullmatch(text) if len(text) < _LONGEST and _MIRROR_WORD.search(text) else None
    return (found["label"] or "").lower() if found else None


def jump_to(text: str) -> str:
    """The label of the step to go on with; "" for other words."""
    return found["label"].lower() if (found := _JUMP.fullmatch(text)) else ""
