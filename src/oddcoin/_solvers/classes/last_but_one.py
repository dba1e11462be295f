"""Says at once whether a move can be the last but one, for few coins and a goal that names none.

Every legal weighing is a bit, and each scenario has, for each outcome, the weighings that can show
it. A weighing settles some knowledge just if no outcome can come from two scenarios with different
answers. So one OR for each scenario tries all last weighings together, and nothing is left out.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise

from oddcoin._model.instruments.instrument import Instrument
from oddcoin._model.patterns import pattern_scenarios
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.scenario import Scenario
from oddcoin._solvers.classes.states import Move, State, part_sizes
from oddcoin._solvers.effort import Effort

MOST_LISTED_COINS = 10


@lru_cache(MOST_LISTED_COINS)
def _coin_places(coins: int) -> list[tuple[int, int, int]]:
    """For each coin, the weighings that have it on the left, on the right and off."""
    every = (1 << 3**coins) - 1
    repeats = [
        every // ((1 << 3 * (run := 3**coin)) - 1) * ((1 << run) - 1) for coin in range(coins)
    ]
    return [(mask, mask << 3**coin, mask << 2 * 3**coin) for coin, mask in enumerate(repeats)]


def _by_tilt(
    coins: int, offsets: Iterable[tuple[int, int]], arms: tuple[int, ...]
) -> dict[int, int]:
    """The weighings for each sum of these coins' offsets times their arms."""
    sums = {0: (1 << 3**coins) - 1}
    for coin, offset in offsets:
        before, sums = sums, defaultdict(int)
        for total, mask in before.items():
            for arm, place in zip((*arms, 0), _coin_places(coins)[coin], strict=True):
                sums[total + arm * offset] |= mask & place
    return sums


@lru_cache(2000)
def _showing(coins: int, scenario: Scenario, scale: Instrument) -> int:
    """The weighings that show each outcome, one outcome's bits after another's."""
    tilts = _by_tilt(coins, scenario, scale.arms).items()
    return sum(mask << 3**coins * scale.index(tilt) for tilt, mask in tilts)


@lru_cache(100)
def _allowed(coins: int, genuine: int, pan_limit: int) -> int:
    """The weighings whose pans are within the limit, and which genuine coins can even out."""
    each = [(coin, 1) for coin in range(coins)]
    even, left, right = (
        sum(mask for n, mask in _by_tilt(coins, each, arms).items() if abs(n) <= most)
        for arms, most in (((1, -1), genuine), ((1, 0), pan_limit), ((0, 1), pan_limit))
    )
    return even & left & right


class LastButOne:
    """Tests the moves of one state, which has at most `MOST_LISTED_COINS` suspects."""

    def __init__(self, state: State, puzzle: Rules, pan_limit: int, effort: Effort) -> None:
        self._sizes, self._scale, self._effort = state.sizes, puzzle.instrument, effort
        coins, scale = sum(state.sizes), puzzle.instrument
        self._width, self._allowed = 3**coins, _allowed(coins, state.genuine, pan_limit)
        classes = [range(*ends) for ends in pairwise(accumulate(state.sizes, initial=0))]
        self._by_answer: defaultdict[object, list[tuple[Scenario, int, int]]] = defaultdict(list)
        for pattern, lies in state.patterns:
            self._by_answer[puzzle.plain_goal.sort_of(pattern, puzzle.coins)] += [
                (scenario, lies, _showing(coins, scenario, scale))
                for scenario in pattern_scenarios(pattern, classes)
            ]
        self._work = 20 + sum(map(len, self._by_answer.values())) * (1 + self._width // 20_000)
        effort.spend(8 * self._work)

    def allows(self, move: Move) -> bool:
        """Whether one more weighing settles each outcome of the move."""
        self._effort.spend(self._work)
        scale, width = self._scale, self._width
        places = (*scale.arms, 0)
        arms = [
            places[i % 3] for i, n in enumerate(part_sizes(self._sizes, move)) for _ in range(n)
        ]
        taken, clashing = [0] * scale.base, [0] * scale.base
        for cases in self._by_answer.values():
            shown = [0] * scale.base
            for scenario, lies, showing in cases:
                tilt = 0
                for coin, offset in scenario:
                    tilt += arms[coin] * offset
                truth = scale.index(tilt)
                shown[truth] |= -1 if lies else showing  # with a lie left, it can show anything
                for wrong in range(1, scale.base) if lies else ():
                    shown[truth - wrong] |= -1 if lies > 1 else showing
            for outcome, own in enumerate(shown):
                clashing[outcome] |= taken[outcome] & own
                taken[outcome] |= own
        for clash in clashing:
            settling = self._allowed
            for outcome in range(scale.base):
                settling &= ~(clash >> width * outcome)
            if not settling:
                return False
        return True
