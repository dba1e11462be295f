"""Words that read as a weighing, but may be a title or a remark: ANN LEE, "Plan v2", "Nice job"."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from oddcoin._notation.grammar.coins.pans import WORD, is_even_pair
from oddcoin._notation.grammar.lines import cited
from oddcoin._notation.grammar.prose.remarks import TITLE_WORDS, Prose
from oddcoin._notation.grammar.statements import Statement
from oddcoin._notation.text.errors import AmbiguousError

_A_TITLE = re.compile(r"[a-z]{3} v\d|(?i:coin|ball|plan|puzzle)")


def may_be_prose(clause: Statement, on_top: bool) -> bool:
    """Whether a weighing is made of words, with no label or outcome to show that it is one."""
    placing = clause.placing
    if not (placing and placing.left and placing.right) or clause.label or clause.outcome:
        return False
    wordy = re.search(r"[^\W\d]{2}", clause.words)
    return bool(wordy and (placing.bare or (on_top and _A_TITLE.search(clause.words))))


def is_prose(clause: Statement, others: Sequence[Statement], on_top: bool, log: bool) -> bool:
    """Whether such a weighing is none, beside the `others`. If that is in doubt, it is refused."""
    text, words = clause.words, re.findall(WORD, clause.words)
    names = {str(item).lower() for other in others for pan in other.pans or () for item in pan}
    even = is_even_pair(words) and not (text[0].isupper() and text[1:].islower())
    shouted = text.isupper() and len(words) == 2 and not TITLE_WORDS.search(text)
    runs = any(map(str.isalpha, names)) and (even or shouted)
    if not runs and Prose(others, log).is_remark(text, on_top):
        return True
    stands_out = on_top or any(other.placing and not other.placing.bare for other in others)
    if stands_out and not log and len(words) == 2 and _are_strange(words, names):
        left, right = (" ".join(word) for word in words)
        raise AmbiguousError(
            f"{cited(text)} may be a {'title' if on_top else 'remark'} or the weighing "
            f"{left} v {right}; start it with '#' if it is no weighing, or put 'v' between its pans"
        )
    return False


def _are_strange(words: Sequence[str], names: set[str]) -> bool:
    """Whether two runs repeat a letter, or are mostly of letters that no other weighing has."""
    letters, seen = "".join(words).lower(), set("".join(filter(str.isalpha, names)))
    if not letters.isalpha() or len(letters) < 3 or names >= {word.lower() for word in words}:
        return False
    in_order = set(ascii_lowercase[: len(seen | set(letters))]) >= set(letters)
    slip = in_order and len(words[0]) == len(words[1]) > 3
    unseen = 2 * len(set(letters) - seen) >= len(letters) and not in_order
    return unseen or (len(set(letters)) < len(letters) and not slip)
