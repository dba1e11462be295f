"""Logs and matrices as a program prints its lists."""

import re

from oddcoin._notation.grammar.lines import phrase
from oddcoin._notation.read.layouts.draft import Draft, Numbered

_BRACKETS = re.compile(r"\s*+(?:\w+ ?= ?)?[\[\]][\s,;]*+")
_ROWS = re.compile(
    r"\s*+(?:\w+ ?= ?)?(?:[\w.]+\()?((?:[\s,]*+\[++[-+\d\s,.'LRo]++\]++)++)[\s,;)]*+"
)
_STRING = re.compile(r"""["']([^"'\n]{1,2000})["']""")
_LIST = re.compile(rf"(?:\w+ ?= ?)?[\s\[(]*+(?:{_STRING.pattern}[\s,;\[\]()]*+)+")
WHOLE_READING = phrase(r".+(?:[<=>].+|[ :](?:even|up|down|balanced?|\w+ (?:heavier|lighter)))")


def read_lists(draft: Draft) -> None:
    """Unpack ["AB CD even", "A C up"], and [["AB", "CD", "even"], ["A", "C", "up"]]."""
    if not re.search("[\"']", draft.text):
        return
    lines: list[Numbered] = []
    for number, text in draft.lines:
        if _LIST.fullmatch(text):
            lists = [
                strings for part in re.split(r"[\])]", text) if (strings := _STRING.findall(part))
            ]
            if all(WHOLE_READING.fullmatch(string) for strings in lists for string in strings):
                lines += [(number, string) for strings in lists for string in strings]
                continue
            if all(len(strings) == 3 for strings in lists) and re.search(r"[\[(]", text):
                lines += [(number, "{} v {}: {}".format(*strings)) for strings in lists]
                continue
        if not _BRACKETS.fullmatch(text):
            lines.append((number, text))
    draft.lines = lines


def read_nested_rows(draft: Draft) -> None:
    """Give each row of [[1, -1, 0], [1, 0, -1]] a line of its own."""
    if draft.own or not re.search(r"\[\s*+\[", draft.text):
        return
    lines: list[Numbered] = []
    for number, text in draft.lines:
        if rows := _ROWS.fullmatch(text):
            lines += [(number, row) for row in re.findall(r"\[[^\[\]]++\]", rows[1])]
        elif not _BRACKETS.fullmatch(text):
            lines.append((number, text))
    draft.lines = lines
