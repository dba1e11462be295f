"""Random numbers from a state that the caller holds, so that threads cannot disturb each other."""

from oddcoin._compiled.jit import helper


@helper
def advance(state: int) -> int:
    """The next state of Knuth's linear congruential generator, which wraps at 64 bits."""
    return state * 6364136223846793005 + 1442695040888963407


@helper
def below(state: int, count: int) -> int:
    """A number from 0 to `count` - 1, taken from the state's high bits, which are the good ones."""
    return (state >> 33 & 0x7FFFFFFF) * count >> 31
