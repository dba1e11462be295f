"""Each format says what the strategy says, and users' text stays text in it."""

import csv
import io
import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest

import oddcoin
from oddcoin import CustomPuzzle, InputError, Puzzle
from oddcoin._notation.text.files import write_whole
from oddcoin._tasks.solve.formats import FORMATS

SAVED = Path(__file__).parents[1] / "data" / "formats"
HOSTILE = ["<script>x</script>", '=1+"2"', "a\x1b[2J\nb", "\\N &amp; `c`", "v", "\u91d1"]
PUZZLES = [
    Puzzle(12),
    Puzzle(12, fixed=True),
    Puzzle(1, goal="which"),
    Puzzle(1, goal="which", fixed=True),
    Puzzle(4, fakes=(0, 2), spare=1),
    Puzzle(4, weight="light", lies=1),
    *(
        Puzzle(5, (0, 2), "same", goal)
        for goal in ("direction", "count", "one-genuine", "one-fake")
    ),
    CustomPuzzle(HOSTILE, [{name: 1} for name in HOSTILE], title="</title><b>\x07"),
]
solved = cache(oddcoin.solve)


def svg_texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def outcome(left, right, fake, offset):
    return "blr"[offset * ((fake in left) - (fake in right))]


def coins(words):
    ends = ([int(end) for end in word.split("-")] for word in words.split())
    return {coin for pair in ends for coin in range(pair[0], pair[-1] + 1)}


def from_text(text):
    lines = dict(re.findall(r"^ *(start|[lbr]+)(?: \(.*\))?: (.*)$", text, re.MULTILINE))
    return {
        path: [coins(pan) for pan in words[6:].split(" v ")] if " v " in words else words
        for path, words in lines.items()
    }


def from_table(text):
    lines = dict(re.findall(r"^ *(start|[lbr]+) => (?:ball )?(.*?)\.?$", text, re.MULTILINE))
    return {
        path: [{n for n, mark in enumerate(row.split()) if mark == side} for side in "LR"]
        if row.startswith("[")
        else row
        for path, row in lines.items()
    }


def from_csv(text):
    rows = csv.DictReader(io.StringIO(text))
    return {r["outcomes"]: r["answer"] or [coins(r["left"]), coins(r["right"])] for r in rows}


@pytest.mark.parametrize(
    ("form", "read"), [("text", from_text), ("table", from_table), ("csv", from_csv)]
)
def test_a_reader_who_follows_the_lines_finds_every_fake(form, read):
    lines = read(oddcoin.solve(Puzzle(39)).render(form))
    for fake in range(1, 40):
        for offset, way in ((1, "heavy"), (-1, "light")):
            path = ""
            while isinstance(line := lines[path or "start"], list):
                path += outcome(*line, fake, offset)
            assert line == f"{fake} is {way}"


def test_a_reader_who_follows_the_plan_finds_every_fake():
    text = str(oddcoin.solve(Puzzle(12, fixed=True)))
    plan = [tuple(map(coins, pans)) for pans in re.findall(r"Weighing \d: (.*) v (.*)", text)]
    for fake in range(1, 13):
        for offset, way in ((1, "heavy"), (-1, "light")):
            path = "".join(outcome(*pans, fake, offset) for pans in plan)
            assert f"{path}: {fake} is {way}" in text.splitlines()


@pytest.mark.parametrize("puzzle", [*PUZZLES, Puzzle(2)], ids=repr)
def test_every_format_is_well_formed(puzzle):
    solution = solved(puzzle)
    written = {form: solution.render(form) for form in FORMATS}
    assert not re.search("[\x00-\x09\x0b\x0c\x0e-\x1f]", "".join(written.values()))
    assert svg_texts(written["svg"])
    assert written["html"].count("<details") == written["html"].count("</details>")
    assert written["html"].count("<script") <= 1
    assert not re.search(r"<(?!br>)|`", written["mermaid"])
    rows = list(csv.reader(io.StringIO(written["csv"])))
    assert {len(row) for row in rows} == {6}
    assert not any(cell.startswith(("=", "+", "-", "@")) for row in rows for cell in row)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
@pytest.mark.parametrize("form", ["text", "table", "csv"])
def test_check_reads_it_back_with_no_options(puzzle, form):
    solution = solved(puzzle)
    checked = oddcoin.check(solution.render(form))
    assert (checked.verdict, checked.weighings) == ("correct", solution.weighings)
    assert checked.puzzle.to_dict() == puzzle.to_dict()


@pytest.mark.parametrize("path", sorted(SAVED.glob("solve-1-*")), ids=lambda path: path.name)
def test_files_of_the_first_release_still_open(path):
    assert oddcoin.check(path).verdict == "correct"


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
@pytest.mark.parametrize("fixed", [False, True])
def test_graphviz_draws_names_as_they_are(fixed):
    source = oddcoin.solve(PUZZLES[-1].replace(fixed=fixed)).render("dot")
    svg = subprocess.run(["dot", "-Tsvg"], input=source.encode(), capture_output=True, check=True)
    drawn = " ".join(svg_texts(svg.stdout))
    for name in HOSTILE:
        assert f"{name} is heavy" in drawn or not name.isprintable()


@pytest.mark.parametrize("fixed", [False, True])
def test_the_svg_of_twelve_coins_fits_a_page(fixed):
    svg = oddcoin.solve(Puzzle(12, fixed=fixed))._repr_svg_()
    answers = {f"{coin} is {way}" for coin in range(1, 13) for way in ("heavy", "light")}
    assert answers <= set(svg_texts(svg))
    size = ElementTree.fromstring(svg).attrib
    assert int(size["width"]) <= 794  # A4, at 96 dots an inch
    assert int(size["height"]) <= 1056  # Letter


@pytest.mark.parametrize("form", ["svg", "html", "dot", "mermaid"])
@pytest.mark.parametrize("fixed", [False, True])
def test_a_huge_picture_is_cut_visibly(form, fixed):
    picture = solved(Puzzle(10**18, fixed=fixed)).render(form)
    assert re.search(r"Cut at depth \d+", picture)
    assert len(picture) < 5_000_000


@pytest.mark.parametrize("form", FORMATS)
def test_a_deep_strategy_is_written_whole(form):
    solution = solved(Puzzle(900, weight="light", pan_limit=1))
    assert solution.weighings == 450
    assert "Cut at" not in solution.render(form, depth="all")


def test_a_failed_write_keeps_the_old_file(tmp_path):
    def chunks():
        yield "half"
        raise OSError(28, "No space left on device")

    path = tmp_path / "kept.txt"
    path.write_text("old")
    with pytest.raises(InputError, match="no space left"):
        write_whole(path, chunks())
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["kept.txt"])


def test_a_write_goes_through_a_link_and_keeps_the_mode(tmp_path):
    path, link = tmp_path / "tree.svg", tmp_path / "link.svg"
    path.touch(0o600)
    link.symlink_to(path)
    oddcoin.solve(Puzzle(3)).save(link)
    assert path.read_text().startswith("<svg")
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)
