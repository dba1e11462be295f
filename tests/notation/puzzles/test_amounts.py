"""The amounts that stand for all amounts, against published counts and against sampling."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import factorial

import numpy as np
import pytest

from oddcoin import TooLargeError
from oddcoin._notation.puzzles.amounts import amounts


def planes(fakes):
    return np.array(list(product((-1, 0, 1), repeat=fakes)))


def outcomes(points, fakes):
    """For each choice of amounts, what every way to place the fakes would show."""
    signs = np.sign(np.array(points) @ planes(fakes).T).astype(np.int8)
    return {row.tobytes() for row in signs}


def dimensions(fakes):
    normals = planes(fakes)
    return Counter(
        fakes - np.linalg.matrix_rank(normals[normals @ point == 0]) for point in amounts(fakes)
    )


@pytest.mark.parametrize(("fakes", "orders"), [(1, 1), (2, 1), (3, 2), (4, 14)])
def test_regions_match_oeis_a009997(fakes, orders):
    assert dimensions(fakes)[fakes] == orders * factorial(fakes)


@pytest.mark.parametrize("fakes", [1, 2, 3, 4])
def test_faces_satisfy_eulers_relation(fakes):
    assert sum((-1) ** (fakes - d) * count for d, count in dimensions(fakes).items()) == 1


def test_three_fakes_cut_a_triangle_by_its_medians_and_midlines():
    assert dimensions(3) == {1: 4, 2: 15, 3: 12}


@pytest.mark.parametrize("fakes", [1, 2, 3, 4])
def test_a_full_grid_meets_just_these_faces_and_each_is_given_once(fakes):
    # A face holds a sum of at most four rays, whose entries are at most 4.
    grid = list(product(range(1, 17), repeat=fakes))
    assert outcomes(grid, fakes) == outcomes(amounts(fakes), fakes)
    assert len(outcomes(amounts(fakes), fakes)) == len(amounts(fakes))


@pytest.mark.parametrize("fakes", [2, 3, 4])
def test_random_fractions_act_like_one_of_them(fakes):
    draw = random.Random(fakes)
    points = [
        [Fraction(draw.randint(1, most), draw.randint(1, most)) for _ in range(fakes)]
        for most in (4, 12, 10**6) * 20
    ]
    assert outcomes(points, fakes) <= outcomes(amounts(fakes), fakes)


def test_more_fakes_are_refused():
    with pytest.raises(TooLargeError, match="up to 4 fakes"):
        amounts(5)
