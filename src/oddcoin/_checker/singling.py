"""Why the two ways to single out a coin work, and how many weighings they take at most."""

from oddcoin._checker.report import Failure
from oddcoin._model.patterns import Pattern
from oddcoin._model.strategies.plan_rules.binary_field import BinaryField
from oddcoin._model.strategies.stages import Sought, Voted


def weighings_to_vote(deed: Voted, size: int, pattern: Pattern, limit: int) -> int:
    """With up to k fakes, k + 1 of any 2k + 1 other coins are genuine, and all show the same.

    An outcome that is shown k + 1 times was shown against a genuine coin, so it gives the offset.
    If fakes are all off one way, a coin that differs from a fake is genuine.
    """
    if size < 2 * deed.most + 2 or limit < 1:
        raise Failure("a vote has too few coins")
    _refuse_cancelling(pattern, deed.cancelling)
    return deed.most + 1 + len(pattern)


def weighings_to_seek(deed: Sought, size: int, pattern: Pattern, pool: int, limit: int) -> int:
    """The class is cut in halves, evened by a genuine coin. Place x of each makes the twins x.

    Twins stand opposite each other, and d(x) is the first one's offset less the second's. If some
    twins tip the scale, so does one half of them, which leads to two coins that differ. The heavier
    is then weighed against a genuine coin: either it is heavy, or the other is light.

    The first weighing is half against half. It tilts if the fakes are odd in number. If it
    balances and fakes cannot cancel, each half holds as many. Where they can, more weighings
    follow, in which twins change pans by a bit of x, x^3, ... x^(2t - 1) in a binary field, for up
    to 2t + 1 fakes. Suppose that all balance, and that d is not 0 throughout. Divide d by 2 if all
    of it is even. Some x then have an odd d, and their powers 0, 1, 3, ... each add up to 0 in the
    field. Squaring gives the even powers up to 2t. But the powers 0 to 2t of up to 2t + 1 different
    elements are independent (Vandermonde). So d is 0, and the halves are alike.

    Either way the second half has half the fakes, and is searched in its turn.
    """
    field = BinaryField(deed.modulus)
    if pool < 1 or (size + 1) // 2 > limit:
        raise Failure("a weighing is not legal")
    if field.modulus and not (field.is_field() and size <= 2 << field.degree):
        raise Failure("the labels do not lie in a field")
    _refuse_cancelling(pattern, bool(field.modulus))
    most, fakes, spent, worst = deed.most, len(pattern), 0, 0
    while most:
        size = (size + 1) // 2
        halvings = (size - 1).bit_length()
        if fakes % 2:
            return max(worst, spent + 1 + halvings + 1)
        spent += 1 + (
            halvings + (most // 2 - 1) * field.degree if field.modulus and most > 1 else 0
        )
        worst = spent + (halvings + 1 if fakes else 0)
        most, fakes = most // 2, fakes // 2
    return worst


def _refuse_cancelling(pattern: Pattern, allowed: bool) -> None:
    if not allowed and len({offset for _, offset in pattern}) > 1:
        raise Failure("fakes may cancel")
