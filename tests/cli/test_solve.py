"""`oddcoin solve`, as its users meet it."""

import json
import re
import socket
import sys
from fractions import Fraction

import pytest

from oddcoin import Puzzle, Solution, Status
from oddcoin._cli.commands import solve as solve_command
from oddcoin._model.result import Progress
from oddcoin._notation.text.sentence import verdict_sentence

HUGE = 10**18


def test_twelve_coins_are_the_default(run):
    result = run("solve")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout == run("solve 12").stdout
    for words in ("3 weighings suffice", "optimal", "only 9 outcomes", "24 scenarios"):
        assert words in result.stdout


@pytest.mark.parametrize(
    ("loose", "strict"),
    [
        ("solve 1,000 --summary", "solve 1000 --summary"),
        ("SOLVE 9 --Weight HEAVY --format JSON", "solve 9 --weight heavy --format json"),
        ("solve 9 --method SEARCH --goal Which", "solve 9 --method search --goal which"),
        ("solve 12 -o -", "solve 12"),
    ],
)
def test_loose_spelling_works(run, loose, strict):
    assert run(loose).stdout == run(strict).stdout != ""


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("solve 0", "at least 1"),
        ("solve -3", "negative"),
        ("solve 12 -30", "'-30'"),
        ("solve 2.5", "whole number"),
        ("solve 1e6", "whole number"),
        ("solve ''", "whole number"),
        (f"solve {'9' * 5000}", "too many digits"),
        ("solve twelve", "twelve"),
        ("solve 12 3 4", "extra argument"),
        ("solve --weight purple", "purple"),
        ("solve --weight", "requires an argument"),
        ("solve --wieght light", "--weight"),
        ("solve --format png", "png"),
        ("solve --spare -1", "at least 0"),
        ("solve --time-limit nan", "time limit"),
        ("solve --jobs 0", "jobs"),
        ("solve --depth 0", "depth"),
        ("solve --depth 2 --summary", "contradicts"),
        ("solve --depth 2 --format json", "always whole"),
        ("solve --fakes 2 --goal direction", "direction"),
        ("solve medals --fakes 2", "--fakes"),
        ("solve -o missing/out.txt", "'missing' does not exist"),
        ("solve -o .", "folder"),
        ("solve -o tree.png", ".svg"),
        ("solve --scheduler ''", "address"),
        ("solve 6000 --format table", "5,000"),
        ("solve 2000001 --format json", "--summary"),
        (f"solve {HUGE} --fixed --format csv", "--summary"),
        (f"solve {HUGE} --depth all", "--summary"),
        (f"solve {HUGE} --depth 30", "--summary"),
        (f"solve {HUGE} -o all.txt", "--summary"),
        ("table --up-to 0", "at least 1"),
        ("table --weight opposite", "opposite"),
        ("slove", "'solve'"),
        ("12", "'solve'"),
        ("--nonsense", "--nonsense"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_input_gets_one_sentence(run, tmp_path, line, cause):
    result = run(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1
    assert len(result.stderr) < 300
    assert list(tmp_path.iterdir()) == []


def test_a_missing_folder_is_refused_before_the_search(run, monkeypatch):
    monkeypatch.delattr(solve_command, "solve")
    assert run("solve -o missing/out.txt").exit_code == 2


def test_a_refutation_is_shown_at_any_size(run):
    result = run(f"solve {HUGE} 3 --format json")
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (1, "impossible")


def test_two_coins_show_what_cannot_be_told_apart(run):
    result = run("solve 2")
    assert result.exit_code == 1
    assert re.search(r'"1 is (heavy|light)" and "2 is (?!\1)\w+"', result.stdout)


def test_the_search_gives_its_reason_and_effort(run):
    result = run("solve 13 3 --method search --verbose")
    assert result.exit_code == 1
    assert "8, 10 and 8" in result.stdout
    assert re.search(r"\d+ nodes? visited, \d+ weighings? tried", result.stdout)
    assert result.stderr


def test_the_average_is_exact(run):
    assert "142/40 = 71/20 = 3.55" in run("solve 20 --minimize average --summary").stdout


@pytest.mark.parametrize("options", ["", "--fixed"])
@pytest.mark.parametrize("coins", [3000, HUGE])
def test_large_text_is_cut_and_says_so(run, coins, options):
    text = run(f"solve {coins} {options}").stdout
    assert len(text.splitlines()) < 30
    assert "the first 3 of" in text
    assert "--depth N" in text


def test_a_file_gets_the_whole(run, tmp_path):
    assert run("solve 1000 -o all.txt").stdout == ""
    text = (tmp_path / "all.txt").read_text()
    assert len(re.findall(r"\d+ is (heavy|light)", text)) == 2000
    assert text == run("solve 1000 --depth all").stdout


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.SVG", "<svg"),
        ("a.htm", "<!doctype"),
        ("a.gv", "digraph"),
        ("a.mmd", "flowchart"),
        ("a.csv", "outcomes,"),
        ("a.json", "{"),
        ("a", "Puzzle:"),
    ],
)
def test_the_suffix_picks_the_format(run, tmp_path, name, start):
    run(f"solve -o {name}")
    assert (tmp_path / name).read_text().startswith(start)


def test_a_puzzle_file_takes_the_options_of_the_scale(run):
    puzzle = json.loads(run("solve adjacent-fakes --pan-limit 2 --format json").stdout)["puzzle"]
    assert puzzle["pan_limit"] == 2


@pytest.mark.parametrize(
    ("fields", "code", "words"),
    [
        (
            {"status": Status.SOLVED, "weighings": 6},
            0,
            "6 weighings suffice; at least 5 are needed",
        ),
        ({"status": Status.UNDECIDED}, 3, "Undecided"),
        ({"status": Status.SOLVED, "weighings": 6, "interrupted": True}, 130, "6 weighings"),
        ({"status": Status.IMPOSSIBLE, "budget": 4}, 1, "Impossible in 4 weighings"),
    ],
)
def test_each_status_has_its_exit_code(run, monkeypatch, fields, code, words):
    def search(puzzle, progress, **settings):
        progress(Progress("looking", 5, None))
        progress(Progress("Compiling.", 5, None, notice=True))
        return Solution(puzzle, lower_bound=5, reason="so", **fields)

    monkeypatch.setattr(solve_command, "solve", search)
    result = run("solve --summary")
    assert (result.exit_code, result.stderr) == (code, "Compiling.\n")
    assert words in result.stdout
    assert "optimal" not in result.stdout


def test_an_unproved_average_is_not_called_optimal():
    found = Solution(
        Puzzle(3), Status.SOLVED, 2, "", 3, average=Fraction(14, 6), average_bound=Fraction(2)
    )
    assert verdict_sentence(found) == (
        "14/6 = 7/3 (about 2.3333) weighings on average, and 3 at worst; "
        "the average is at least 12/6 = 2."
    )


def test_a_scheduler_without_dask_names_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = run("solve --scheduler unused")
    assert result.exit_code == 2
    assert "'.[dask]'" in result.stderr


def test_a_silent_scheduler_is_reported(run, monkeypatch):
    monkeypatch.setattr("oddcoin._cli.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        result = run(f"solve --scheduler tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert result.exit_code == 2
    assert "No Dask scheduler answers" in result.stderr
