"""Which coin each of the writer's words stands for."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from string import ascii_uppercase, digits

from oddcoin._model.puzzles.names import Names
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.values import shown
from oddcoin._model.weighing import Pan, Weighing
from oddcoin._model.words import counted
from oddcoin._notation.grammar.coins.pans import Items, Pans, Placing
from oddcoin._notation.grammar.coins.spelling import Atom, Spelling, spelt_range
from oddcoin._notation.grammar.lines import cited, folded, unsealed
from oddcoin._notation.grammar.statements import Statement
from oddcoin._notation.text.errors import NotationError

_LETTERS = {letter: coin for coin, letter in enumerate(ascii_uppercase, 1)}


def letter_number(word: str) -> int | None:
    """The place of a letter in the alphabet."""
    return _LETTERS.get(word.upper()) if word.isascii() else None


class Naming(ABC):
    """Turns written pans into a puzzle's coins, and coins back into the writer's names."""

    puzzle: Rules
    notes: Sequence[str] = ()
    counted = False  # whether the number of coins comes from the names in the file

    @abstractmethod
    def runs(self, items: Items) -> list[range]:
        """The coins of one pan, or of part of an answer, as they were listed."""

    def both_runs(self, pans: Pans) -> tuple[list[range], list[range]]:
        """The coins of two pans, as they were listed."""
        return self.runs(pans[0]), self.runs(pans[1])

    def name(self, coin: int) -> str:
        """What the writer calls a coin."""
        return self.puzzle.name(coin)

    def coins(self, items: Items) -> Pan:
        """The coins that some words name."""
        return Pan.of_ranges(self.runs(items))

    def weighing(self, placing: Placing) -> tuple[Weighing, str | None]:
        """A weighing, and why it is not legal, if it is not."""
        listed = self.both_runs((placing.left, placing.right))
        weighing = Weighing(Pan.of_ranges(listed[0]), Pan.of_ranges(listed[1]))
        for side, runs, pan in zip(("left", "right"), listed, weighing, strict=True):
            if sum(map(len, runs)) != len(pan):
                return weighing, f"coin {self.name(_repeated(runs))} is twice on the {side} pan"
        if placing.off and (both := self.coins(placing.off) & Pan.union(weighing)):
            return weighing, f"coin {self.name(both.first)} is both on a pan and off the scale"
        return weighing, self.puzzle.objection(weighing, self.name)

    def _existing(self, run: range, written: object = None) -> range:
        total = self.puzzle.all_coins
        if not 1 <= run.start <= run[-1] <= total:
            missing = written or (run.start if run.start < 1 else run[-1])
            raise NotationError(f"there is no coin {missing} among {counted(total, 'coin')}")
        return run


def _repeated(runs: Iterable[range]) -> int:
    reached = 0
    for run in sorted(runs, key=lambda run: run.start):
        if run.start < reached:
            return run.start
        reached = run.stop
    raise AssertionError("no coin is repeated")


class PlainNaming(Naming):
    """Coins by their numbers, or by the first letters of the alphabet, and no other names."""

    def __init__(self, puzzle: Rules, statements: Sequence[Statement] = ()) -> None:
        self.puzzle = puzzle
        self._spelling = Spelling(statements, puzzle.all_coins)
        self._spelling.letter_runs = True

    def runs(self, items: Items) -> list[range]:
        return list(map(self._run, self._spelling.group(items)))

    def both_runs(self, pans: Pans) -> tuple[list[range], list[range]]:
        left, right = self._spelling.weighing(pans)
        return list(map(self._run, left)), list(map(self._run, right))

    def _run(self, atom: Atom) -> range:
        if isinstance(atom, range):
            return self._existing(atom)
        coin = atom if isinstance(atom, int) else letter_number(atom)
        if coin is None:
            raise NotationError(f"{cited(str(atom))} is not understood as a coin")
        return self._existing(range(coin, coin + 1), atom)


class OwnNaming(Naming):
    """Coins by the names that the puzzle gives them."""

    def __init__(self, puzzle: Rules, names: Names) -> None:
        self.puzzle = puzzle
        self._exact, self._in_long_run = dict(names.listed), names.in_long_run
        self._names = list(self._exact)
        self._loose: dict[str, int | None] = {}
        for name, coin in self._exact.items():
            self._loose[folded(name)] = None if folded(name) in self._loose else coin
        self._numbers = not any(name[0].isdecimal() for name in self._names)

    def runs(self, items: Items) -> list[range]:
        runs: list[range] = []
        for item in items:
            if isinstance(item, int):
                runs.append(self._existing(range(item, item + 1)))
            elif isinstance(item, tuple) and (long := self._long_range(*item)):
                runs.append(long)
            else:
                coins = self._range(*item) if isinstance(item, tuple) else self._word(item)
                runs += [range(coin, coin + 1) for coin in coins]
        return runs

    def _long_range(self, first: str, last: str) -> range | None:
        start, end = self._in_long_run(first), self._in_long_run(last)
        alike = first.rstrip(digits) == last.rstrip(digits)
        return range(start, end + 1) if start and end and alike else None

    def _find(self, name: str) -> int | None:
        coin = self._exact.get(name) or self._loose.get(folded(name)) or self._in_long_run(name)
        if coin is None and self._numbers and name.isdecimal() and len(name) < 9:
            return self._existing(range(int(name), int(name) + 1)).start
        return coin

    def _word(self, word: str) -> list[int]:
        name = unsealed(word)
        if coin := self._find(name):
            return [coin]
        letters = [self._exact.get(letter) or self._loose.get(folded(letter)) for letter in name]
        if name and all(letters):
            return [coin for coin in letters if coin]
        known = ", ".join(map(shown, self._names[:8])) + ", ..." * (len(self._names) > 8)
        raise NotationError(f"the puzzle has no coin {cited(word)}; its coins are {known}")

    def _range(self, first: str, last: str) -> list[int]:
        coins: list[int] = []
        for atom in spelt_range(first, last):
            for name in map(str, atom) if isinstance(atom, range) else [str(atom)]:
                coins += self._word(name)
        return coins


def strict_naming(puzzle: Rules, statements: Sequence[Statement] = ()) -> Naming:
    """The naming for a puzzle whose coins the writer cannot name anew."""
    names = puzzle.own_names
    return OwnNaming(puzzle, names) if names else PlainNaming(puzzle, statements)
