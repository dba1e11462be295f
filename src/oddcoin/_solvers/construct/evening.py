"""Picks a word for each coin from a code, so that the pans come out even."""

from operator import add, mul, neg, sub
from random import Random

from oddcoin._solvers.construct.linear_codes import CodeWord
from oddcoin._solvers.effort import Effort

_SAMPLE = 150  # words among which a step takes the best


def _mirror(word: CodeWord) -> CodeWord:
    return tuple(map(neg, word))


def lightest_first(code: list[CodeWord], coins: int, mirrors: bool) -> list[CodeWord]:
    """The words that can be used together, those that weigh a coin least often first.

    A word and its mirror image may both be used only with `mirrors`, and then they even each other.
    """
    firsts = [word for word in code if word >= _mirror(word)]
    firsts.sort(key=lambda word: (word.count(0), word), reverse=True)
    if not mirrors:
        return firsts
    idle = [word for word in firsts[:1] if not any(word)]
    pairs = [word for first in firsts[len(idle) :] for word in (first, _mirror(first))]
    return idle + pairs if coins % 2 else pairs + idle


class Evening:
    """Starts from the lightest words, and trades one at a time."""

    def __init__(self, words: list[CodeWord], coins: int, mirrors: bool, chance: Random) -> None:
        self._mirrors, self._chance = mirrors, chance
        self._taken, self._free = words[:coins], words[coins:]
        self._places = {way: j for j, word in enumerate(self._free) for way in self._ways(word)}
        self._tilts: CodeWord = (0,) * len(words[0])
        for i in reversed(range(coins)):  # the light words come last, to even out what is left
            if not mirrors and sum(map(mul, self._tilts, self._taken[i])) > 0:
                self._taken[i] = _mirror(self._taken[i])
            self._tilts = tuple(map(add, self._tilts, self._taken[i]))

    def within(self, spare: int, steps: int, effort: Effort) -> list[CodeWord] | None:
        """The words, once no pan lacks more than `spare` coins. None proves nothing."""
        for step in range(steps):
            if max(map(abs, self._tilts)) <= spare:
                return self._taken
            # Mirroring a word moves its coin across, which cannot mend an odd number of coins.
            if not self._free and (self._mirrors or not spare):
                break
            effort.spend(10 * _SAMPLE)
            self._make_best(self._closing() or self._trades(step % 3))
        return None

    def _ways(self, word: CodeWord) -> list[CodeWord]:
        return [word] if self._mirrors or not any(word) else [word, _mirror(word)]

    def _some(self, words: list[CodeWord]) -> list[int]:
        return self._chance.sample(range(len(words)), min(len(words), _SAMPLE))

    def _closing(self) -> list[tuple[int, CodeWord]]:
        """Trades that even all pans. The tilts are a sum of words, so there may well be one."""
        wanted = (
            (i, tuple(map(sub, self._taken[i], self._tilts))) for i in self._some(self._taken)
        )
        return [(i, word) for i, word in wanted if word in self._places]

    def _trades(self, kind: int) -> list[tuple[int, CodeWord]]:
        """Coins and new words for them: one word for any coin, any for one coin, or mirrorings."""
        taken, free, pick = self._taken, self._free, self._chance.choice
        if not free or (kind == 0 and not self._mirrors):
            return [(i, _mirror(taken[i])) for i in self._some(taken)]
        if kind == 1:
            word = pick(self._ways(pick(free)))
            return [(i, word) for i in self._some(taken)]
        i = pick(range(len(taken)))
        return [(i, word) for j in self._some(free) for word in self._ways(free[j])]

    def _make_best(self, trades: list[tuple[int, CodeWord]]) -> None:
        after = [tuple(map(add, self._tilts, map(sub, new, self._taken[i]))) for i, new in trades]
        unevenness = [sum(map(mul, tilts, tilts)) for tilts in after]
        i, word = trades[best := unevenness.index(min(unevenness))]
        if (j := self._places.get(word)) is not None:
            for way in self._ways(word):
                del self._places[way]
            self._free[j] = self._taken[i]
            self._places |= dict.fromkeys(self._ways(self._taken[i]), j)
        self._taken[i], self._tilts = word, after[best]
