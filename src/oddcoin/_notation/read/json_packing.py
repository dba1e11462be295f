"""A large tree from JSON as arrays, which the checker replays many times faster than nodes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from oddcoin._checker.packed import CoinLists, Irregular, PackedTree, can_pack, pack_tree
from oddcoin._model.limits import MAX_WEIGHINGS
from oddcoin._model.puzzles.rules import Rules

if TYPE_CHECKING:
    from oddcoin._notation.read.json_reader import _Part


def read_packed(root: _Part, puzzle: Rules) -> PackedTree | None:
    """The tree, if all of it is well formed and legal, whether or not it can be reached."""
    if not can_pack(puzzle):
        return None
    packer = _Packer(puzzle.goal.signed)
    try:
        top = packer.link(root, 0)
        return pack_tree(puzzle, top, packer.depth, packer.links, packer.pans, packer.fakes)
    except (Irregular, RecursionError):
        return None


class _Packer:
    """Visits each part once and in the order of the file, since most time goes on fetching it."""

    def __init__(self, signed: bool) -> None:
        self._signed, self.depth = signed, 0
        self.links: list[int] = []
        self.pans, self.fakes = CoinLists([], []), CoinLists([], [])

    def link(self, part: _Part | None, above: int) -> int:
        """Add a part that has so many weighings above it, and all below it."""
        if part is None:
            return 0
        if part.pans or part.after:
            raise Irregular
        if (said := part.answer) is not None:
            first, second = (said.heavy, said.light) if self._signed else (said.fake, ())
            weighs = part.left or part.right or part.l or part.b or part.r
            if weighs or first is None or second is None:
                raise Irregular
            sign, lists = -1, self.fakes
        else:
            if (depth := above + 1) > self.depth:
                self.depth = depth
                if depth > MAX_WEIGHINGS:
                    raise Irregular
            below = self.link(part.l, depth), self.link(part.b, depth), self.link(part.r, depth)
            self.links += below
            first, second = part.left, part.right
            sign, lists = 1, self.pans
        sizes, coins = lists.sizes, lists.coins
        sizes += len(first), len(second)
        coins += first
        coins += second
        return sign * (len(sizes) >> 1)
