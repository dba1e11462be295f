"""Arithmetic with polynomials over the bits, each written as an integer."""

from functools import cache
from itertools import count
from typing import NamedTuple


class BinaryField(NamedTuple):
    """The remainders by a polynomial. Adding is `^`. It is a field if `modulus` has no factor."""

    modulus: int

    @property
    def degree(self) -> int:
        """The bits of an element."""
        return self.modulus.bit_length() - 1

    def times(self, a: int, b: int) -> int:
        """The product."""
        product, modulus, top = 0, self.modulus, 1 << self.degree
        while b:
            if b & 1:
                product ^= a
            a, b = a << 1, b >> 1
            if a & top:
                a ^= modulus
        return product

    def cube(self, a: int) -> int:
        """The third power."""
        return self.times(a, self.times(a, a))

    def squarings(self, a: int) -> list[int]:
        """The powers a, a^2, a^4, ..., as many as the degree and one more."""
        powers = [a]
        for _ in range(self.degree):
            powers.append(self.times(powers[-1], powers[-1]))
        return powers

    def is_field(self) -> bool:
        """Ben-Or's test: a factor of degree d would divide x^(2^d) - x as well."""
        power = 2
        for _ in range(self.degree // 2):
            power = self.times(power, power)
            a, b = self.modulus, power ^ 2
            while b:
                if (shift := a.bit_length() - b.bit_length()) < 0:
                    a, b = b, a
                else:
                    a ^= b << shift
            if a != 1:
                return False
        return self.degree > 1

    def pair(self, total: int, cubes: int) -> tuple[int, int]:
        """The two elements with this sum, not 0, and this sum of cubes, if there are such.

        They are z and z + 1 times the sum, where z^2 + z = c = cubes / sum^3 + 1. For an odd
        degree, z = c + c^4 + c^16 + ... solves that. The inverse of a is a^2 a^4 a^8 ...
        """
        ratio, z = cubes, 0
        for power in self.squarings(self.cube(total))[1:-1]:
            ratio = self.times(ratio, power)
        for power in self.squarings(ratio ^ 1)[:-1:2]:
            z ^= power
        first = self.times(z, total)
        return first, first ^ total


@cache
def field_of(degree: int) -> BinaryField:
    """The first field whose elements have so many bits."""
    return next(filter(BinaryField.is_field, map(BinaryField, count((1 << degree) + 1, 2))))
