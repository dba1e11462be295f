"""Coin names written so that they can be read back."""

import json
import re

# Words that the readers give a meaning of their own, where a coin's name could stand.
RESERVED = re.compile(
    "v|vs|versus|against|and|or|not|to|through|is|are|the|then|if|with|than|weighs?|compare"
    "|(?:coin|ball|marble)s?|heavy|light|heavier|lighter|fake|counterfeit|odd|genuine|none"
    "|mirror|mirrored|sym|symmetric|impossible|never|balances|equals",
    re.IGNORECASE,
)

# Words that could be taken for a weighing (9v10, AvB), an answer (3H), a row (LRo), a label
# (step1) or the start of a sentence.
_MISLEADING = re.compile(
    r".*\dvs?\w+|(?-i:[A-Z]+vs?[A-Z].*)|\d+[hl]|[lro01x_]{3,}|(?:weighing|step|round|test|case)\w*"
    r"|vs?\d+|else|otherwise|when|so|put|it|they",
    re.IGNORECASE,
)


def quoted(name: str) -> str:
    """A name as it is, if it is one plain word; otherwise in double quotes, escaped as in JSON."""
    misleading = not name.isdecimal() and _MISLEADING.fullmatch(name)
    if name.isalnum() and not misleading and not RESERVED.fullmatch(name):
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())
