"""`oddcoin demo`."""

from typing import Any

import click

from oddcoin._cli.dialogues.dialogue import ending_unsolved
from oddcoin._cli.options import DEFAULT_COINS
from oddcoin._cli.output import write
from oddcoin._model.errors import InputError
from oddcoin._session.demo import demo, demo_all


@click.command("demo")
@click.argument("coins", required=False, default=str(DEFAULT_COINS))
@click.option("--fake", metavar="COIN", help="The fake, by letter or number. [random]")
@click.option("--heavy", is_flag=True, help="The fake is heavy. [random]")
@click.option("--light", is_flag=True, help="The fake is light.")
@click.option("--shuffle", is_flag=True, help="Shuffle the coins of the first weighing. [default]")
@click.option("--no-shuffle", is_flag=True, help="Leave them in order. [default with --all]")
@click.option("--all", "every", is_flag=True, help="Run every case: A heavy, A light, B heavy...")
@click.option("--seed", metavar="N", help="The same seed gives the same run.")
def demo_command(
    coins: Any,
    fake: str | None,
    heavy: bool,
    light: bool,
    shuffle: bool,
    no_shuffle: bool,
    every: bool,
    seed: Any,
) -> None:
    """Watch a hidden fake being found.

    Twelve coins, A to L, follow the textbook strategy; other counts follow the solver's.

    \b
    Examples:
      oddcoin demo                    a random fake among 12 coins
      oddcoin demo --fake F --heavy   your choice of fake
      oddcoin demo --all              all 24 cases
      oddcoin demo 39
    """
    if heavy and light:
        raise InputError("--heavy and --light contradict each other.")
    if shuffle and no_shuffle:
        raise InputError("--shuffle and --no-shuffle contradict each other.")
    if every and (fake is not None or heavy or light):
        raise InputError("--all runs every case, so it cannot go with --fake, --heavy or --light.")
    with ending_unsolved():
        if every:
            write(f"{run}\n" for run in demo_all(coins, shuffle, seed))
        else:
            write(str(demo(coins, fake, heavy if heavy or light else None, not no_shuffle, seed)))
