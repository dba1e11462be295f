"""The published kinds of plans, in other words, names and layouts than the samples have."""

import re

import pytest
from notation.read.restated import read_as

from oddcoin import AmbiguousError, NotationError, check

PLAN = ["Weighing 1: 1 2 v 3 4", "Weighing 2: 1 3 v 2 5", "Weighing 3: 4 v 5"]
PLANS = {
    "with": "1st weighing 1,2 with 3,4\n2nd weighing 1,3 with 2,5\nLast weighing 4 with 5",
    "with and no label": "AB with CD\nAC with BE\nD with E",
    "gerund": "Weighing 1, 2 against 3, 4\nWeighing 1 3 v 2 5\nWeighing 4 v 5",
    "two dashes": "1 2 -- 3 4\n1 3--2 5\n4 -- 5",
    "long dash": "1 2 \u2014 3 4\n1 3 \u2014 2 5\n4 \u2014 5",
    "one bracket": "[1,2 | 3,4]\n{1 3 / 2 5}\n(4 v 5)",
    "off": "1 2 v 3 4 (off: 5)\nLeft: 1 3; Right: 2 5; Aside: 4\n4 v 5, leaving 1, 2 and 3 aside",
    "letters for pans": "L: 1 2 R: 3 4\nL: 1,3 | R: 2,5\nleft 4, right 5",
    "a line for each pan": "Weighing 1\nLeft: 1 2\nRight: 3 4\nOff: 5\n\nWeighing 2\nRight: 2 5\n"
    "Left: 1 3\n\nWeighing 3\nLeft pan: 4\nRight pan: 5",
    "bare labels": "1\n1 2 v 3 4\n2\n1 3 v 2 5\n3\n4 v 5",
    "all with": "First weighing AB with CD\nOn the second weighing, balance AC against BE\n"
    "III: Take D and weigh it against E",
    "nested lists": "M = [[1, 1, -1, -1, 0], [1, -1, 1, 0, -1],\n [0., 0., 0., 1.0e+00, -1.]]",
    "a row for each pan": "Weighing,1,2,3\nLeft,1 2,1 3,4\nRight,3 4,2 5,5",
    "words as marks": "left,left,right,right,off\nleft,right,left,off,right\n"
    "off,off,off,left,right",
    "a key with no signs": "Key: 0 left, 1 off, 2 right\n0 0 2 2 1\n0 2 0 1 2\n1 1 1 0 2",
    "a rule of dashes": "A,B,C,D,E\n-,-,-,-,-\n1,1,-1,-1,0\n1,-1,1,0,-1\n0,0,0,1E+00,-1.0E+00",
    "coins last": "w3,w2,w1,coin\n0,1,1,1\n0,-1,1,2\n0,1,-1,3\n1,0,-1,4\n-1,-1,0,5",
    "a dated title": "Solution by Tom, 3/4/2019\nW1 = (1 2; 3 4)\nW2 = (1 3; 2 5)\nW3 = (4; 5)",
    "one line": "1) 1 2 v 3 4; 2) 1 3 v 2 5; 3) 4 v 5",
    "circled": "\u2460\u2461 v \u2462\u2463\n\u2776\u2778 v \u2777\u277a\n\u2463 v \u2464",
    "circled labels": "\u2460 1 2 v 3 4\n\u2461 1 3 v 2 5\n\u2462 4 v 5",
    "Markdown": "| Left pan | Right pan | Off |\n|:-:|:-:|:-:|\n| 1, 2 | 3, 4 | 5 |\n"
    "| `1 3` | 2 5 | 4 |\n| 4 | 5 | 1-3 |",
    "Markdown, one column": "Step | Weigh\n--- | ---\n1 | 1 2 v 3 4\n2 | 1 3 v 2 5\n3 | 4 v 5",
    "pandas": ",left,right\n0,1 2,3 4\n1,1 3,2 5\n2,4.0,5.0",
    "pandas twice": "Unnamed: 0,weighing,Pan A,Pan B\n0,1,1 2,3 4\n1,2,1 3,2 5\n2,3,4,5",
    "pandas matrix": ",1,2,3,4,5\n0,1,1,-1,-1,0\n1,1,-1,1,0,-1\n2,0,0,0,1,-1",
    "Markdown matrix": "| | A | B | C | D | E |\n|-|-|-|-|-|-|\n| W1 | L | L | R | R | |\n"
    "| W2 | L | R | L | | R |\n| W3 | | | | L | R |",
    "row per coin": "A L L o\nB L R o\nC R L o\nD R o L\nE o R R",
    "row per coin, packed": "Coin 1: LL-\nCoin 2: LR-\nCoin 3: RL-\nCoin 4: R-L\nCoin 5: -RR",
    "row per coin, bare": "1 1 0\n1 -1 0\n-1 1 0\n-1 0 1\n0 -1 -1",
    "row per coin, pandas": ",coin,w1,w2,w3\n0,1,L,L,\n1,2,L,R,\n2,3,R,L,\n3,4,R,,L\n4,5,,R,R",
    "digits": "1 1 2 2 0\n1 2 1 0 2\n0 0 0 1 2",
    "digits with a key": "(0: left, 1: right, 2: not weighed)\n00112\n01021\n22201",
    "digits, key below": "1 2 2 1\n2 2 0 1\n3 0 2 1\n4 0 1 2\n5 1 0 0\n"
    "where 2 = left pan, 1 = off, 0 = right pan",
}


