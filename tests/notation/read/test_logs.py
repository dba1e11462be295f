"""The forms in which people write logs."""

from pathlib import Path

import pytest

from oddcoin import AmbiguousError, IllegalError, InputError, NotationError, Puzzle, check
from oddcoin._model.weighing import Weighing
from oddcoin._notation.read.log_reader import is_log, read_log

SAMPLES = Path(__file__).parents[2] / "data" / "samples"
TWELVE = Puzzle(12)


@pytest.mark.parametrize(
    "line",
    ["1 2 < 3 4", "1,2<3,4", "AB CD down", "ab cd DOWN", "1 2 v 3 4: r", "1 2 v 3 4 r", "AB CD r",
     "1. 1-2 vs 3-4 => right heavier", "Weighing 1: 1+2 / 3+4, left is lighter.", "1 2;<;3 4",
     "1 2 v 3 4 <", "[L L R R o] down", "1 2 is lighter than 3 4", "1 2\t3 4\tdown", "AB,CD,down",
     "left,right,outcome\n1 2,3 4,r", "(1, 2) < (3, 4)", "1 2 v 3 4 (right heavier)"],
)  # fmt: skip
def test_log_lines(line):
    assert read_log(line, TWELVE).readings == ((Weighing.of([1, 2], [3, 4]), "r"),)
    assert is_log(line)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("1 2 v 3 4 left", AmbiguousError),
        ("1 2 <= 3 4", AmbiguousError),
        ("1 < 2 < 3", AmbiguousError),
        ("1 2 v 3 4 unbalanced", AmbiguousError),
        ("1 2 v 3 4", NotationError),
        ("1 2 < 3 4 up", NotationError),
        ("ABCD EFGH upp", NotationError),
        ("1 2 < 3", IllegalError),
    ],
)
def test_bad_log_lines(line, error):
    for text, number in ((f"{line}\n1 = 2", 1), (f"1 = 2\n{line}", 2)):
        with pytest.raises(error) as raised:
            read_log(text, TWELVE)
        assert raised.value.line == number


def test_a_log_is_sent_to_deduce():
    for sample in SAMPLES.iterdir():
        assert is_log(sample.read_text()) == sample.name.startswith("log")
        if sample.name.startswith("log"):
            with pytest.raises(InputError, match="deduce"):
                check(sample)
