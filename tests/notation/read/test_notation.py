"""The forms in which people write strategies and plans, and what is refused."""

from pathlib import Path

import pytest
from sweeps import WHOLE

from oddcoin import AmbiguousError, NotationError, check

SAMPLES = Path(__file__).parents[2] / "data" / "samples"

# A published plan for twelve coins.
PLAN = [
    ([1, 2, 3, 10], [4, 5, 6, 11]),
    ([1, 2, 3, 11], [7, 8, 9, 10]),
    ([1, 4, 7, 10], [2, 5, 8, 12]),
]


def letters(pan):
    return [chr(64 + coin) for coin in pan]


PANS = {
    "spaces": lambda pan: " ".join(map(str, pan)),
    "commas": lambda pan: ",".join(map(str, pan)),
    "comma and space": lambda pan: ", ".join(map(str, pan)),
    "plus": lambda pan: "+".join(map(str, pan)),
    "dashes": lambda pan: "-".join(map(str, pan)),
    "en dashes": lambda pan: "\u2013".join(map(str, pan)),
    "round": lambda pan: str(tuple(pan)),
    "square": str,
    "curly": lambda pan: "{" + ",".join(map(str, pan)) + "}",
    "run": lambda pan: "".join(letters(pan)),
    "small run": lambda pan: "".join(letters(pan)).lower(),
    "letters": lambda pan: " ".join(letters(pan)),
    "late letters": lambda pan: " ".join(chr(78 + coin) for coin in pan),
    "names": lambda pan: " & ".join(f"{'RW'[coin % 2]}{coin}" for coin in pan),
    "months": lambda pan: " ".join(MONTHS[coin - 1] for coin in pan),
    "greek": lambda pan: " ".join(chr(0x3B0 + coin) for coin in pan),
    "from zero": lambda pan: " ".join(str(coin - 1) for coin in pan),
    "hex": lambda pan: " ".join(f"{coin:X}" for coin in pan),
    "prose": lambda pan: "coins {}, {}, {} and {}".format(*pan),
    "number signs": lambda pan: " ".join(f"#{coin}" for coin in pan),
    "no-break spaces": lambda pan: "\u00a0".join(map(str, pan)),
    "tabs": lambda pan: "\t".join(map(str, pan)),
}
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
JOINS = [" v ", " vs ", " vs. ", " VS ", " versus ", " against ", " / ", "/", " | ", "|"]
LABELS = ["", "{}. ", "{}) ", "Weigh {}: ", "Weighing {}: ", "WEIGHING #{}: ", "- ", "W{}: "]


def plan_text(pan=PANS["spaces"], join=" v ", label=""):
    lines = (f"{label.format(n)}{pan(a)}{join}{pan(b)}\n" for n, (a, b) in enumerate(PLAN, 1))
    return "".join(lines)


def assert_twelve_in_three(text, **options):
    result = check(text, **options)
    assert (result.verdict, result.weighings, result.puzzle.coins) == ("correct", 3, 12), text
    return result


@pytest.mark.parametrize("pan", PANS)
def test_every_pan_with_every_join_and_label(pan):
    # Any two of the three meet in some plan, even where not all three do.
    turn = list(PANS).index(pan)
    for at, join in enumerate(JOINS, turn):
        for label in LABELS if WHOLE else [LABELS[at % len(LABELS)]]:
            assert_twelve_in_three(plan_text(PANS[pan], join, label))
    assert_twelve_in_three(plan_text(PANS[pan]), coins=12)


@pytest.mark.parametrize(
    ("pan", "join"),
    [
        ("run", " "),
        ("run", "v"),
        ("run", "\t"),
        ("run", ","),
        ("small run", " "),
        ("commas", "v"),
        ("commas", " "),
        ("commas", ";"),
        ("commas", ",v,"),
        ("spaces", ","),
        ("spaces", ";"),
        ("spaces", "\t"),
        ("spaces", " V "),
        ("round", " "),
    ],
)
def test_other_ways_to_part_the_pans(pan, join):
    assert_twelve_in_three(plan_text(PANS[pan], join))