@pytest.mark.parametrize("name", PLANS)
def test_plans(name):
    steps = read_as(check(PLANS[name]))
    assert [step.translate(str.maketrans("ABCDE", "12345")) for step in steps] == PLAN


@pytest.mark.parametrize(
    "table",
    [
        "LL or RR: coin 1\nLE or RE: coin 2\nEL or ER: coin 3",
        "LL / RR -> 1\nLB / RB -> 2\nBL / BR -> 3",
        "LL = 1 heavy, RR = 1 light\nLB = 2 light, RB = 2 heavy\nBL = 3 light, BR = 3 heavy",
        "Coin 1: LL if heavy, RR if light\nCoin 2: RN if heavy, LN if light",
        "| Coin | Heavy | Light |\n|-|-|-|\n| 1 | LL | RR |\n| 2 | R= | L= |",
        "L L -> coin 1 is heavy\nL = -> coin 2 is light",
        "LL or RR means coin 1\nLB or RB means coin 2",
        "Coin 1: LL or RR\nCoin 2: LB or RB\nCoin 3: BL or BR",
        "Write D if the left pan sinks, U if the left rises, 0 if level."
        "\nDD 1 heavy\nUU 1 light\nD0 2 light\nU0 2 heavy\n0D 3 light\n0U 3 heavy",
        "| Outcomes | Fake |\n|---|---|\n| LL, RR | 1 |\n| LE, RE | 2 |\n| EL, ER | 3 |",
        "W1,W2,Coin,Type\n>,>,1,heavy\n<,<,1,light\n>,=,2,light\n<,=,2,heavy\n=,>,3,light",
        "left heavier, left heavier: 1\nleft heavier, balanced: 2\nbalanced, left heavier: 3",
    ],
)
def test_decoding_lists(table):
    plan = "1 v 2\n1 v 3\n\n"
    assert check(plan + table, goal="which").verdict == "correct"
    swapped = re.sub(r"(?<!W)2", "3", table, count=1)
    assert check(plan + swapped, goal="which").verdict == "wrong"


def test_a_key_that_turns_the_letters_round():
    text = "1 v 2\n1 v 3\nL means the left pan rises, R means the right pan rises\nLL: 1 light"
    assert check(text).verdict == "correct"


@pytest.mark.parametrize(
    ("text", "both"),
    [
        ("ANN LEE\nA v B\nA v C", "a title or the weighing A N N v L E E"),
        ("AMY FOX\nABC DEF\nADG BEH", "a title or the weighing"),
        ("L R o\nR L o\nL o R\nR o L", "4 weighings of 3 coins, or 3 weighings of 4 coins"),
        ("0 0 1 1 2\n0 1 0 2 1\n2 2 2 0 1", "0 may mean off the scale, or 2 may"),
        ("Step,Weigh,<,=,>\n1,1 v 2,1,2,2\n2,1 v 3,1,2,3", "a coin or a step"),
        ("1 v 2\nleft: 1\nright: 2", "'left' alone"),
        ("1 v 2\nBei Gleichgewicht:\n1 v 3", "a remark, or say when"),
    ],
)
def test_two_readings_are_both_named(text, both):
    with pytest.raises(AmbiguousError, match=both):
        check(text)


@pytest.mark.parametrize(
    "text",
    [
        "Split the coins into groups A, B and C.\nWeigh A against B.",
        "A = 1 2 3 4\nB = 5 6 7 8\nWeigh A against B.",
        "Weigh group A against group B.",
        "A v B\n If they balance, weigh C against any other",
        "A v B\n If they balance, weigh C against a good coin",
        "1\u00b2 v 3",
        "1 v 2\n1 v 3\nWrite down which pan is lighter.\nLL: 1 heavy",
        "Step 1: 1 v 2. If balanced, go to step 1.",
        "Step 1: 1 v 2. If balanced, go to step 7.",
    ],
)
def test_refused_rather_than_misread(text):
    with pytest.raises(NotationError):
        check(text)


@pytest.mark.parametrize(
    "names", [("I", "II", "III"), ("i", "ii", "iii"), ("ONE", "TWO", "SIX"), ("Al", "Bo", "Cy")]
)
def test_short_names_are_not_runs_of_letters(names):
    assert check("{0} v {1}\n{0} v {2}".format(*names)).verdict == "correct"


def test_a_roman_numeral_is_no_stray_letter():
    found = check("I II III v IV V VI\nI IV VII v II V VIII", weight="light")
    assert (found.verdict, "letters" in str(found)) == ("correct", False)


def test_coins_that_are_set_aside_are_counted():
    assert check("1 v 2 (3 and 4 aside)\n1 v 3").summary.startswith("The plan is wrong for 4 coins")
    assert "speaks of 4 coins" in str(check("Number the coins 1 to 4.\n1 v 2\n1 v 3"))


def test_a_lone_number_is_never_dropped():
    assert "line 4" in check("1 v 2\n1 v 3\nLL: 1 heavy\n22\nRR: 1 light").notes[0]
