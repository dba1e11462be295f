"""Solve, check, play and draw balance-scale puzzles.

Only the names listed here are public. Each is imported on first use, to keep start-up short.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from oddcoin._model.errors import InputError as InputError
    from oddcoin._model.errors import OddcoinError as OddcoinError
    from oddcoin._model.errors import TooLargeError as TooLargeError
    from oddcoin._model.goals.goal import Answer as Answer
    from oddcoin._model.puzzles.custom import CustomPuzzle as CustomPuzzle
    from oddcoin._model.puzzles.puzzle import Puzzle as Puzzle
    from oddcoin._model.result import Progress as Progress
    from oddcoin._model.result import Status as Status
    from oddcoin._model.scenario import Scenario as Scenario
    from oddcoin._model.weighing import Pan as Pan
    from oddcoin._notation.puzzles.file import read_puzzle as read_puzzle
    from oddcoin._notation.text.errors import AmbiguousError as AmbiguousError
    from oddcoin._notation.text.errors import IllegalError as IllegalError
    from oddcoin._notation.text.errors import NotationError as NotationError
    from oddcoin._session.demo import demo as demo
    from oddcoin._session.demo import demo_all as demo_all
    from oddcoin._session.game import Game as Game
    from oddcoin._session.guide import Guide as Guide
    from oddcoin._session.saved import resume as resume
    from oddcoin._tasks.check.check import check as check
    from oddcoin._tasks.check.result import Check as Check
    from oddcoin._tasks.deduce.deduce import deduce as deduce
    from oddcoin._tasks.deduce.deduce import deduce_all as deduce_all
    from oddcoin._tasks.deduce.result import Deduction as Deduction
    from oddcoin._tasks.gallery import gallery as gallery
    from oddcoin._tasks.gallery import load_puzzle as load_puzzle
    from oddcoin._tasks.numbers.numbers import numbers as numbers
    from oddcoin._tasks.solve.solution import Solution as Solution
    from oddcoin._tasks.solve.solve import solve as solve
    from oddcoin._tasks.table.table import Table as Table
    from oddcoin._tasks.table.table import table as table

__version__ = "0.1.0"

_HOMES = {
    "AmbiguousError": "_notation.text.errors",
    "Answer": "_model.goals.goal",
    "Check": "_tasks.check.result",
    "CustomPuzzle": "_model.puzzles.custom",
    "Deduction": "_tasks.deduce.result",
    "Game": "_session.game",
    "Guide": "_session.guide",
    "IllegalError": "_notation.text.errors",
    "InputError": "_model.errors",
    "NotationError": "_notation.text.errors",
    "OddcoinError": "_model.errors",
    "Pan": "_model.weighing",
    "Progress": "_model.result",
    "Puzzle": "_model.puzzles.puzzle",
    "Scenario": "_model.scenario",
    "Solution": "_tasks.solve.solution",
    "Status": "_model.result",
    "Table": "_tasks.table.table",
    "TooLargeError": "_model.errors",
    "check": "_tasks.check.check",
    "deduce": "_tasks.deduce.deduce",
    "deduce_all": "_tasks.deduce.deduce",
    "demo": "_session.demo",
    "demo_all": "_session.demo",
    "gallery": "_tasks.gallery",
    "load_puzzle": "_tasks.gallery",
    "numbers": "_tasks.numbers.numbers",
    "read_puzzle": "_notation.puzzles.file",
    "resume": "_session.saved",
    "solve": "_tasks.solve.solve",
    "table": "_tasks.table.table",
}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'oddcoin' has no attribute {name!r}")
        return getattr(import_module(f"oddcoin.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
