"""Weighings, answers and outcomes as they are typed at a prompt."""

import pytest

from oddcoin import AmbiguousError, IllegalError, Puzzle
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.weighing import Weighing
from oddcoin._notation.read.typed import read_answer, read_outcome, read_weighing

TWELVE = Puzzle(12)


@pytest.mark.parametrize(
    ("text", "left", "right"),
    [
        ("9v10", [9], [10]),
        ("12 v 1", [12], [1]),
        ("12 v 34", [1, 2], [3, 4]),
        ("1234 v 5678", [1, 2, 3, 4], [5, 6, 7, 8]),
        ("9 10 11 v 123", [9, 10, 11], [1, 2, 3]),
        ("a-c vs D..F", [1, 2, 3], [4, 5, 6]),
        ("1 to 3 against 4 - 6", [1, 2, 3], [4, 5, 6]),
        ("Left: 1 2, Right: 3 4", [1, 2], [3, 4]),
        ("put 1 and 2 on the left and 3 and 4 on the right", [1, 2], [3, 4]),
        ("[ L L R R o ]", [1, 2], [3, 4]),
        ("L v A", [12], [1]),
        ("\uff11 v \uff12", [1], [2]),
    ],
)
def test_typed_weighings(text, left, right):
    assert read_weighing(text, TWELVE) == Weighing.of(left, right)


def test_v_as_a_coin():
    for text in ("U V v W X", "u v v w x", "UV v WX", "U V V W X"):
        assert read_weighing(text, Puzzle(26)) == Weighing.of([21, 22], [23, 24])


def test_typed_weighing_must_be_legal():
    with pytest.raises(IllegalError, match="uneven"):
        read_weighing("1 2 v 3", TWELVE)


@pytest.mark.parametrize(
    ("text", "options", "answer"),
    [
        *((t, {}, {"heavy": [3], "light": []}) for t in ("3 heavy", "3+", "3H", "heavy: 3", "C+")),
        *((t, {}, {"heavy": [3], "light": []}) for t in ("ball 3 is heavy.", "3 is the heavy one")),
        *(
            (t, {}, {"heavy": [], "light": [3]})
            for t in ("3-", "C is light", "c lighter", "3 (light)")
        ),
        ("coin 3 is fake and light", {}, {"heavy": [], "light": [3]}),
        ("3", {"weight": "light"}, {"heavy": [], "light": [3]}),
        ("1 and 2 are heavy, 5 is light", {"fakes": 3}, {"heavy": [1, 2], "light": [5]}),
        ("1+ 5-", {"fakes": 2}, {"heavy": [1], "light": [5]}),
        ("no fake", {"fakes": (0, 1)}, {"heavy": [], "light": []}),
        ("the fake is 3", {"goal": "which"}, {"fake": [3]}),
        ("3 7", {"goal": "which", "fakes": 2}, {"fake": [3, 7]}),
        ("heavy", {"goal": "direction"}, {"direction": "heavy"}),
        ("there are 2 fakes", {"goal": "count", "fakes": (0, 2)}, {"count": 2}),
        ("2", {"goal": "count", "fakes": (0, 2)}, {"count": 2}),
        ("4 is genuine", {"goal": "one-genuine"}, {"genuine": [4]}),
    ],
)
def test_typed_answers(text, options, answer):
    assert read_answer(text, Puzzle(12, **options)).to_dict() == answer


def test_typed_outcomes():
    said = ["L", ">", "up", "right lighter", "b", "=", "even", "Balanced.", "r", "<", "down"]
    assert "".join(read_outcome(text, BALANCE) for text in said) == "llllbbbbrrr"
    with pytest.raises(AmbiguousError):
        read_outcome("left", BALANCE)