def matrix(marks, between, lead="", end=""):
    rows = ([marks[(c in a) - (c in b)] for c in range(1, 13)] for a, b in PLAN)
    return "".join(f"{lead.format(n)}{between.join(row)}{end}\n" for n, row in enumerate(rows, 1))


NUMBERS = [str(coin) for coin in range(1, 13)]


@pytest.mark.parametrize(
    "marks", [("o", "L", "R"), ("0", "1", "-1"), ("O", "l", "r"), ("0", "+", "-")]
)
@pytest.mark.parametrize("between", [" ", ",", ";", "\t", ", "])
def test_matrices(marks, between):
    assert_twelve_in_three(matrix(marks, between))
    assert_twelve_in_three(matrix(marks, between, "[ ", " ]"))
    assert_twelve_in_three(matrix(marks, between, "Weighing {}: "))
    assert_twelve_in_three("My plan\n\n" + between.join(NUMBERS) + "\n" + matrix(marks, between))
    for label in ("{}", "W{}", "Weighing {}"):
        body = matrix(marks, between, label + between)
        assert_twelve_in_three(body)
        for names in (NUMBERS, letters(range(1, 13)), MONTHS):
            for corner in ("", "Weighing"):
                result = assert_twelve_in_three(between.join([corner, *names]) + "\n" + body)
                assert sorted(map(result.name, range(1, 13))) == sorted(names)


@pytest.mark.parametrize(
    "text",
    [
        matrix("oLR", ""),
        matrix(("", "L", "R"), ","),
        matrix(("", "1", "-1"), ";", "W{};"),
        matrix("oLR", ",", ",,", ",,"),
        matrix("oLR", '","', '"', '"'),
        matrix(("0", "1", "\u22121"), " "),
        matrix("oLR", " | ", "| ", " |"),
        "sep=;\nTwelve coins;;;\n;;;\n" + matrix("oLR", ";") + ";;;\n",
        ",".join(f"Coin {n}" for n in NUMBERS) + "\n" + matrix("oLR", ","),
        "left,right\n" + plan_text(join=","),
        "Plan;;\nWeighing;Left pan;Right pan\n" + plan_text(PANS["commas"], ";", "{};"),
        plan_text(lambda pan: f'"{PANS["commas"](pan)}"', ","),
        "".join(f'"{line}",,\n' for line in plan_text(PANS["commas"]).splitlines()),
        "```\n" + plan_text(label="* **Step {}:** ") + "```\n",
        plan_text(label="Weighing {}\n  "),
        ",".join([*NUMBERS, "Weighing"]) + "\n" + matrix("oLR", ",", end=",1"),
        ",".join(["Step", *NUMBERS, "Notes"]) + "\n" + matrix("oLR", ",", "{}.0,", ',"so, so"'),
    ],
)
def test_sheets_and_forum_markup(text):
    assert_twelve_in_three(text)


def test_both_cases_of_a_letter_are_two_coins():
    names = "AabcBCdeDEfg"
    result = assert_twelve_in_three(plan_text(lambda pan: "".join(names[c - 1] for c in pan)))
    assert sorted(map(result.name, range(1, 13))) == sorted(names)


OUTLINE = """\
{0}1 2 3 4 v 5 6 7 8
  {b}9 10 11 v 1 2 3
    {b}12 v 1
    {l}9 v 10
      {l}9 heavy
      {b}11+
      {r}ball 10 is heavy.
    {r}9 v 10
  {l}1 2 5 v 3 4 6
    {b}7 v 8
    {l}1 v 2
    {r}3 v 4
  {r}mirror
"""


