"""The published kinds of strategies, in other words, names and layouts than the samples have."""

import pytest
from notation.read.restated import read_as

from oddcoin import AmbiguousError, NotationError, check

# Three coins: A v B, and then A v C.
THREE = "start: 1 v 2\nl: 1 v 3\nll: 1 is heavy\nlb: 2 is light\n"
THREE += "b: 1 v 3\nbl: 3 is light\nbr: 3 is heavy\nr: 1 v 3\nrb: 2 is heavy\nrr: 1 is light"


def numbered(steps):
    return sorted(step.translate(str.maketrans("ABC", "123")) for step in steps)


OUTLINES = {
    "cases and subcases": """\
Weigh 1 against 2.
Case 1: The pans balance.
Weigh 1 against 3.
Subcase 1a: The left pan is heavier. Coin 3 is light.
Subcase 1b: The right pan is heavier. Coin 3 is heavy.
Case 2: The left pan goes down.
Weigh 1 against 3.
Subcase 2a: They balance. Then 2 is the light one.
Subcase 2b: The left pan goes down again. Then 1 is the heavy one.
Case 3: The right pan goes down.
Weigh 1 against 3.
Subcase 3a: They balance, so 2 is heavy.
Subcase 3b: The right pan goes down, so 1 is light.""",
    "bold lines with no indent": """\
**Weigh A vs B**
**If they balance:**
Weigh A vs C
**If left is heavier:**
C is light
**If right is heavier:**
C is heavy
**If left is heavier:**
Weigh A vs C
**If left is heavier:**
A is heavy
**If they balance:**
B is light
**If right is heavier:**
Weigh A vs C
**If they balance:**
B is heavy
**If right is heavier:**
A is light""",
    "Markdown headings": """\
# Three coins
First, weigh 1 against 2.
## Case 1: they balance
The fake must be 3. Weigh 1 against 3.
- If the left side is heavier, 3 is lighter than the others.
- If the right side is heavier, 3 is heavier than the others.
## Case 2: the left side is heavier
Either 1 is heavy or 2 is light. Weigh 1 against 3 (a known good coin).
- If it balances, the fake is 2 and it is light.
- If the left side is heavier, the fake is 1 and it is heavy.
## Case 3: the right side is heavier
Now compare 1 with 3.
- If it balances, 2 must be the odd one out, and it is heavy.
- If the right side is heavier, the counterfeit coin is 1 (light).""",
    "one paragraph": "Weigh 1 against 2. If they balance, weigh 1 against 3. If the left pan sinks,"
    " 3 is light; if the right pan sinks, 3 is heavy. If the left pan sinks, weigh 1 against 3. If"
    " they balance, 2 is light; if the left pan sinks, 1 is heavy. If the right pan sinks, weigh 1"
    " against 3. If they balance, 2 is heavy, and if the right pan sinks, 1 is light.",
    "named pans": """\
Pan A: 1, Pan B: 2
  If the pans are level:
    Pan A: 1
    Pan B: 3
      If pan A is heavier -> 3 is light
      If pan B is heavier -> 3 is heavy
  If pan A goes down, put 3 in pan B and 1 in pan A.
      If pan B goes up, 1 is heavy.
      If both sides weigh the same, 2 is light.
  If pan B goes down, place coin 3 on the right pan and coin 1 on the left pan, leaving 2 aside.
      If the scale tips to the right, 1 is light.
      If the scale remains balanced, 2 is heavy.""",
    "remarks": """\
My solution
Label the coins 1, 2 and 3.
We have 2 weighings.
Put 1 on the left and 2 on the right.
(a) If the scale is balanced, then 1 and 2 are genuine, so the fake is 3. Now weigh 1 and 3.
    (i) If 1 > 3, 3 is light.
    (ii) If 1 < 3, 3 is heavy. Done.
(b) If the side with 1 is heavier, 3 is genuine.
    Weigh 1 against 3 to see which it is.
    (i) If 1 outweighs 3, 1 is heavy, since 3 is genuine.
    (ii) If 1 and 3 balance, it's 2. It is light.
(c) If 2 is heavier, the suspects are 1 and 2. Weigh 1 -- 3.
    (i) If they are equal: 2H
    (ii) If 3 is heavier: 1L
That covers every case.""",
    "steps that go to steps": """\
Step 1: Weigh 1 v 2. If they balance, go to step 2. If left is heavier, go to step 3.
  If right is heavier, go to step 4.
Step 2: Weigh 1 v 3.
  If left is heavier, 3 is light.
  If right is heavier, 3 is heavy.
Step 3: Weigh 1 v 3. If they balance, 2 is light. If left is heavier, 1 is heavy.
Step 4: Weigh 1 v 3. If they balance, 2 is heavy. If right is heavier, 1 is light.""",
    "Markdown go-to table": """\
| # | Left | Right | If left heavier | If balanced | If right heavier |
|--:|------|-------|---|---|---|
| 1 | A | B | → 3 | → 2 | → 4 |
| 2 | A | C | **C light** | | C heavy |
| 3 | A | C | A heavy | B light | |
| 4 | A | C | | B heavy | A light |""",
    "CSV go-to table with bare steps": """\
Node,Weighing,<,=,>
1,1 v 2,4,2,3
2,1 v 3,3 heavy,,3 light
3,1 v 3,,2 light,1 heavy
4,1 v 3,1 light,2 heavy,""",
    "columns of text": """\
After   Weigh    left heavier   balanced    right heavier
start   A v B
l       A v C    A heavy        B light
b       A v C    C light                    C heavy
r       A v C                   B heavy     A light""",
    "paths under a key": """\
Key: H = left heavier, E = balanced, T = right heavier
start: 1 v 2
H: 1 v 3
E: 1 v 3
T: 1 v 3
HH: 1 heavy
HE: 2 light
EH: 3 light
ET: 3 heavy
TE: 2 heavy
TT: 1 light""",
}


