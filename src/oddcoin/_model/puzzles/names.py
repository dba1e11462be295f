"""The names of a puzzle's coins. A run such as A1 to A700 is never spelt out."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Self

from oddcoin._model.errors import InputError, TooLargeError
from oddcoin._model.limits import MAX_COINS, MAX_CUSTOM_COINS
from oddcoin._model.values import shown

# A name; or a stem, with the first and the last number that follow it.
NamePart = str | tuple[str, int, int]
NUMBERED = re.compile(r"(.*?)([1-9][0-9]{0,18})")


class Names:
    """Names in the order of their coins."""

    def __init__(self, parts: Iterable[NamePart]) -> None:
        self.parts = tuple(parts)
        if len(self.parts) > 2 * MAX_CUSTOM_COINS:
            raise TooLargeError(f"At most {2 * MAX_CUSTOM_COINS:,} coins may be named one by one.")
        sizes = (1 if isinstance(part, str) else part[2] - part[1] + 1 for part in self.parts)
        self.starts = list(accumulate(sizes, initial=1))
        if self.starts[-1] > 2 * MAX_COINS + 1:
            raise TooLargeError(f"A puzzle may have at most {MAX_COINS:,} coins.")
        # The first coin, and the numbers, of each run that is too long to list.
        self._long = {
            part[0]: (start, range(part[1], part[2] + 1))
            for part, start in zip(self.parts, self.starts, strict=False)
            if not isinstance(part, str) and part[2] - part[1] >= MAX_CUSTOM_COINS
        }

    def __len__(self) -> int:
        return self.starts[-1] - 1

    def __iter__(self) -> Iterator[str]:
        return map(self.name, range(1, len(self) + 1))

    def name(self, coin: int) -> str:
        """The name of a coin."""
        part = self.parts[at := bisect_right(self.starts, coin) - 1]
        return part if isinstance(part, str) else f"{part[0]}{part[1] + coin - self.starts[at]}"

    @cached_property
    def listed(self) -> list[tuple[str, int]]:
        """Each name with its coin; of a long run, only the first few."""
        runs = (range(*ends)[:MAX_CUSTOM_COINS] for ends in pairwise(self.starts))
        return [(self.name(coin), coin) for run in runs for coin in run]

    def in_long_run(self, name: str) -> int | None:
        """The coin of this name, if it lies in a long run."""
        found = NUMBERED.fullmatch(name)
        start, numbers = self._long.get(found[1], (0, range(0))) if found else (0, range(0))
        return start + numbers.index(int(found[2])) if found and int(found[2]) in numbers else None

    def vetted(self) -> Self:
        """The same names, of which none may be blank and no two may read alike."""
        from unicodedata import normalize

        seen = set()
        for name, coin in self.listed:
            plain, found = " ".join(normalize("NFC", name).split()), NUMBERED.fullmatch(name)
            if not plain:
                raise InputError("A coin's name cannot be blank.")
            if plain in seen:
                raise InputError(f"Two coins are named {shown(name)}.")
            if found and found[1] and found[1] in self._long and self.in_long_run(name) != coin:
                raise InputError(f"The name {shown(name)} reads like one of {shown(found[1])}.")
            seen.add(plain)
        return self
