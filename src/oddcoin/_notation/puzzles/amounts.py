"""Amounts that stand for all amounts by which a few fakes could be off.

With amounts a, a weighing shows the sign of c.a, where each entry of c is -1, 0 or 1. So amounts
on one face of the hyperplanes c.a = 0 act alike in every weighing. docs/puzzle-files.md proves
that every face is found here.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product
from math import gcd
from operator import add, mul

from oddcoin._model.errors import TooLargeError
from oddcoin._model.scenario import Scenario

MAX_UNEVEN_FAKES = 4

Vector = tuple[int, ...]


@cache
def amounts(fakes: int) -> tuple[Vector, ...]:
    """Positive whole amounts for this many fakes: one choice for each face, smallest first."""
    if fakes > MAX_UNEVEN_FAKES:
        raise TooLargeError(
            f"Amounts that may differ are covered for up to {MAX_UNEVEN_FAKES} fakes at a time, "
            "and this puzzle allows more."
        )
    if fakes < 2:
        return ((1,) * fakes,)
    planes = [c for c in product((-1, 0, 1), repeat=fakes) if c > (0,) * fakes]
    rays = {_signs(ray, planes): ray for ray in sorted(_rays(planes, fakes), key=sum)}
    faces = dict(rays)
    waiting = list(rays)
    for above, below in waiting:  # grows as it is read
        for (ray_above, ray_below), ray in rays.items():
            # Where the two never lie on opposite sides, their sum has the signs of both.
            face = (above | ray_above, below | ray_below)
            if not face[0] & face[1] and face not in faces:
                faces[face] = tuple(map(add, faces[above, below], ray))
                waiting.append(face)
    found = (_reduced(point) for point in faces.values() if all(point))
    return tuple(sorted(found, key=lambda point: (sum(point), point)))


def uneven(scenario: Scenario) -> Iterator[Scenario]:
    """The scenario's fakes and their directions, with each choice of amounts."""
    for sizes in amounts(len(scenario)):
        pairs = zip(scenario, sizes, strict=True)
        yield Scenario([(coin, way * size) for (coin, way), size in pairs])


def _signs(point: Vector, planes: Sequence[Vector]) -> tuple[int, int]:
    """The planes that `point` lies above, and those that it lies below, as bit sets."""
    sums = [sum(map(mul, plane, point)) for plane in planes]
    above = sum(1 << index for index, total in enumerate(sums) if total > 0)
    return above, sum(1 << index for index, total in enumerate(sums) if total < 0)


def _rays(planes: Sequence[Vector], size: int) -> list[Vector]:
    """Every line in which planes meet and that has no negative amount, by Cramer's rule."""
    rays = set()
    for rows in combinations(planes, size - 1):
        line = _cofactors(rows)
        if any(line) and (min(line) >= 0 or max(line) <= 0):
            rays.add(_reduced(tuple(map(abs, line))))
    return sorted(rays)


def _cofactors(rows: Sequence[Vector]) -> Vector:
    """A vector at right angles to n - 1 rows of length n; zero if they are not independent."""
    if len(rows) == 1:
        return (rows[0][1], -rows[0][0])
    minors = ([row[:at] + row[at + 1 :] for row in rows] for at in range(len(rows) + 1))
    return tuple(
        (-1) ** at * sum(map(mul, first, _cofactors(rest)))
        for at, (first, *rest) in enumerate(minors)
    )


def _reduced(point: Vector) -> Vector:
    divisor = gcd(*point)
    return tuple(amount // divisor for amount in point)
