"""Plans for one fake under a pan limit, from the words that weigh a coin least often."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice, product
from math import inf
from operator import mul
from random import Random

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.limits import MAX_PLAN_ENDS, MAX_WEIGHINGS
from oddcoin._model.strategies.plan_rules.guarded import GuardedPlan
from oddcoin._model.strategies.strategy import Plan
from oddcoin._model.traits import Trait
from oddcoin._model.weighing import Weighing
from oddcoin._solvers.bounds.placings import WordsNeeded, words_needed
from oddcoin._solvers.effort import Effort
from oddcoin._solvers.engine import Engine, Found
from oddcoin._solvers.exact.decoding import plan_of, weighings_by_sides

# The pans that a coin goes on: i for the left of weighing i, and -i for its right.
_Placed = frozenset[int]

# Changes in a row that may bring nothing, in the first turn.
_PATIENCE, _PATIENCE_A_WEIGHING = 1000, 30


class SmallPans(Engine):
    """Starts from the words that the bound counts, and spreads them evenly over the pans.

    Against lies, the plan is repeated.
    """

    method, plans = "construction", True
    takes = frozenset({Trait.BALANCE, Trait.NAMES_FAKES, Trait.SPARE, Trait.PAN_LIMIT, Trait.LIES})

    @classmethod
    def fits(cls, knowledge: Knowledge) -> bool:
        puzzle = knowledge.puzzle
        stated = puzzle.from_options or not puzzle.lies
        return stated and puzzle.pan_limit is not None and knowledge.count <= MAX_PLAN_ENDS

    def within(self, weighings: int, turn: int) -> Found | None:
        puzzle, effort = self.knowledge.puzzle, self.standing.effort
        (needed,) = words_needed(self.knowledge)
        weighings, odd = divmod(weighings, 2 * puzzle.lies + 1)
        if odd or (least := needed.placings(weighings)) is None:
            return None
        room = 2 * (puzzle.pan_limit or 0) * weighings
        chance = Random(f"{self.standing.settings.seed} {turn}")
        # The lightest words may not come out even, so a few more placings are tried as well.
        totals = {min(least + more, room) for more in (0, 2, 4, weighings)}
        for total in sorted({total + (0 if puzzle.spare else total % 2) for total in totals}):
            if total >= least:
                layout = _Layout(needed, weighings, total, chance, effort)
                if layout.mend((_PATIENCE + _PATIENCE_A_WEIGHING * weighings) << turn):
                    return Found(partial(self._plan, layout.weighings()))
        return None

    def at_all(self) -> Found | None:
        if self.standing.weighings is not None:
            return None  # a plan by rule is there, and this may take seconds
        lengths = range(self.standing.bound.weighings, MAX_WEIGHINGS + 1)
        return next(filter(None, (self.within(length, 0) for length in lengths)), None)

    def _plan(self, weighings: list[Weighing]) -> Plan:
        puzzle = self.knowledge.puzzle
        plan = plan_of(Knowledge.of(puzzle.replace(lies=0)), weighings, self.standing.effort)
        return GuardedPlan(puzzle, plan, 2 * puzzle.lies + 1) if puzzle.lies else plan


def _mirrored(word: _Placed) -> _Placed:
    return frozenset([-pan for pan in word])


class _Layout:
    """A word for each coin. They always tell the coins apart; each pan is to get its share."""

    def __init__(
        self, needed: WordsNeeded, weighings: int, total: int, chance: Random, effort: Effort
    ) -> None:
        self._needed, self._chance, self._effort = needed, chance, effort
        self._rows = range(1, weighings + 1)
        self._pans = [way * row for row in self._rows for way in (1, -1)]
        each, odd = divmod(total, len(self._pans))
        self._excess = {pan: -each - (i < odd) for i, pan in enumerate(self._pans)}
        self._coins: dict[int, list[int]] = {pan: [] for pan in self._pans}
        self._barred = set[_Placed]() if needed.idle else {_Placed()}
        self._words: list[_Placed] = []
        for times, count in enumerate(needed.lightest(weighings) or ()):
            free = (word for word in self._drawn(times, count) if word not in self._barred)
            for word in islice(free, count):
                self._words.append(min(self._alike(word), key=self._crowding))
                self._place(len(self._words) - 1)

    def _crowding(self, word: _Placed) -> int:
        return sum([self._excess[pan] for pan in word])

    def _drawn(self, times: int, count: int) -> Iterator[_Placed]:
        """Words that place a coin so many times, in random order and perhaps more than once."""
        chance, rows = self._chance, self._rows
        if 2 * count > self._needed.available(len(rows), times):
            choices = product(combinations(rows, times), product((1, -1), repeat=times))
            every = [frozenset(map(mul, own, ways)) for own, ways in choices]
            yield from chance.sample(every, len(every))
        while True:
            yield frozenset([row * chance.choice((1, -1)) for row in chance.sample(rows, times)])

    def _alike(self, word: _Placed) -> list[_Placed]:
        return [word] if self._needed.mirrors else [word, _mirrored(word)]

    def _place(self, coin: int) -> None:
        self._effort.spend(10)
        self._barred.update(self._alike(self._words[coin]))
        for pan in self._words[coin]:
            self._coins[pan].append(coin)
            self._excess[pan] += 1

    def _lift(self, coin: int) -> None:
        self._barred.difference_update(self._alike(self._words[coin]))
        for pan in self._words[coin]:
            self._coins[pan].remove(coin)
            self._excess[pan] -= 1

    def _change(self, full: list[int], short: list[int]) -> tuple[int, _Placed]:
        """A coin and a new word for it. Not all lead to a short pan: some pass the excess on."""
        pick, kind = self._chance.choice, self._chance.randrange(6)
        to = pick(short if kind > 1 else self._pans)
        if full and kind < 5:
            away = pick(full)
        elif full or kind < 2:
            away = pick(self._pans)
        else:
            away = 0
        coin = pick(self._coins.get(away) or range(len(self._words)))
        word = self._words[coin]
        return coin, _mirrored(word) if kind == 0 else word - {away, -to} | {to}

    def mend(self, patience: int) -> bool:
        """Whether every pan gets its share before so many changes in a row bring nothing."""
        excess, wasted = self._excess, 0
        full = [pan for pan in self._pans if excess[pan] > 0]
        short = [pan for pan in self._pans if excess[pan] < 0]
        while short and (wasted := wasted + 1) < patience:
            self._effort.spend(10)
            coin, new = self._change(full, short)
            old = self._words[coin]
            gain = sum([1 if excess[pan] < 0 else -1 for pan in new - old])
            gain += sum([1 if excess[pan] > 0 else -1 for pan in old - new])
            if gain >= 0 and (new not in self._barred or new in self._alike(old)):
                self._lift(coin)
                self._words[coin] = new
                self._place(coin)
                touched = dict.fromkeys([*full, *short, *old, *new])
                full = [pan for pan in touched if excess[pan] > 0]
                short = [pan for pan in touched if excess[pan] < 0]
                wasted *= not gain
        return not (short or full)

    def weighings(self) -> list[Weighing]:
        """Coins are numbered by their first weighing, so that the pans read as runs."""
        words = sorted(self._words, key=lambda own: [*sorted((abs(p), -p) for p in own), (inf,)])
        rows = ([(row in word) - (-row in word) for word in words] for row in self._rows)
        return weighings_by_sides(rows)