@pytest.mark.parametrize("name", OUTLINES)
def test_outlines_and_tables(name):
    result = check(OUTLINES[name])
    assert result.verdict == "correct"
    assert numbered(read_as(result)) == sorted(THREE.splitlines())


@pytest.mark.parametrize(
    "words",
    [
        "do the same with heavy and light swapped",
        "proceed as above, but with light and heavy reversed.",
        "this is symmetric to case 2",
        "same as the left case, exchanging heavy and light",
        "mirror image of the previous case",
    ],
)
def test_a_branch_by_symmetry(words):
    text = OUTLINES["cases and subcases"].partition("Case 3")[0]
    assert "r: mirror" in read_as(check(f"{text}Case 3: If right is heavier, {words}"))


@pytest.mark.parametrize(
    "words",
    [
        "do the same",
        "do the same with left and right swapped",
        "this is symmetric to case 1",
        "and so on",
        "weigh the remaining coin against a good one",
        "balance 1 by 3",
        "the culprit, sadly, hides behind 2",
    ],
)
def test_what_may_be_a_step_is_never_a_remark(words):
    text = OUTLINES["cases and subcases"].partition("Case 3")[0]
    with pytest.raises(NotationError) as refusal:
        check(f"{text}Case 3: If right is heavier, {words}")
    assert refusal.value.line == 10


@pytest.mark.parametrize(
    "text",
    [
        "Weigh 1 v 2. If 1 is lighter, it is the fake; if 2 is lighter, 2 is fake; else it's 3.",
        "Weigh 1 vs 2: if one is lighter, it is the fake; else 3.",
        "Set 3 aside and test 1 against 2.\n1 If 1 rises, 2 is heavier, so 1 is the fake.\n"
        "2 If 1 sinks, 2 is the fake (1 is heavier).\n3 If nothing moves, #3.",
        "Weigh 1 (possibly light) against the good coin 2. If pan A and pan B balance, it is 3.\n"
        "If 1 > 2, 2 is lighter than 1, so 2 is fake. If 1 < 2, it is 1. It weighs less.",
        "Begin with 1 against 2. If 1 is lighter it is the fake, if 2 rises it's 2; if neither, 3.",
        "Step | Weigh | < | = | >\n1 | 1 v 2 | coin 1 | coin 3 | coin 2",
        "Compare 1 to 2. The lighter one is the fake. If they balance, it must be 3.",
        "1 v 2\n If they don't balance, the lighter coin is the counterfeit.\n Otherwise: 3",
        "1 v 2. Balanced: 3, left lighter: 1, right lighter: 2",
    ],
)
def test_several_answers_on_a_line(text):
    steps = read_as(check(text, weight="light"))
    assert [step[:4] for step in steps] == ["b: 3", "l: 2", "r: 1", "star"]


def test_a_branch_that_ends_in_doubt_is_never_correct():
    text = "Weigh 1 v 2.\n If they balance, it is 3.\n If left is lighter, it is 1.\n"
    with pytest.raises(NotationError, match="Line 4"):
        check(text + " If right is lighter, it is 1 or 3.", weight="light")
    assert check("1-3 v 4-6\n If they balance, it is 7 or 8.", coins=8).verdict == "incomplete"


def test_an_outline_with_two_readings_names_both():
    with pytest.raises(AmbiguousError, match="line 1 or the one on line 2"):
        check("1 v 2\nIf balanced: 3 v 4\nIf balanced: 5 v 6\nIf left heavier: 1 v 3", coins=10)


def test_a_coin_named_l_in_an_outline():
    text = "K v L\n If L is heavier, K is light\n If K is heavier, L is light"
    assert check(text, weight="light").verdict == "correct"


@pytest.mark.parametrize("more", ["Actually it is 2.", "Or maybe 2.", "Sorry, I meant coin 2."])
def test_an_answer_that_is_taken_back_is_not_passed_over(more):
    with pytest.raises(NotationError, match="Line 2"):
        check(f"Weigh 1 against 2.\n  If left is lighter, 1 is fake. {more}", weight="light")


@pytest.mark.parametrize("lead", ["We also know that it is", "Note that it is", "It is clearly"])
def test_a_direction_in_a_later_sentence_is_checked(lead):
    text = "Weigh 1 against 3.\n  If they balance, 2 is the fake. {} {}."
    faults = [
        check(text.format(lead, way), weight="light").faults for way in ("lighter", "heavier")
    ]
    assert list(map(len, faults)) == [0, 1]


def test_signs_that_look_like_an_arrow():
    assert "bbl: 4 is light" in read_as(check("1 v 2\n1 v 3\n3 v 4\n==> 4 is light"))
    assert "rbl: 4 is light" in read_as(check("1 v 2\n1 v 3\n3 v 4\n<=> 4 is light"))


def test_labels_that_go_on_from_each_other_outrank_the_best_fit():
    text = "1 v 2\nCase 1: If balanced, weigh 3 v 1.\nSubcase 1a: If left is heavier, 3 is heavy.\n"
    assert "br: 3 v 2" in read_as(check(text + "Subcase 1b: If right is heavier, weigh 3 v 2."))


@pytest.mark.parametrize("words", ["TODO", "(to do)", "???", "I have not got this far."])
def test_a_branch_that_is_left_open_is_a_gap(words):
    text = f"1 2 v 3 4\n If they balance, weigh 5 v 1\n If left is heavier: {words}"
    assert check(text).verdict == "incomplete"
