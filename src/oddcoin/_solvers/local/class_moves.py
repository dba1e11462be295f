"""Draws an even move for a class state, with the compiled annealer."""

from itertools import accumulate, chain

import numpy as np

from oddcoin._model.goals.goal import GOALS
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.patterns import Pattern
from oddcoin._solvers.bounds.counting import least_weighings, load, scenario_demand
from oddcoin._solvers.classes.even_moves import even_shares, load_terms
from oddcoin._solvers.classes.states import Move, State, part_sizes
from oddcoin._solvers.local.kernels.class_split import split_by_class

_STEPS = 2000
_TIGHT_STEPS = 60_000  # where the state has no weighing to spare


def draw_move(state: State, weighings: int, pan_limit: int, seed: int) -> Move | None:
    """A move after which counting leaves room within `weighings`, if one turns up."""
    patterns = dict(state.patterns)
    counts = scenario_demand(state.sizes, patterns)
    least = least_weighings(counts, BALANCE)
    if least > weighings:
        return None
    terms = load_terms(state.sizes, [patterns], GOALS["full"], BALANCE, least - 1)
    width = max(map(len, terms))
    holding: list[list[int]] = [[] for _ in state.sizes]
    for row, term in enumerate(terms):
        for group in {part // 3 for part, _ in term}:
            holding[group].append(row)
    thirds = even_shares(state.sizes, pan_limit, BALANCE)
    start = tuple(
        (min(third, size // 2),) * 2 for third, size in zip(thirds, state.sizes, strict=True)
    )
    parts = np.array(part_sizes(state.sizes, start), np.int64)
    third, most = -(-load(counts, least, BALANCE) // 3), 3 ** (least - 1)
    largest = split_by_class(
        np.array([[*loads, *_factors(term, width)] for term, loads in terms.items()], np.int64),
        np.fromiter(chain(*holding, range(len(terms))), np.int64),
        np.fromiter(accumulate(map(len, holding), initial=0), np.int64),
        parts,
        state.genuine,
        pan_limit,
        (third + most) // 2,
        _TIGHT_STEPS if least == weighings else _STEPS,
        seed,
    )
    if largest > (most if least == weighings else load(counts, least - 1, BALANCE) - 1):
        return None
    return tuple(zip(parts[0::3].tolist(), parts[1::3].tolist(), strict=True))


def _factors(term: Pattern, width: int) -> list[int]:
    """A term's factors as the kernel takes them, padded to `width` of them."""
    factors = []
    for i, fake in enumerate(term):
        used = sum(part == fake[0] for part, _ in term[:i])
        factors += [fake[0], used, 1 + term[:i].count(fake)]
    return factors + [0] * (3 * (width - len(term)))
