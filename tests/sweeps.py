"""Long sweeps run as seeded samples, unless ODDCOIN_WHOLE_SWEEPS=1, which `make sweep` sets."""

import os
import random
from math import ceil

WHOLE = os.environ.get("ODDCOIN_WHOLE_SWEEPS") == "1"


def sampled(items, share, seed):
    """That share of the items, in their order. Tests that sweep alike give different seeds."""
    items = list(items)
    if WHOLE:
        return items
    places = random.Random(str(seed)).sample(range(len(items)), ceil(share * len(items)))
    return [items[place] for place in sorted(places)]


def so_many(usually, whole):
    """How many random cases to try."""
    return whole if WHOLE else usually
