"""Each stated limit, tried just past its edge in a process with caps on memory and time."""

import csv
import io
import re

import pytest

LIGHT = "--weight light"


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (f"solve {10**18 + 1}", "coins"),
        (f"solve --spare {10**18 + 1}", "spare"),
        ("solve 200 --fakes 65", "64"),
        ("solve --lies 11", "10"),
        (f"solve 1002 {LIGHT} --pan-limit 1", "at least 501 weighings"),
        (f"solve 1002 {LIGHT} --pan-limit 1 --fixed", "up to 500"),
        ("table --up-to 501", "500"),
        ("solve --jobs 1025", "jobs"),
        (f"solve 5658 --fakes 2 {LIGHT} --method search", "16,003,653 ends"),
        (f"solve 5658 --fakes 2 {LIGHT} --format json", "16,000,000 answers"),
        (f"solve 71 --fakes 5 {LIGHT} --method search", "the limit is 12,800,000"),
        (f"solve 1500 --fakes 2 {LIGHT} --fixed --format json", "1,000,000 rows"),
        (f"solve 502 --fakes 5 {LIGHT} --fixed", "the limit is 160,000"),
        ("solve 2000001 --format json", "2,000,000"),
        ("solve 2000001 --format csv --fixed", "2,000,000"),
        ("solve 2000001 -o whole.txt", "2,000,000"),
        ("solve 2000001 --depth 13", "at most 12"),
        ("solve 12 --spare 4989 --format table", "5,000"),
        (f"solve 220 --fakes 2 {LIGHT} --spare 4780 --format table", "60,000,000"),
        ("solve 33400 --format dot --depth all", "100,000"),
        ("solve 50001 --fixed --format svg --depth all", "100,000"),
    ],
)
def test_options(capped, tmp_path, line, named):
    code, printed, errors = capped(line)
    assert (code, printed, errors.count("\n")) == (2, "", 1)
    assert named in errors
    assert not list(tmp_path.iterdir())


FILES = {
    "2 MiB": "coins = 3\n#".ljust(2 * 2**20 + 1, "."),
    "100 groups": "[groups]\n" + "".join(f"g{n}x = 1\n" for n in range(101)),
    "64 fakes": "coins = 200\nheavy = 32\nlight = 33",
    "1,000 coins": "unrelated = true\n[groups]\na = 500\nb = 501",
    "1,000 spare": 'coins = ["a", "b"]\nspare = 1001\ngoal = "order"',
    "100,000": "light = 2\nnominal = 1\n[groups]\na = 224\nb = 224",
    "2,000,000": 'coins = 962\nlight = "1-64"\nneighbours = "ring"',
    "4 fakes": 'coins = 5\nlight = 5\namounts = "may differ"',
    "offset": 'coins = ["a"]\nscenarios = [{ offsets = { a = 1000001 } }]',
    "'weights' may hold": "weights = [1, 1000001]",
    "'nominal' may hold": "nominal = [1, 1.000001]",
    "100 characters": f'coins = ["a", "{"b" * 101}"]',
    "200 characters": f'coins = 3\ntitle = "{"t" * 201}"',
    "10,000 characters": f'coins = 3\nstory = "{"s" * 10_001}"',
}


@pytest.mark.parametrize("named", FILES)
def test_puzzle_files(capped, tmp_path, named):
    (tmp_path / "edge.toml").write_text(FILES[named])
    code, printed, errors = capped("solve edge.toml")
    assert (code, printed, errors.count("\n")) == (2, "", 1)
    assert named in errors


def test_the_answers_of_a_goal_function(capped):
    code = """import oddcoin
try:
    oddcoin.CustomPuzzle(1, [[1]], goal=lambda scenario: range(2_000_001))
except oddcoin.TooLargeError as error:
    print(error)"""
    assert "more than 2,000,000 answers" in capped(code=code)[1]


def test_kinds_of_scenario(capped, tmp_path):
    """Four weighings, any of which may be a lie, set 58 coins apart: 424,270 sets of four."""
    lines = []
    for place in (1, 3, 9, 27):
        pans = [[n + 1 for n in range(58) if n // place % 3 == side] for side in (0, 1)]
        pans[1] += range(59, 59 + len(pans[0]) - len(pans[1]))
        lines.append(" = ".join(" ".join(map(str, pan)) for pan in pans))
    (tmp_path / "log.txt").write_text("\n".join(lines))
    code, _, errors = capped(f"deduce log.txt --coins 58 --spare 9 --fakes 4 {LIGHT} --lies 4")
    assert (code, "400,000" in errors) == (2, True)


@pytest.mark.parametrize(
    ("options", "most"),
    [
        ("{}", 466),
        ("{} --format svg", 130),
        ("{} --format dot", 130),
        ("{} --format mermaid", 130),
        ("{} --format html", 3320),
        (f"{{}} {LIGHT} --pan-limit 1 --format svg", 25),
        (f"{{}} {LIGHT} --pan-limit 1 --format dot", 61),
    ],
)
def test_where_output_is_cut(run, options, most):
    cut = re.compile(r"Cut at depth|--depth all")
    assert not cut.search(run(f"solve {options.format(most)}").stdout)
    assert cut.search(run(f"solve {options.format(most + 1)}").stdout)


@pytest.mark.parametrize(("size", "words"), [(1000, 1000), (1001, 1)])
def test_where_a_pan_in_csv_becomes_a_range(run, size, words):
    printed = run(f"solve {3 * size} {LIGHT} --format csv").stdout
    assert len(next(csv.DictReader(io.StringIO(printed)))["left"].split()) == words
