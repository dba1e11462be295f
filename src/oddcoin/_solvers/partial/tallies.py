"""Patterns packed into integers, and sets of them packed into bits.

A *tally* has a field for each class, which counts its light and its heavy fakes. The lowest field
is a *tag* that stands for the right answer, so that a class can be forgotten. Joining two classes
adds their fields.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

from oddcoin._model.patterns import Pattern

FIELD = 14
ONE_FIELD = (1 << FIELD) - 1
_HEAVY = 1 << FIELD // 2

# Layer e holds the tallies that are possible with e or more lies left.
Layers = tuple[frozenset[int], ...]


def tally_of(pattern: Pattern, tag: int) -> int:
    """A pattern's tally."""
    return tag + sum((_HEAVY if offset > 0 else 1) << FIELD * (g + 1) for g, offset in pattern)


@cache
def fakes_in(field: int) -> tuple[int, int]:
    """How many heavy and how many light fakes a field counts."""
    return divmod(field, _HEAVY)


def filled_fields(tally: int) -> Iterator[tuple[int, int]]:
    """Each class that holds a fake, with its field."""
    group = 0
    while tally := tally >> FIELD:
        if field := tally & ONE_FIELD:
            yield group, field
        group += 1


def unpacked(tally: int) -> Pattern:
    """A tally's pattern."""
    pattern: list[tuple[int, int]] = []
    for group, field in filled_fields(tally):
        heavy, light = fakes_in(field)
        pattern += [(group, -1)] * light + [(group, 1)] * heavy
    return tuple(pattern)


@cache
def halvings(field: int) -> list[int]:
    """Each share of a field's fakes that one of two parts can hold."""
    heavy, light = fakes_in(field)
    return [h * _HEAVY + n for h in range(heavy + 1) for n in range(light + 1)]


@cache
def _thirdings(field: int) -> list[int]:
    pairs = ((a, b) for a in halvings(field) for b in halvings(field - a))
    return [a | b << FIELD | field - a - b << 2 * FIELD for a, b in pairs]


def cut_count(tally: int) -> int:
    """How many tallies one becomes if each class is cut in three."""
    count = 1
    for _, field in filled_fields(tally):
        for n in fakes_in(field):
            count *= (n + 1) * (n + 2) // 2
    return count


def regrouped(layers: Layers, sources: Iterable[Iterable[int]]) -> Layers:
    """The tallies over new classes, each made of some old ones. The others are forgotten."""
    shifts = [(FIELD * (g + 1), FIELD * i) for i, own in enumerate(sources, 1) for g in own]
    new = {
        tally: (tally & ONE_FIELD) + sum([(tally >> a & ONE_FIELD) << b for a, b in shifts])
        for tally in layers[0]
    }
    return tuple([frozenset([new[tally] for tally in layer]) for layer in layers])


class Register:
    """Gives each tally a bit when it first comes up, and keeps masks of those bits."""

    def __init__(self) -> None:
        self.tallies: list[int] = []
        self.fields: list[dict[int, int]] = []
        self.tagged: defaultdict[int, int] = defaultdict(int)
        self.holding: defaultdict[int, dict[int, int]] = defaultdict(dict)  # by class and field
        self.touching: defaultdict[int, int] = defaultdict(int)
        self.tilting = [0, 0, 0]  # by outcome, if the classes are the parts of a weighing
        self._bits: dict[int, int] = {}
        self._cuts: dict[int, int] = {}

    def mask(self, tallies: Iterable[int]) -> int:
        """The bits of some tallies."""
        known = self._bits.get
        return sum([known(tally) or self._add(tally) for tally in tallies])

    def cut_mask(self, tallies: Iterable[int]) -> int:
        """The bits of all that they become if class i is cut into parts 3i to 3i + 2."""
        return sum([self._cuts.get(tally) or self._cut(tally) for tally in tallies])

    def members(self, mask: int) -> list[int]:
        """The numbers of the bits that are set."""
        digits, found, at = bin(mask)[::-1], [], -1
        while (at := digits.find("1", at + 1)) >= 0:
            found.append(at)
        return found

    def layers(self, masks: Iterable[int]) -> Layers:
        """The tallies of each mask that is not empty."""
        return tuple([frozenset([self.tallies[at] for at in self.members(m)]) for m in masks if m])

    def beyond(self, group: int, size: int) -> int:
        """The tallies with more fakes in a class than so many coins."""
        return sum([m for field, m in self.holding[group].items() if sum(fakes_in(field)) > size])

    def _cut(self, tally: int) -> int:
        ways = [
            [way << FIELD * (3 * group + 1) for way in _thirdings(field)]
            for group, field in filled_fields(tally)
        ]
        self._cuts[tally] = self.mask([sum(way, tally & ONE_FIELD) for way in product(*ways)])
        return self._cuts[tally]

    def _add(self, tally: int) -> int:
        self._bits[tally] = bit = 1 << len(self.tallies)
        self.tallies.append(tally)
        self.fields.append(fields := dict(filled_fields(tally)))
        self.tagged[tally & ONE_FIELD] |= bit
        tilt = 0
        for group, field in fields.items():
            self.holding[group][field] = self.holding[group].get(field, 0) | bit
            self.touching[group] |= bit
            heavy, light = fakes_in(field)
            tilt += (1, -1, 0)[group % 3] * (heavy - light)
        self.tilting[(tilt <= 0) + (tilt < 0)] |= bit
        return bit
