"""A bound for plans under a pan limit: how often coins must be put on the scale.

A plan gives each coin a word, its place in each weighing. If any coin of a class may be the only
fake, and must then be named, no two of them may have the same word. If it may be off either way, no
two may have mirrored words either. Of w weighings, C(w, t) 2^t words put a coin on the scale t
times. So the coins are placed at least as often as the lightest words say, and with p coins to a
pan there is room for 2pw placings.

92 coins, one heavy, in 15 weighings: one stays off, 30 are placed once and 61 twice. That makes 152
placings, and pans of 5 have room for 150.
"""

from math import comb
from typing import NamedTuple

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.traits import BY_CLASS, Trait


class WordsNeeded(NamedTuple):
    """The words that the coins of a class must be given."""

    coins: int
    mirrors: bool  # whether a word and its mirror image may both be used
    idle: bool  # whether a coin may stay off throughout

    def available(self, weighings: int, times: int) -> int:
        """How many words that place a coin so many times can be used together."""
        if times == 0:
            return int(self.idle)
        return comb(weighings, times) << (times - (not self.mirrors))

    def lightest(self, weighings: int) -> list[int] | None:
        """How many of the lightest words place a coin 0, 1, ... times; None if words run out."""
        counts, left = list[int](), self.coins
        while left:
            if len(counts) > weighings:
                return None
            counts.append(min(left, self.available(weighings, len(counts))))
            left -= counts[-1]
        return counts

    def placings(self, weighings: int) -> int | None:
        """The fewest placings in all; None if there are too few words."""
        counts = self.lightest(weighings)
        return None if counts is None else sum(t * count for t, count in enumerate(counts))

    def least_weighings(self, pan_limit: int) -> int:
        """More weighings have more room and lighter words, so halving finds the fewest."""
        low, high = 0, self.coins
        while low < high:
            placings = self.placings(middle := (low + high) // 2)
            if placings is None or placings > 2 * pan_limit * middle:
                low = middle + 1
            else:
                high = middle
        return low


def words_needed(knowledge: Knowledge) -> list[WordsNeeded]:
    """One entry for each class to which the argument applies."""
    puzzle, patterns = knowledge.puzzle, knowledge.patterns
    named = Trait.NAMES_FAKES in puzzle.traits and puzzle.traits <= BY_CLASS
    if not (named and knowledge.wants_plan):
        return []
    ways: dict[int, set[bool]] = {}
    for group, offset in (pattern[0] for pattern in patterns if len(pattern) == 1):
        ways.setdefault(group, set()).add(offset > 0)
    # A coin that is never weighed looks like no fake at all, and shows no direction.
    return [
        WordsNeeded(
            len(knowledge.classes[group]),
            mirrors=len(own) == 1,
            idle=() not in patterns and (len(own) == 1 or not puzzle.plain_goal.signed),
        )
        for group, own in ways.items()
    ]