@pytest.mark.parametrize(
    "branches",
    [
        ("l: ", "b: ", "r: "),
        ("L: ", "B: ", "R: "),
        ("l => ", "b => ", "r => "),
        ("> ", "= ", "< "),
        (">: ", "=: ", "<: "),
        ("- > ", "- = ", "- < "),
        ("left heavier: ", "balanced: ", "right heavier: "),
        ("left heavy -> ", "even -> ", "left light -> "),
        ("If left is heavier, ", "If they balance, ", "If the right pan goes down, "),
        ("if left heavier: ", "if equal: ", "if right heavier: "),
        ("\u2022 Left side sinks: ", "\u2022 Balance: ", "\u2022 Left side rises: "),
        ("Case 1: left is heavier. ", "Case 2: they balance. ", "Case 3: right is heavier. "),
        ("a) left > right: ", "b) left = right: ", "c) left < right: "),
        ("\u251c\u2500 up: ", "\u251c\u2500 even: ", "\u2514\u2500 down: "),
        ("If left heavier:\n{}", "If balanced:\n{}", "Otherwise:\n{}"),
        ("Case 1: left heavier\n{}", "Case 2: they balance\n{}", "Case 3: right heavier\n{}"),
        ("(left heavier) ", "(balanced) ", "(right heavier) "),
    ],
)
def test_outlines(branches):
    labels = {key: label.format(" " * 9) for key, label in zip("lbr", branches, strict=True)}
    for start in ("", "start: ", "1. Weigh "):
        text = OUTLINE.format(start, **labels)
        assert_twelve_in_three(text)
        assert_twelve_in_three(text.replace("  ", "\t"))
        assert check(text.replace("9 heavy", "9 light")).verdict == "wrong"


def test_outline_that_names_the_pans():
    text = """Weigh A against B.
If A = B: weigh A against C
    If A > C: C is light
    If C is heavier, C is heavy
If A is heavier, weigh A v C
    If they balance, then B is light.
    Otherwise A is heavy.
If B > A: sym"""
    assert check(text).verdict == "correct"


def test_one_branch_for_either_tilt():
    text = "1 v 2\n balanced: 3\n not balanced: 1 v 3\n  balanced: 2\n  unbalanced: 1"
    assert check(text, goal="which").verdict == "correct"


@pytest.mark.parametrize(
    "change",
    [
        str.upper,
        lambda text: text.replace(":", " =>"),
        lambda text: text.replace(":", " \u2192"),
        lambda text: text.replace("mirror", "sym"),
        lambda text: text.replace("start: ", ""),
        lambda text: text.replace(" v ", "v"),
        lambda text: text.replace(":", ";"),
        lambda text: text.replace(": ", ":\n     "),
        lambda text: "\n".join(reversed(text.splitlines())),
        lambda text: (
            text.translate(str.maketrans("lb", ">=")).replace("\nr", "\n<").replace("r:", "<:")
        ),
    ],
)
def test_paths(change):
    assert_twelve_in_three(change((SAMPLES / "tree-paths.txt").read_text()))


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_from_other_programs(encoding):
    text = "Solution \u2013 12 coins\r\n\r\n" + plan_text(PANS["en dashes"]).replace(
        "\n", " # ok\r\n"
    )
    result = assert_twelve_in_three(text.encode(encoding))
    assert result.notes[0] == "Line 1 was taken as a title: 'Solution - 12 coins'."


@pytest.mark.parametrize(
    "title",
    ["Twelve coins", "MY PLAN", "Plan", "12 coins, 3 weighings", "Exported 2024-01-05 10:30",
     "The 12-coin puzzle", "Plan A", "Weighing plan", "my solution:", "Fake coin", "Balance puzzle",
     "One coin is fake", "\u5341\u4e8c\u679a\u786c\u5e01", "Sheet1", "Heavy/light puzzle",
     "Grandpa's way"],
)  # fmt: skip
@pytest.mark.parametrize("pan", ["spaces", "run", "small run", "months"])
def test_titles_are_announced(title, pan):
    result = assert_twelve_in_three(f"{title}\n{plan_text(PANS[pan])}")
    assert result.notes[0].startswith("Line 1 was taken as a title")


@pytest.mark.parametrize(
    ("slip", "pan"),
    [
        ("1 2 3 4 agianst 5 6 7 8", "spaces"),
        ("1 agianst 2", "spaces"),
        ("coin 1 verses coin 2", "spaces"),
        ("1-4 x 5-8", "spaces"),
        ("1 2 3 4 5 6 7 8", "spaces"),
        ("Wiegh 1: 1-4 v 5-8", "spaces"),
        ("Weigh 1: some coins", "spaces"),
        ("1 2 3 4 v", "spaces"),
        ("1 2 3 4 v 5 6 7 8 please", "spaces"),
        ("ABCD vz EFGH", "run"),
        ("ABCDEFGH", "run"),
        ("abcd vz efgh", "small run"),
        ("A B C D E F G H", "letters"),
        ("jan feb vz mar apr", "months"),
    ],
)
def test_a_slip_is_never_a_title(slip, pan):
    with pytest.raises(NotationError) as error:
        check(f"{slip}\n{plan_text(PANS[pan])}")
    assert error.value.line == 1


