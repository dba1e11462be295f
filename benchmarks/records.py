"""Makes again what docs/results.md claims, and has each strategy and proof checked from its file.

The claims are read from the page itself, so that none can be left out.
"""

from __future__ import annotations

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click

RESULTS = Path(__file__).parents[1] / "docs" / "results.md"
_RECORDS = re.compile(r"^\| `(--[^`]+)` \| (\d+)(?: to \d+)? \| ([\d, ]+) \|", re.MULTILINE)
_QUESTIONS = re.compile(
    r"^\| `solve (\d+) (\d+) ([^`]+)` \| (solved|proved impossible) \|", re.MULTILINE
)
_UNBEATABLE = "--fakes 2 --weight light"  # the page says that no strategy takes more coins
_MOST_COINS_WRITTEN = 1500
_MANY_FAKES = re.compile(r"--fakes 0-(?:1[2-9]|20)")


class Record(NamedTuple):
    """That so many coins can be done in so many weighings, or that they cannot."""

    coins: int
    weighings: int
    options: str
    possible: bool

    def __str__(self) -> str:
        return f"{self.coins} {self.weighings} {self.options}"


def records(page: str) -> Iterator[Record]:
    """Every claim in the page's tables of records and of questions."""
    for options, first, counts in _RECORDS.findall(page):
        for weighings, coins in enumerate(map(int, counts.split(",")), int(first)):
            yield Record(coins, weighings, options, True)
            if options == _UNBEATABLE:  # with this many spares, the proof covers all larger counts
                yield Record(coins + 1, weighings, f"{options} --spare {coins + 1}", False)
    for coins, weighings, options, standing in _QUESTIONS.findall(page):
        yield Record(int(coins), int(weighings), options, standing == "solved")


def _run(*words: object, code: int = 0) -> str:
    command = [sys.executable, *map(str, words)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    if done.returncode != code:
        raise click.ClickException(f"{shlex.join(command)} ended with code {done.returncode}.")
    return done.stdout


def _head(path: Path) -> dict[str, Any]:
    """A result's JSON up to its strategy or plan, which stands last and on a line of its own."""
    with path.open() as file:
        head = re.split(r',\n "(?:strategy|plan)":|}\n$', file.read(10_000))[0]
    return json.loads(head + "}")


def remake(record: Record, folder: Path) -> str:
    """Solve, write the files and check them; then say what was checked."""
    stem = re.sub("[ -]+", "-", str(record))
    result, proof = folder / f"{stem}.json", folder / f"{stem}.proof.json"
    written = (
        record.possible
        and record.coins <= _MOST_COINS_WRITTEN
        and not _MANY_FAKES.search(record.options)
    )
    words = [*str(record).split(), "--time-limit", 900, "-o", result, "--proof", proof]
    summary = [] if written else ["--summary"]
    _run("-m", "oddcoin", "solve", *words, *summary, code=0 if record.possible else 1)
    _run("-I", "-S", folder / "verifier.py", proof)
    claim, head = json.loads(proof.read_text()), _head(result)
    if claim["puzzle"] != head["puzzle"] or (claim["fails"] < record.weighings) != record.possible:
        raise click.ClickException(f"{proof} does not bear on {record}.")
    said = f"the proof that {claim['fails']} fail holds"
    if written:
        _run("-m", "oddcoin", "check", result, "--weighings", record.weighings, "--time-limit", 0.1)
        return f"checked from its file; {said}"
    return f"checked as it was made; {said}" if record.possible else said


@click.command()
@click.argument("folder", default="records", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Make every record and refutation of docs/results.md again, into FOLDER, and verify them."""
    folder.mkdir(parents=True, exist_ok=True)
    _run("-m", "oddcoin", "verify", "--write-verifier", folder / "verifier.py")
    every = list(records(RESULTS.read_text(encoding="utf-8")))
    for record in every:
        print(f"solve {record}: {remake(record, folder)}", flush=True)
    print(f"All {len(every)} were made again and verified, in {folder}.")


if __name__ == "__main__":
    main()
