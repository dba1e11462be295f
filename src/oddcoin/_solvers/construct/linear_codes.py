"""Ternary linear codes with a given least distance, made greedily. None is stored."""

from collections.abc import Iterator
from functools import cache
from itertools import count, islice, pairwise, product
from operator import add

from oddcoin._solvers.effort import Effort

# For each weighing, 1 on the left pan, -1 on the right and 0 off. Sums wrap round modulo 3.
CodeWord = tuple[int, ...]

_WRAPPED = {-1: -1, 0: 0, 1: 1, 2: -1, 3: 0}
_MOST_CHECKS = 15  # a set of syndromes takes 3^checks bits
_LAST_TRIES = 20


def linear_code(length: int, distance: int, effort: Effort) -> list[CodeWord]:
    """Words that differ pairwise in `distance` places or more. With each comes its mirror image.

    Each place gets a syndrome, and a word is in the code if its syndromes add up to nothing. Two
    words that differ in fewer places would make one syndrome a signed sum of `distance - 2` earlier
    ones, or fewer. So each place takes the first syndrome that is no such sum. Where none is left,
    it becomes a check place, and the syndromes get one more digit. For distance 3 this makes the
    Hamming codes.

    The last place is chosen, if it can be, so that some word is never 0. Then the words fall into
    threes that have one of each digit in every place, and nearly all can be used on even pans.
    """
    sums = [1] * (distance - 1)  # as bits: the sums of at most 0, 1, 2, ... syndromes so far
    whole = 1  # and the sums of all of them
    checks: list[int] = []
    twos: list[int] = []  # for each digit, the syndromes in which it is 2
    words: list[CodeWord] = [(0,) * length]
    for place in range(length):
        size, known = 3 ** len(checks), len(words)
        effort.spend(size * distance // 300 + known * length)
        choices = (place == length - 1 and whole & ~sums[-1]) or ~sums[-1]
        syndrome = (choices & -choices).bit_length() - 1
        if syndrome < size:
            digits = {check: -(syndrome // 3**i) for i, check in enumerate(checks)} | {place: 1}
            new = [digits.get(i, 0) % 3 for i in range(length)]
            for _ in range(2):
                words += [tuple([_WRAPPED[n] for n in map(add, w, new)]) for w in words[-known:]]
        elif len(checks) < _MOST_CHECKS:
            checks.append(place)
            twos = _one_more_digit(twos)
        else:
            break
        whole = _with_signs(whole, syndrome, twos)
        sums = _sums_with(sums, syndrome, twos)
    return words


@cache
def parity_checks(length: int, distance: int) -> list[CodeWord]:
    """Checks that give a coded plan of over three weighings this distance, and keep its pans even.

    The syndromes are chosen as in `linear_code`. The plan's core and orbits are even in each of its
    last three weighings, and in the core the earlier ones are all alike. So a check is even too if
    it counts just one of these: the last place, the last but one, or the others taken together.
    """
    for checks in count(2 * distance - 2):
        twos, sums = list[int](), [1] * (distance - 1)
        for _ in range(checks):
            twos = _one_more_digit(twos)
        ones = 3 ** (distance - 1) // 2
        last_two = [ones, ones * 3 ** (distance - 1)]
        for syndrome in [3**digit for digit in range(checks)] + last_two:
            sums = _sums_with(sums, syndrome, twos)
        if others := _other_syndromes(length - 2, sums, twos, 2 * distance - 2):
            return [tuple([s // 3**i % 3 for s in others + last_two]) for i in range(checks)]
    raise AssertionError


def _other_syndromes(wanted: int, sums: list[int], twos: list[int], zeros: int) -> list[int] | None:
    """So many more, whose sum has a 0 in just the first few digits."""
    units, chosen = [3**i for i in range(len(twos))], list[int]()
    while len(chosen) < wanted - 2:
        if not (free := next(_free(sums, twos), 0)):
            return None
        chosen.append(free)
        sums = _sums_with(sums, free, twos)
    for free in islice(_free(sums, twos), _LAST_TRIES):
        taken = _sums_with(sums, free, twos)[-1]
        lacking = [-sum(s // unit for s in (*chosen, free)) for unit in units]
        for digits in product(*[(1, 2) if i >= zeros else (0,) for i in range(len(units))]):
            last = sum(
                n % 3 * unit for n, unit in zip(map(add, lacking, digits), units, strict=True)
            )
            if not taken >> last & 1:
                return [*chosen, free, last]
    return None


def _free(sums: list[int], twos: list[int]) -> Iterator[int]:
    """The syndromes that may come next, in rising order."""
    free = ~sums[-1] & (1 << 3 ** len(twos)) - 1
    while free:
        yield (free & -free).bit_length() - 1
        free &= free - 1


def _one_more_digit(twos: list[int]) -> list[int]:
    size = 3 ** len(twos)
    return [*(mask | mask << size | mask << 2 * size for mask in twos), (1 << size) - 1 << 2 * size]


def _sums_with(sums: list[int], syndrome: int, twos: list[int]) -> list[int]:
    return [1, *(more | _with_signs(fewer, syndrome, twos) for fewer, more in pairwise(sums))]


def _with_signs(syndromes: int, syndrome: int, twos: list[int]) -> int:
    """The set with `syndrome` added to each member, and with it taken away."""
    once = _added(syndromes, syndrome, twos)
    return once | _added(once, syndrome, twos)


def _added(syndromes: int, syndrome: int, twos: list[int]) -> int:
    for i, mask in enumerate(twos):
        for _ in range(syndrome // 3**i % 3):
            wrapping = syndromes & mask
            syndromes = (syndromes ^ wrapping) << 3**i | wrapping >> 2 * 3**i
    return syndromes