def test_two_words_that_make_a_weighing_are_one():
    assert_twelve_in_three("FAKE COIN\nMADO LIKE\nMETO FIND")
    assert check("MADO LIK\nMETO FIND\nFAKE COIN").faults[0].line == 1


@pytest.mark.parametrize(
    ("text", "options", "error", "line", "cause"),
    [
        ("123 v 456", {}, AmbiguousError, 1, "one coin or 3"),
        ("1 v 2\n12 v 34", {}, AmbiguousError, 2, "one coin or 2"),
        ("1 v 2\n left: 1 v 3", {}, AmbiguousError, 2, "'left' alone"),
        ("1 v 2\n If right, 1 v 3", {}, AmbiguousError, 2, "'right' alone"),
        ("1 v 2\n4-1 v 5-8", {}, AmbiguousError, 2, "backwards"),
        ("1 v 2 v 3", {}, AmbiguousError, 1, "part the pans"),
        ("start: 1 v 2\nl: 1 v 3\nll: 1+\nl: 2 v 3", {}, AmbiguousError, 4, "line 2 already"),
        ("1 v 2\n  3 v 4\n    5 v 6\n  7 v 8", {}, AmbiguousError, 2, "which outcome"),
        ("L,R,o,o\nL,,R,o", {}, AmbiguousError, 2, "column 2 is blank"),
        ("1 v 2\n1 2 banana v 3 4 5", {}, NotationError, 2, "'banana'"),
        ("1 v 2\n1 x v 3 4", {}, NotationError, 2, "'x'"),
        ("1 v 2\n1 2 v 3 4 ?", {}, NotationError, 2, "'?'"),
        ("MADO v LIKE\nMETO v FIND please", {}, NotationError, 2, "'please'"),
        ("1 v 2\nand so on", {}, NotationError, 2, "and so on"),
        ("1 v 2\n13 v 1", {"coins": 12}, NotationError, 2, "no coin 13"),
        ("1 v 2\n1-99999999999999999999 v 1", {}, NotationError, 2, "too large"),
        ("1 v 2\n(1 2 v 3 4", {}, NotationError, 2, "bracket"),
        ("L,R,o\n#REF!,R,o", {}, NotationError, 2, "'#REF!'"),
        ("left,right\n1,2\n#N/A,3", {}, NotationError, 3, "'#'"),
        ("left,right\n1 2,3 4\n04-Jan,5-8", {}, AmbiguousError, 3, "date"),
        ('outcomes,left,right,answer\nstart,1,2,\nl,,,"1 v\n3"', {}, NotationError, 3, "answer"),
        ("start: 7 L R o", {}, NotationError, 1, "'7'"),
        ("L R o\nL R x", {}, NotationError, 2, "'x'"),
        ("L R o\nL R o o", {}, NotationError, 2, "4 marks"),
        ("start: 1 v 2\nb: mirror", {}, NotationError, 2, "no opposite"),
        ("start: 1 v 2\nl: sym\nr: sym", {}, NotationError, 3, "each other"),
        ("l: 1 v 2", {}, NotationError, 1, "no first weighing"),
        ("start: 1 v 2\nl: 1 or 2 heavy", {}, NotationError, 2, "'or'"),
        ("start: 1 v 2\nl: 1 heavy probably", {}, NotationError, 2, "probably"),
        ("A v B\nC v D", {"coins": 3}, NotationError, 2, "'D' is one name too many"),
    ],
)
def test_doubt_gives_the_line_and_the_cause(text, options, error, line, cause):
    with pytest.raises(error) as raised:
        check(text, **options)
    assert raised.value.line == line
    assert cause in str(raised.value)
