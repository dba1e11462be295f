"""The construction of plans for one fake. docs/method.md proves it."""

from collections.abc import Iterator
from functools import cache
from itertools import count, product
from operator import add

from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.strategies.coded_plan import CODED, PLACES, CodedPlan
from oddcoin._model.strategies.strategy import Plan
from oddcoin._solvers.construct.one_fake import Construction

_MIRROR = str.maketrans("LR", "RL")
_TURN = str.maketrans("LRo", "RoL")
_TILT = {"L": 1, "R": -1, "o": 0}

_Core = tuple[tuple[str, ...], str]


class Codes(Construction):
    """The same verdicts for plans."""

    takes, plans = CODED, True

    def _make(self, weighings: int) -> Plan:
        return construct_plan(self.knowledge.puzzle, weighings)


def construct_plan(puzzle: Rules, at_least: int) -> CodedPlan:
    """The shortest coded plan of `at_least` weighings, for a puzzle that some plan solves."""
    return next(plan for length in count(at_least) if (plan := _plan(puzzle, length)))


def _plan(puzzle: Rules, length: int) -> CodedPlan | None:
    """Most coins take codes in orbits, which are even by themselves. A core takes the rest."""
    signed = puzzle.only_way is not None
    width = min(length, 2 if signed else 3)
    orbit = 2 if signed else 3
    room = orbit * sum(3 ** (length - len(seed)) for seed in _seeds(length, signed))
    weigh_all = 0 in puzzle.fake_counts or (puzzle.goal.signed and not signed)
    cores = _cores(width, signed, weigh_all, min(puzzle.spare, 1))
    for size, (codes, spare) in sorted(cores.items()):
        rest = puzzle.coins - size
        if 0 <= rest <= room and rest % orbit == 0:
            *core, spare = (
                ("o" if signed else code[:1]) * (length - width) + code for code in (*codes, spare)
            )
            return CodedPlan(
                puzzle, length, [*core, *_orbits(rest // orbit, length, signed)], spare
            )
    return None


def _seeds(length: int, signed: bool) -> list[str]:
    """Prefixes whose orbits hold, once each, the usable codes that are not in the core."""
    if signed:
        return ["o" * lead + "L" for lead in range(length - 2)]
    return ["L" * lead + "R" for lead in range(1, length - 2)]


def _orbits(wanted: int, length: int, signed: bool) -> Iterator[str]:
    """Blocks that hold `wanted` orbits of codes."""
    prefixes = _seeds(length, signed)[::-1]
    while wanted:
        prefix = prefixes.pop()
        if (size := 3 ** (length - len(prefix))) > wanted:
            prefixes += [prefix + place for place in reversed(PLACES)]
            continue
        wanted -= size
        yield prefix
        if signed:
            yield prefix.translate(_MIRROR)
        else:
            yield prefix.translate(_TURN)
            yield prefix.translate(_TURN).translate(_TURN)


@cache
def _cores(width: int, signed: bool, weigh_all: bool, spares: int) -> dict[int, _Core]:
    """For each size that there is, short codes that make even pans, and the spare coin's code."""
    idle = "o" * width
    codes = ["".join(code) for code in product(PLACES, repeat=width)]
    if weigh_all:
        codes.remove(idle)
    # If the fake may be off either way, a code and its mirror image cannot both be used.
    rivals = {frozenset([code] if signed else [code, code.translate(_MIRROR)]) for code in codes}
    reached: dict[tuple[int, ...], tuple[str, ...]] = {(0,) * (width + 1): ()}
    for choices in sorted(map(sorted, rivals)):
        steps = [(code, (1, *map(_TILT.__getitem__, code))) for code in choices]
        for sums, chosen in list(reached.items()):
            for code, step in steps:
                moved = tuple(map(add, sums, step))
                if max(map(abs, moved[1:]), default=0) <= 3:
                    reached.setdefault(moved, (*chosen, code))
    cores: dict[int, _Core] = {}
    for (size, *tilts), chosen in sorted(reached.items(), key=lambda item: any(item[0][1:])):
        spare = "".join("oRL"[tilt] for tilt in tilts if abs(tilt) <= spares)
        if len(spare) == width:
            cores.setdefault(size, (chosen, spare))
    return cores
