"""What a scale is: its pans, what it objects to, what it shows, and the words for that."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from math import comb
from typing import ClassVar, NamedTuple

from oddcoin._model.traits import Trait
from oddcoin._model.weighing import Outcome, Weighing

SCALES: dict[str, Instrument] = {}
_TILTS = range(-100, 101)  # a sample, from which it is learnt which way an outcome leans


class Shown(NamedTuple):
    """An outcome in words."""

    words: str  # such as "left heavier"; readers take them back
    sentence: str
    sign: str = ""  # stands between the pans in a log: one of < = > <= >= !=
    also: tuple[str, ...] = ()  # other words that readers take


class Instrument(ABC):
    """A kind of scale. Its *tilt* is the sum of each pan's offsets times that pan's arm.

    A subclass registers under its name, which is the value of the option `scale`.
    """

    label: ClassVar[str]  # in a menu
    about: ClassVar[str]  # the sentence that it adds to a puzzle
    shown: ClassVar[Mapping[Outcome, Shown]]  # each outcome is one small letter
    trait: ClassVar[Trait] = Trait.ANY_SCALE
    pans: ClassVar[tuple[str, ...]] = ("left", "right")
    arms: ClassVar[tuple[int, ...]] = (1, -1)

    def __init_subclass__(cls, name: str) -> None:
        SCALES[name] = cls(name)

    def __init__(self, name: str) -> None:
        self.name, self.outcomes = name, tuple(self.shown)
        self.base = len(self.outcomes)
        self.words = {outcome: shown.words for outcome, shown in self.shown.items()}
        self.key = ", ".join(f"{outcome} = {words}" for outcome, words in self.words.items())
        self.is_ordinary = self.trait is Trait.BALANCE
        self.index = cache(lambda tilt: self.outcomes.index(self.shows(tilt)))

    @abstractmethod
    def shows(self, tilt: int) -> Outcome:
        """The honest outcome for a tilt."""

    def objection(self, sizes: tuple[int, ...]) -> str | None:
        """Why it cannot take pans of these sizes, as a clause; None if it can."""
        return None if all(sizes) else "a pan is empty"

    @cached_property
    def leans(self) -> dict[Outcome, set[int]]:
        """The signs of the tilts that give each outcome."""
        return {o: {(t > 0) - (t < 0) for t in _TILTS if self.shows(t) == o} for o in self.outcomes}

    @cached_property
    def mirror(self) -> dict[Outcome, Outcome]:
        """What each outcome becomes if the pans change places, where that is always the same."""
        pairs = {(self.shows(tilt), self.shows(-tilt)) for tilt in _TILTS}
        counts = Counter(outcome for outcome, _ in pairs)
        return {a: b for a, b in pairs if counts[a] == counts[b] == 1}

    def lean(self, outcome: Outcome) -> int | None:
        """How to draw an outcome: 1 with the left pan down, 0, -1, or None if it does not say."""
        return min(self.leans[outcome]) if len(self.leans[outcome]) == 1 else None

    def arm_of(self, weighing: Weighing, few: bool = False) -> Callable[[int, int], int]:
        """Like a `dict.get` from coins to the arms of their pans. With `few`, it is one."""
        pans = list(zip(weighing, self.arms, strict=True))
        if few:
            return {coin: arm for pan, arm in pans for coin in pan}.get
        return lambda coin, off: next((arm for pan, arm in pans if coin in pan), off)

    def outcome(self, scenario: Iterable[tuple[int, int]], weighing: Weighing) -> Outcome:
        """The honest outcome of a legal weighing."""
        pans = list(zip(weighing, self.arms, strict=True))
        return self.shows(
            sum([a * off for coin, off in scenario for pan, a in pans if coin in pan])
        )

    def misreadings(self, path: str, lies: int, start: int = 0) -> Iterator[str]:
        """A plan's outcomes as they may be shown, with up to `lies` wrong from `start` on."""
        yield path
        for i in range(start, len(path)) if lies else ():
            for wrong in self.outcomes:
                if wrong != path[i]:
                    yield from self.misreadings(path[:i] + wrong + path[i + 1 :], lies - 1, i + 1)

    def volume(self, weighings: int, lies: int) -> int:
        """How many sequences of outcomes one scenario can give with up to `lies` wrong ones."""
        return sum(comb(weighings, wrong) * (self.base - 1) ** wrong for wrong in range(lies + 1))
