"""`oddcoin numbers`."""

import json
from typing import Any

import click

from oddcoin._cli.options import DEFAULT_COINS, format_option
from oddcoin._cli.output import write
from oddcoin._tasks.numbers.numbers import numbers


@click.command("numbers")
@click.argument("coins", required=False, default=str(DEFAULT_COINS))
@click.argument("weighings", required=False)
@format_option("text", "json")
def numbers_command(coins: Any, weighings: Any, format_name: str) -> None:
    """Show how large the search for one fake is.

    The figures come from formulas. WEIGHINGS is by default the fewest that COINS need.

    \b
    Examples:
      oddcoin numbers
      oddcoin numbers 39 4 --format json
    """
    report = numbers(coins, weighings)
    write(json.dumps(report.to_dict()) if format_name == "json" else str(report))
