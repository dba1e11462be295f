"""Counts that may be too large to write out."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context, Decimal

# An exponent may have 27 digits, and four digits of the mantissa must still be right.
WIDE = Context(prec=60)
EXACT_DIGITS = 300


@dataclass(frozen=True, repr=False)
class Magnitude:
    """A count, known by its logarithm. `exact` holds it whole if it is below 10**300."""

    log10: Decimal
    exact: int | None = None

    @classmethod
    def of(cls, count: int) -> Magnitude:
        """The figure for a whole number."""
        return cls(WIDE.log10(count), count if count < 10**EXACT_DIGITS else None)

    def scaled(self, factor: float) -> Magnitude:
        """This figure times a factor that is not exact."""
        return Magnitude(WIDE.add(self.log10, WIDE.log10(Decimal(factor))))

    def __mul__(self, other: Magnitude) -> Magnitude:
        if self.exact == 0 or other.exact == 0:
            return Magnitude.of(0)
        if self.exact is None or other.exact is None:
            return Magnitude(WIDE.add(self.log10, other.log10))
        return Magnitude.of(self.exact * other.exact)

    def __pow__(self, power: int) -> Magnitude:
        if power == 0:
            return Magnitude.of(1)
        log10 = WIDE.multiply(self.log10, power)
        small = self.exact is not None and log10 < EXACT_DIGITS
        return Magnitude.of((self.exact or 0) ** power) if small else Magnitude(log10)

    @property
    def scientific(self) -> str:
        """Four digits and an exponent, such as 1.351e+18."""
        if self.exact is not None:
            return f"{self.exact:.3e}"
        exponent = self.log10.to_integral_value(ROUND_FLOOR)
        mantissa, carry = f"{10 ** float(WIDE.subtract(self.log10, exponent)):.3e}".split("e")
        return f"{mantissa}e+{int(exponent) + int(carry):02}"

    @property
    def plain(self) -> int | str:
        """The figure as it stands in JSON: whole if it is exact, and scientific text if not."""
        return self.scientific if self.exact is None else self.exact

    def __str__(self) -> str:
        short = self.exact is not None and self.exact < 10**21
        return str(self.exact) if short else self.scientific

    def __repr__(self) -> str:
        return f"<Magnitude {self}>"
