"""A naive solver, as truth for the tests. It tries every weighing and knows no symmetry.

A set of scenarios is an integer, with a bit for each. `cases` is knowledge: at index e, the
scenarios that are possible with exactly e lies left. A row is a weighing, as the sets that give
each outcome.
"""

from functools import cache
from itertools import count, product
from math import comb

from oddcoin._model.weighing import Weighing

# Each scale's outcomes, and the place among them of a tilt to the left, of none, and to the right.
SCALES = {"balance": ("lbr", (0, 1, 2)), "level": ("bt", (1, 0, 1)), "one-sided": ("hn", (0, 1, 1))}


@cache
def _placements(size):
    """Every way to put some of this many coins on each pan, legal or not."""
    coins = range(1, size + 1)
    every = (
        tuple(tuple(c for c in coins if places[c - 1] == side) for side in (1, -1))
        for places in product((1, -1, 0), repeat=size)
    )
    return [(pans, Weighing.of(*pans)) for pans in every if all(pans)]


_LEGAL = {}


def _legal(puzzle):
    """The placements that the puzzle allows. Puzzles that differ only in their fakes share them."""
    rules = getattr(puzzle.objection, "__self__", None)
    key = None
    if getattr(rules, "from_options", False):
        key = repr(rules.replace(fakes=1, weight="light", goal="full", lies=0, fixed=False))
    if key is None or key not in _LEGAL:
        every = _placements(puzzle.all_coins)
        _LEGAL[key] = [pans for pans, weighing in every if puzzle.objection(weighing) is None]
    return _LEGAL[key]


class Brute:
    def __init__(self, puzzle, counting=True):
        """With `counting`, it cuts by volumes if each scenario has an answer of its own."""
        self.puzzle, self.scenarios = puzzle, list(puzzle.scenarios())
        self.outcomes, self.places = SCALES[puzzle.scale]
        answers = [set(puzzle.answers(scenario)) for scenario in self.scenarios]
        self.covers = {
            sum(1 << i for i, right in enumerate(answers) if answer in right)
            for answer in set().union(*answers)
        }
        self.counting = counting and self.covers == {1 << i for i in range(len(answers))}
        self.root = (0,) * puzzle.lies + ((1 << len(answers)) - 1,)
        self.loads = cache(self._loads)
        self.weighings = {pans: self.row(*pans) for pans in _legal(puzzle)}
        self.rows = sorted({tuple(sorted(row)) for row in self.weighings.values()})
        self.adaptive, self.total = cache(self._adaptive), cache(self._total)
        self.settled, self.fixed = cache(self._settled), cache(self._fixed)

    def row(self, left, right):
        row = [0] * len(self.outcomes)
        for (a, these), (b, those) in product(self.loads(tuple(left)), self.loads(tuple(right))):
            row[self.places[1 - (a > b) + (a < b)]] |= these & those
        return tuple(row)

    def _loads(self, pan):
        """Each sum that the offsets on a pan can have, with the scenarios that give it."""
        loads = {}
        for i, scenario in enumerate(self.scenarios):
            load = sum([offset for coin, offset in scenario if coin in pan])
            loads[load] = loads.get(load, 0) | 1 << i
        return list(loads.items())

    def split(self, cases, row):
        if len(cases) == 1:
            return [(cases[0] & true,) for true in row]
        pairs = list(zip(cases, (*cases[1:], 0), strict=True))
        return [tuple([same & true | more & ~true for same, more in pairs]) for true in row]

    def after(self, history):
        cases = self.root
        for weighing, outcome in history:
            cases = self.split(cases, self.row(*weighing))[self.outcomes.index(outcome)]
        return cases

    def _settled(self, cases):
        possible = sum(cases)
        return not possible or any(possible & cover == possible for cover in self.covers)

    def _too_many(self, cases, weighings):
        if not self.counting:
            return weighings == 0
        ways = sum(
            scenarios.bit_count() * comb(weighings, e) * (len(self.outcomes) - 1) ** e
            for lies, scenarios in enumerate(cases)
            for e in range(lies + 1)
        )
        return ways > len(self.outcomes) ** weighings

    def solvable(self, cases):
        groups = {sum(cases)}
        for row in self.rows:
            groups = {group & true for group in groups for true in row}
        return all(self.settled((group,)) for group in groups)

    def wins(self, cases, row, weighings):
        """Whether a strategy within `weighings` starts with this row."""
        parts = sorted(self.split(cases, row), key=lambda part: -part[-1].bit_count())
        return all(self.adaptive(part, weighings - 1) for part in parts)

    def _adaptive(self, cases, weighings):
        if self.settled(cases) or self._too_many(cases, weighings):
            return self.settled(cases)
        if weighings == 1:  # as below, but this is where the time goes
            return any(all(map(self.settled, self.split(cases, row))) for row in self.rows)
        return any(self.wins(cases, row, weighings) for row in self.rows)

    def _fixed(self, frontier, weighings, start):
        if not all(self.adaptive(cases, weighings) for cases in frontier):
            return False
        for index in range(start, len(self.rows)) if frontier else ():
            parts = (part for cases in frontier for part in self.split(cases, self.rows[index]))
            if self.fixed(frozenset(p for p in parts if not self.settled(p)), weighings - 1, index):
                return True
        return not frontier

    def within(self, cases, weighings, as_plan=False):
        if as_plan and not self.settled(cases):
            return self.fixed(frozenset([cases]), weighings, 0)
        return self.adaptive(cases, weighings)

    def fewest(self, cases, as_plan=False):
        """The fewest weighings in the worst case; None if no number is enough."""
        if not self.solvable(cases):
            return None
        return next(w for w in count() if self.within(cases, w, as_plan))

    def _total(self, cases, weighings):
        if self.settled(cases) or weighings == 0:
            return 0 if self.settled(cases) else float("inf")
        splits = [parts for row in self.rows if cases not in (parts := self.split(cases, row))]
        rest = weighings and weighings - 1
        below = min(sum(self.total(part, rest) for part in parts) for parts in splits)
        return sum(cases).bit_count() + below


def fewest_weighings(puzzle):
    """The fewest weighings in the worst case; None if no number is enough."""
    brute = Brute(puzzle)
    return brute.fewest(brute.root, puzzle.fixed)


def least_total(puzzle, weighings=None):
    """The least sum of weighings over the scenarios, with none taking more than `weighings`."""
    brute = Brute(puzzle)
    return brute.total(brute.root, weighings)
