"""Files in the forms that people publish. They and their verdicts are model-written."""

import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from oddcoin._cli.main import main

WRITTEN = Path(__file__).parents[2] / "data" / "written"
CASES = list(csv.DictReader((WRITTEN / "cases.csv").read_text().splitlines()))


def answer_of(case):
    ((way, (coin,)),) = [(way, coins) for way, coins in case["answer"].items() if coins]
    return f"{coin} {way}"


@pytest.mark.parametrize("row", CASES, ids=lambda row: row["file"])
def test_each_file_gives_its_result(row):
    words = [row["command"], str(WRITTEN / row["file"]), *row["options"].split()]
    result = CliRunner().invoke(main, [*words, "--format", "json"])
    assert result.stderr == ""
    found = json.loads(result.stdout)
    cases = found.get("cases", [found])
    assert {case["verdict"] for case in cases} == {row["verdict"]}
    assert ";".join(answer_of(case) for case in cases if case.get("answer")) == row["answer"]
