"""The published kinds of logs, in other words, names and layouts than the samples have."""

import pytest

from oddcoin import AmbiguousError, NotationError, deduce, deduce_all

LOG = ["1 2 > 3 4", "1 = 2", "3 < 4"]
LOGS = {
    "own line": "1 2 v 3 4\n>\n1 v 2\nResult: balanced\n"
    "Weigh 3 against 4.\n=> right side goes down",
    "labels above": "Weighing 1\n1 2 v 3 4\nLeft heavier.\nWeighing 2:\n1 v 2\neven\nW3:\n3 v 4: r",
    "named by coins": "AB v CD: AB is heavier\nA v B, they balance\nC v D\nC is lighter",
    "sentences": "I weighed 1 and 2 against 3 and 4. The left pan went down. "
    "Then I weighed 1 against 2 and they balanced. "
    "Finally I weighed 3 against 4, and the scale tipped to the right.",
    "commas": "1 2 > 3 4, 1 = 2. Then 3 < 4.",
    "prompts": "Enter left coins: 1 2\nEnter right coins: 3 4\nLeft side is heavier!\n"
    "Weighing 2/3\n> weigh 1 vs 2\ntie\nweigh([3], [4]) -> RIGHT_HEAVY\nGuess: 3",
    "a key for the signs": "> means the left rises, < the left sinks\n1 2 < 3 4\n1 = 2\n3 > 4",
    "list": '["AB CD up", "A B even", "C D down"]',
    "list on lines": "log = [\n  'AB CD up',\n  'A B even',\n  'C D down',\n]",
    "list of lists": '[["AB", "CD", "up"], ["A", "B", "even"], ["C", "D", "down"]]',
    "pans on lines": "Left: 1 2\nRight: 3 4\nOutcome: left heavier\n"
    "Left: 1\nRight: 2\nOutcome: equal\n"
    "Left: 3\nRight: 4\nOutcome: right heavier",
    "chatter": "$ python3 scale.py --coins 4\nWelcome!\n--- Round 1 of 3 ---\n"
    "[INFO] Comparing [1, 2]"
    " vs [3, 4]\nThe scale tilts left.\nSuspects: 1, 2, 3, 4\nYou have 2 weighings left.\n"
    "*** Round 2 ***\nWeighing [1] against [2]... balanced\nWeighing 3 against 4 -> right heavier\n"
    "The fake is coin 3, and it is light.\nGame over, thanks for playing!",
    "table": "| Weighing | Left | Right | Result |\n|---|---|---|---|\n| 1 | 1, 2 | 3, 4 | > |\n"
    "| 2 | 1 | 2 | balanced |\n| 3 | 3 | 4 | right heavier |",
    "key": "1 = left heavier, 0 = balanced, -1 = right heavier\n1 2 v 3 4: 1\n1 v 2: 0\n3 v 4: -1",
    "judge": "4 3\n2 1 2 3 4\n>\n1 1 2\n=\n1 3 4\n<",
    "judge with a count": "1\n\n4 3\n2 1 2 3 4 >\n1 1 2 =\n1 3 4 <",
    "drawn": "       ____CD\n  /\n *\nAB____/\n\nA_____-*-_____B\n"
    "C_____\n \\\n  *\n   \\\n    _____D",
    "keycaps": "1\ufe0f\u20e32\ufe0f\u20e3 > 3\ufe0f\u20e34\ufe0f\u20e3\n"
    "\u2160 = \u2161\n\u2476 < \u2477",
}


@pytest.mark.parametrize("name", LOGS)
def test_logs(name):
    result = deduce(LOGS[name], coins=4)
    steps = [step for line in result.restated for step in line.read if step[0] != "#"]
    assert [step.translate(str.maketrans("ABCD", "1234")) for step in steps] == LOG
    assert result.answer.light == (3,)


@pytest.mark.parametrize(
    ("line", "outcome"),
    [
        ("B v L: L heavier", "r"),
        ("B v L: L is lighter", "l"),
        ("L v B: L heavier", "l"),
        ("R v B, R goes up", "r"),
        ("A v B: L heavier", "l"),
        ("D L up", "l"),
        ("L > R", "l"),
        ("A V down", "r"),
        ("D R down", "r"),
        ("A B v D L up", "l"),
        ("A B v C D L up", "r"),
    ],
)
def test_coins_named_l_and_r(line, outcome):
    assert deduce(line, coins=26).readings[0].outcome == outcome


@pytest.mark.parametrize(
    "text", ["A v L: L", "AB v KL: L heavier", "A v C: R heavier\nB v L: L heavier"]
)
def test_l_as_both_a_pan_and_a_coin(text):
    with pytest.raises(AmbiguousError, match="the left pan, or the coin L"):
        deduce(text, coins=12)


@pytest.mark.parametrize(
    ("text", "fakes"),
    [
        ("2\nAB CD up\nA B even\nC D down\nAB CD even\nE A up\nF A even", [3, 5]),
        ("2\n\n3 2\n1 1 2\n=\n1 1 3\n<\n\n5 2\n2 1 2 3 4\n=\n1 5 1\n>", [3, 5]),
        ("3 2\n1 1 2\n=\n1 1 3\n<\n5 2\n2 1 2 3 4\n=\n1 5 1\n>", [3, 5]),
        ("Case 1\n1 = 2\n1 < 3\nCase 2:\n1 2 = 3 4\n5 > 1", [3, 5]),
    ],
)
def test_several_cases(text, fakes):
    assert [case.scenarios[0].fakes[0] for case in deduce_all(text)] == fakes
    with pytest.raises(ValueError, match="deduce_all"):
        deduce(text)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("2\nAB CD up\nA B even\nC D down\nAB CD even\nE A up", 1),
        ("3\n\n3 1\n1 1 2\n=\n\n3 1\n1 1 2\n<", 1),
        ("4 2\n2 1 2 3\n>\n1 1 2\n=", 2),
        ("4 3\n2 1 2 3 4\n>\n1 1 2\n=", 1),
        ("1 v 2\n1 v 3\nbalanced", 1),
        ("1 = 2\nleft heavier", 2),
        ("1 v 2: lighter\n2 = 3", 1),
        ("Legend: up and down describe the left pan\n1 v 2 up", 1),
        ("1 = 2\nOops, ignore that one\n1 > 2", 2),
    ],
)
def test_a_log_with_a_line_missing_or_too_many(text, line):
    with pytest.raises(NotationError) as refusal:
        deduce_all(text)
    assert refusal.value.line == line


def test_an_answer_in_a_log_is_checked():
    notes = deduce("1 > 2\n1 = 3\nFake coin: 1 is heavy", coins=3).notes
    assert notes == ("Line 3 says that 1 is heavy, which the weighings do not prove.",)
