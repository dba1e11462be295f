"""Writes a large coded plan as JSON with NumPy, after a replay of just what is written."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from oddcoin._checker.one_fake.plan_arrays import replay_arrays
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.coded_plan import PLACES, CodedPlan
from oddcoin._notation.write.json_tree import answer_slots

Bytes = NDArray[np.uint8]
_ROWS = 50_000


def coded_plan_chunks(plan: CodedPlan) -> Iterator[str]:
    """The value of "plan", and then the "decoding" table."""
    places, coins = _places(plan), plan.puzzle.coins
    pans = [tuple(np.flatnonzero(row == ord(side)) + 1 for side in "LR") for row in places]
    tables = {offset: _outcomes(places[:, :coins], offset) for offset in plan.offsets}
    replay_arrays(plan.puzzle, pans, tables)
    numbers = _numbers(coins + 1)
    for row, (left, right) in enumerate(pans):
        lists = (_text([numbers[pan - 1], ","])[:-1] for pan in (left, right))
        yield "[,"[row > 0] + '{{"left":[{}],"right":[{}]}}'.format(*lists)
    yield '],\n "decoding": {'
    comma = ""
    if 0 in plan.puzzle.fake_counts:
        before, _ = _answer(plan, Scenario())
        yield f'"{"b" * plan.length}":{before}'
        comma = ","
    for offset, table in tables.items():
        before, after = _answer(plan, Scenario([(1, offset)]))
        # A coin that is never weighed comes last, and has one row for both ways.
        idle = offset != plan.offsets[0] and "o" * plan.length in plan.blocks
        for start in range(0, coins - idle, _ROWS):
            rows = slice(start, min(start + _ROWS, coins - idle))
            yield (
                comma
                + _text(['"', table[:, rows].T, '":' + before, numbers[rows], after + ","])[:-1]
            )
            comma = ","
    yield "}"


def _answer(plan: CodedPlan, scenario: Scenario) -> tuple[str, str]:
    """The JSON of a scenario's answer, before and after its coin."""
    text, _ = answer_slots(next(plan.puzzle.answers(scenario)))
    before, _, after = text.removeprefix('{"answer":')[:-1].partition("%d")
    return before, after


def _places(plan: CodedPlan) -> Bytes:
    """A row for each weighing, with the letter L, R or o for each coin and the first spare."""
    places = np.empty((plan.length, plan.puzzle.coins + 1), np.uint8)
    letters = np.frombuffer(PLACES.encode(), np.uint8)
    for block, start in zip([*plan.blocks, plan.spare], plan.starts, strict=True):
        for row in range(plan.length):
            run = places[row, start - 1 : start - 1 + 3 ** (plan.length - len(block))]
            if row < len(block):
                run[:] = ord(block[row])
            else:
                run.reshape(-1, 3, 3 ** (plan.length - row - 1))[:] = letters[:, None]
    return places


def _outcomes(places: Bytes, offset: int) -> Bytes:
    letters = bytes.maketrans(PLACES.encode(), b"lrb" if offset > 0 else b"rlb")
    return np.frombuffer(places.tobytes().translate(letters), np.uint8).reshape(places.shape)


def _numbers(most: int) -> Bytes:
    """The digits of 1 to `most`, a row each, with zero bytes in front of the short ones."""
    numbers = np.arange(1, most + 1, dtype=np.uint32)
    digits = np.zeros((most, len(str(most))), np.uint8)
    for power in range(digits.shape[1]):
        digits[10**power - 1 :, -1 - power] = numbers[10**power - 1 :] // 10**power % 10 + ord("0")
    return digits


def _text(columns: list[Bytes | str]) -> str:
    """Join the columns row by row; a string is the same in every row."""
    arrays = [
        np.frombuffer(c.encode(), np.uint8)[None] if isinstance(c, str) else c for c in columns
    ]
    rows = max(map(len, arrays))
    joined = np.hstack([np.broadcast_to(array, (rows, array.shape[1])) for array in arrays])
    return joined.tobytes().replace(b"\0", b"").decode("ascii")
