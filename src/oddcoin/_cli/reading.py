"""What the commands `check` and `deduce` share."""

from collections.abc import Callable

import click

from oddcoin._cli.options import Options, make_puzzle, puzzle_options
from oddcoin._model.errors import InputError
from oddcoin._model.puzzles.rules import Rules

_OPTIONS = (
    click.argument("file", type=click.Path(readable=False, allow_dash=True)),
    click.option("--coins", metavar="N", help="How many suspects. [as many as the file names]"),
    click.option("--puzzle", metavar="FILE|NAME", help="A puzzle file, or one from the gallery."),
    puzzle_options,
    click.option(
        "--time-limit", metavar="SECONDS", default="10", help="For the solver's part in it. [10]"
    ),
    click.option("--restate", is_flag=True, help="Show how each line was read, in any case."),
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command its FILE, the options that state a puzzle, a time limit and --restate."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def stated(
    file: str, coins: str | None, puzzle: str | None, options: Options
) -> tuple[Rules | None, Options]:
    """The puzzle from a file if there is one, and the options that are still to be applied."""
    if puzzle is None:
        return None, {**options, "coins": coins}
    if coins is not None:
        raise InputError("--coins cannot be used with --puzzle, which states its own coins.")
    if file == puzzle == "-":
        raise InputError("Standard input cannot hold both FILE and the puzzle.")
    return make_puzzle(puzzle, options), {}
