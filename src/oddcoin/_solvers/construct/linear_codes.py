"""Ternary linear codes with a given least distance, made greedily. None is stored."""

from operator import add

from oddcoin._solvers.effort import Effort

# For each weighing, 1 on the left pan, -1 on the right and 0 off. Sums wrap round modulo 3.
CodeWord = tuple[int, ...]

_WRAPPED = {-1: -1, 0: 0, 1: 1, 2: -1, 3: 0}
_MOST_CHECKS = 15  # a set of syndromes takes 3^checks bits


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
            twos = [mask | mask << size | mask << 2 * size for mask in twos]
            twos.append(((1 << size) - 1) << 2 * size)
        else:
            break
        whole = _with_signs(whole, syndrome, twos)
        for most in range(distance - 2, 0, -1):
            sums[most] |= _with_signs(sums[most - 1], syndrome, twos)
    return words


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
