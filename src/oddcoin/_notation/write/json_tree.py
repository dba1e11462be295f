"""Writes a strategy as JSON. A subtree that is used many times becomes one format string."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from oddcoin._model.goals.goal import FIELDS, Answer
from oddcoin._model.strategies.flat_tree import FlatNode, FlatTree
from oddcoin._model.strategies.renamed import Renamed
from oddcoin._model.strategies.strategy import Node, Strategy
from oddcoin._model.weighing import OUTCOMES

_MOST_IN_ONE = 1000  # leaves in a subtree that is written in one piece
_MOST_KEPT = 5000

# JSON with %d for each coin, and those coins.
Form = tuple[str, list[int]]

compact = json.JSONEncoder(separators=(",", ":")).encode


def slots(count: int) -> str:
    """A JSON list with room for `count` coins."""
    return "[" + ("%d," * count)[:-1] + "]"


def answer_slots(answer: Answer) -> Form:
    """An answer's JSON, with its coins left open."""
    fields = FIELDS[answer.goal]
    if fields[0] not in ("heavy", "fake", "genuine"):
        return compact({"answer": answer.to_dict()}).replace("%", "%%"), []
    lists = ",".join([f'"{field}":{slots(len(getattr(answer, field)))}' for field in fields])
    return f'{{"answer":{{{lists}}}}}', list(chain(*answer.groups))


class TreeWriter:
    """Writes one strategy.

    A format string cannot sort the coins that fill it. So it is used only for large trees whose
    answers name one coin, and only there may a pan list its coins out of order.
    """

    def __init__(self, strategy: Strategy | None, one_fake: bool) -> None:
        # Templates are held beside what is known of them, so that their ids stay their own.
        self._leaves: dict[int, tuple[Node, int]] = {}
        self._forms: dict[int, tuple[Node, Form]] = {}
        self.ends = self._count(strategy)
        self._in_bulk = one_fake and self.ends > _MOST_IN_ONE

    def _count(self, here: Strategy | None) -> int:
        """How many answers a strategy has at its ends."""
        if not isinstance(here, Node):
            return here is not None
        if isinstance(here, Renamed):
            return self._count(here.template)
        if isinstance(here, FlatNode) and not here.at:
            return here.tree.ends
        if id(here) not in self._leaves:
            self._leaves[id(here)] = here, sum(self._count(here.after(o)) for o in OUTCOMES)
        return self._leaves[id(here)][1]

    def chunks(self, here: Strategy | None, names: Sequence[int] | None = None) -> Iterator[str]:
        """The JSON, with each coin written as `names[coin]` if names are given."""
        if isinstance(here, Renamed):
            inner = [
                0,
                *(here.renaming if names is None else map(names.__getitem__, here.renaming)),
            ]
            yield from self.chunks(here.template, inner)
        elif isinstance(here, FlatNode):
            yield from _flat_chunks(here.tree, here.at, names or range(here.tree.coins + 1))
        elif not isinstance(here, Node):
            yield "null" if here is None else _answer_text(here, names)
        elif not self._in_bulk or self._count(here) > _MOST_IN_ONE:
            left, right = (_listed(pan, names) for pan in here.weighing)
            yield f'{{"left":[{left}],"right":[{right}]'
            for outcome in OUTCOMES:
                yield f',"{outcome}":'
                yield from self.chunks(here.after(outcome), names)
            yield "}"
        else:
            yield _filled(self._form(here), names)

    def _form(self, here: Strategy | None) -> Form:
        if not isinstance(here, Node):
            return ("null", []) if here is None else answer_slots(here)
        if isinstance(here, Renamed):
            text, coins = self._form(here.template)
            return text, list(map([0, *here.renaming].__getitem__, coins))
        if id(here) not in self._forms:
            text, coins = _weighing_form(here)
            for outcome in OUTCOMES:
                more_text, more_coins = self._form(here.after(outcome))
                text += f',"{outcome}":{more_text}'
                coins += more_coins
            if len(self._forms) > _MOST_KEPT:
                self._forms.clear()
            self._forms[id(here)] = here, (text + "}", coins)
        return self._forms[id(here)][1]


def _flat_chunks(tree: FlatTree, root: int, names: Sequence[int]) -> Iterator[str]:
    """The JSON of a flat tree, read straight from its cells."""
    cells = tree.cells
    pieces: list[str] = []
    stack: list[int | str] = [root]
    while stack:
        link = stack.pop()
        if isinstance(link, str):
            pieces.append(link)
        elif link >= 0:
            left, right = (_listed(pan, names) for pan in tree.pans(link))
            pieces.append(f'{{"left":[{left}],"right":[{right}],"l":')
            down, level, up = (child or "null" for child in cells[link : link + 3])
            stack += "}", up, ',"r":', level, ',"b":', down
        elif tree.goal == "full":  # nearly all that is written, so worth a short cut
            fakes = cells[-link : tree.width - link]
            heavy = _listed([coin for coin in fakes if coin > 0], names)
            light = _listed([-coin for coin in fakes if coin < 0], names)
            pieces.append(f'{{"answer":{{"heavy":[{heavy}],"light":[{light}]}}}}')
        else:
            pieces.append(_answer_text(tree.answer(link), names))
        if len(pieces) > _MOST_KEPT or not stack:
            yield "".join(pieces)
            pieces.clear()


def _listed(coins: Iterable[int], names: Sequence[int] | None) -> str:
    return ",".join(map(str, coins if names is None else sorted(map(names.__getitem__, coins))))


def _answer_text(answer: Answer, names: Sequence[int] | None) -> str:
    named = answer if names is None else answer.renamed(names.__getitem__)
    return _filled(answer_slots(named), None)


def _weighing_form(node: Node) -> Form:
    left, right = node.weighing
    return f'{{"left":{slots(len(left))},"right":{slots(len(right))}', [*left, *right]


def _filled(form: Form, names: Sequence[int] | None) -> str:
    text, coins = form
    return text % tuple(coins if names is None else map(names.__getitem__, coins))
