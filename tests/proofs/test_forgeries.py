"""False claims, each with a proof in which just one step is wrong."""

import pytest
from proofs.truth import claim_is_true

from oddcoin._proofs.verifier import PROOF_FORMAT, Gap, Verifier

LIGHT = [[[0, -1]], 0, 0]
HEAVY = [[[0, 1]], 0, 0]
NONE = [[], 0, 0]


def light(coins, **options):
    return {"coins": coins, "weight": "light", **options}


def lemma(size, within, rule, patterns=(LIGHT,), **more):
    return {"sizes": [size], "patterns": list(patterns), "within": within, "rule": rule, **more}


def cite(number, *pieces, tags=()):
    return [number, [[list(piece) for piece in pieces]], list(tags)]


def listed(coins, scenarios, **options):
    return {"coins": coins, "scenarios": scenarios, **options}


THREE = listed(3, [[[1, -1]], [[2, -1]], [[3, -1]]])
TWO_OF_THREE = {
    "sizes": [1, 1],
    "patterns": [LIGHT, [[[1, -1]], 0, 1]],
    "within": 0,
    "rule": "count",
}
SELF = {"parts": [1, 1, 1], "after": {"b": cite(0, (2, 1))}}

# The puzzle, the weighings that are said to fail, the citation, the lemmas, and the refusal.
FORGERIES = {
    "no argument": (light(9), 2, None, [], "neither counting nor a lemma"),
    "a count that fits": (light(9), 2, cite(0, (0, 9)), [lemma(9, 2, "count")], "'count'"),
    "a lemma on fewer weighings": (light(9), 2, cite(0, (0, 9)), [lemma(9, 1, "count")], "too few"),
    "more coins than there are": (
        light(9),
        2,
        cite(0, (0, 10)),
        [lemma(10, 2, "count")],
        "not have",
    ),
    "a class that is not filled": (
        listed(4, THREE["scenarios"]),
        1,
        cite(0, (0, 1), (1, 1), (2, 1)),
        [lemma(4, 1, "count")],
        "other sizes",
    ),
    "a coin that is taken twice": (
        listed(4, THREE["scenarios"]),
        1,
        cite(0, (0, 2), (1, 1), (2, 1)),
        [lemma(4, 1, "count")],
        "not there",
    ),
    "a false symmetry": (
        listed(4, THREE["scenarios"]),
        1,
        cite(0, (0, 1), (1, 1), (2, 1), (3, 1)),
        [lemma(4, 1, "count")],
        "not possible",
    ),
    "scenarios that are not possible": (
        light(3),
        1,
        cite(0, (0, 3)),
        [lemma(3, 1, "count", [LIGHT, HEAVY])],
        "not possible",
    ),
    "a lie that is not allowed": (
        light(3),
        1,
        cite(0, (0, 3)),
        [lemma(3, 1, "count", [[[[0, -1]], 1, 0]])],
        "more lies",
    ),
    "a lie that is used up": (
        light(3, lies=1),
        3,
        cite(1, (0, 3)),
        [
            lemma(3, 2, "count", [[[[0, -1]], 1, 0]]),
            lemma(
                3,
                3,
                "cases",
                [[[[0, -1]], 1, 0]],
                cases=[{"parts": [1, 1, 1], "after": {"b": cite(0, (0, 1), (1, 1), (2, 1))}}],
            ),
        ],
        "not possible",
    ),
    "a coin of another weight": (
        listed(3, [[[1, -1]], [[2, -1]]], nominal=[1, 1, 2]),
        "all",
        [0, [[[0, 1]], [[1, 1]]], []],
        [
            {
                "sizes": [1, 1],
                "roles": [0, 1],
                "patterns": [LIGHT, [[[1, -1]], 0, 0]],
                "within": "all",
                "rule": "cases",
                "cases": [],
            }
        ],
        "not there|nothing rules out",
    ),
    "two answers that are one": (
        listed(3, THREE["scenarios"], goal="custom", answers=[["x"], ["x"], ["x"]]),
        0,
        [0, [[[0, 1]], [[1, 1]]], []],
        [TWO_OF_THREE],
        "no scenario has the tag",
    ),
    "a lemma that cites itself": (
        light(3),
        5,
        cite(0, (0, 3)),
        [lemma(3, 5, "cases", cases=[SELF])],
        "before it is proved",
    ),
    "settled knowledge": (
        light(1),
        "all",
        cite(0, (0, 1)),
        [lemma(1, "all", "alike")],
        "one answer fits",
    ),
    "a weighing that is left out": (
        light(9),
        2,
        cite(0, (0, 9)),
        [lemma(9, 2, "cases", cases=[])],
        r"\(3, 3, 3\)",
    ),
    "a range that covers too little": (
        light(9),
        2,
        cite(0, (0, 9)),
        [lemma(9, 2, "cases", cases=[{"parts": [0, 0, 4]}])],
        r"\(3, 3, 3\)",
    ),
    "whole weights need no even pans": (
        listed(
            3,
            [[[1, 1], [2, 2], [3, n]] for n in (3, 4)],
            absolute=True,
            goal="custom",
            answers=[[3], [4]],
        ),
        1,
        [0, [[[0, 1]], [[1, 1]], [[2, 1]]], []],
        [
            {
                "sizes": [1, 1, 1],
                "patterns": [[[[0, 1], [1, 2], [2, n]], 0, 0] for n in (3, 4)],
                "within": 1,
                "rule": "cases",
                "cases": [],
            }
        ],
        "nothing rules out",
    ),
    "a case that shows nothing": (
        light(9),
        2,
        cite(0, (0, 9)),
        [lemma(9, 2, "cases", cases=[{"parts": [3, 3, 3]}])],
        "not ruled out",
    ),
    "a case with too many coins": (
        light(9),
        2,
        cite(0, (0, 9)),
        [lemma(9, 2, "cases", cases=[{"parts": [3, 3, 4]}])],
        "too many coins",
    ),
    "the spare coin is forgotten": (
        {"coins": 4, "spare": 1},
        2,
        cite(0, (0, 4)),
        [lemma(4, 2, "cases", [LIGHT, HEAVY], cases=[])],
        "nothing rules out",
    ),
    "a strategy is taken for a plan": (
        light(7, fakes=[0, 1]),
        2,
        cite(0, (0, 7)),
        [lemma(7, 2, "cases", [NONE, LIGHT], cases=[{"parts": [3, 3, 1], "then": []}])],
        "only a plan",
    ),
    "a plan that starts with uneven pans": (
        light(3, fixed=True),
        1,
        cite(0, (0, 3)),
        [
            lemma(
                3,
                1,
                "cases",
                cases=[{"parts": [2, 0, 1], "then": []}, {"parts": [1, 1, 1], "then": []}],
            )
        ],
        "illegal",
    ),
    "the mirror rule where the direction is not seen": (
        {"coins": 4, "goal": "which", "scale": "level"},
        2,
        cite(0, (0, 4)),
        [lemma(4, 2, "mirror", [LIGHT, HEAVY])],
        "'mirror'",
    ),
    "the mirror rule for another goal": (
        {"coins": 6, "goal": "direction"},
        2,
        cite(0, (0, 6)),
        [lemma(6, 2, "mirror", [LIGHT, HEAVY])],
        "'mirror'",
    ),
    "more balances than weighings": (
        light(5, pan_limit=1),
        2,
        cite(0, (0, 5)),
        [lemma(5, 2, "unweighed", spent=3, **{"class": 0})],
        "'unweighed'",
    ),
    "an amount that unlike coins share": (
        listed(3, [[], [[1, 1], [2, 1], [3, 1]]], nominal=[1, 1, 2]),
        "all",
        [0, [[[0, 1], [1, 1]], [[2, 1]]], []],
        [
            {
                "sizes": [2, 1],
                "roles": [0, 1],
                "patterns": [NONE, [[[0, 1], [0, 1], [1, 1]], 0, 0]],
                "within": "all",
                "rule": "alike",
            }
        ],
        "'alike'",
    ),
    "a class that is not off as one": (
        light(2),
        "all",
        cite(0, (0, 2)),
        [lemma(2, "all", "alike")],
        "'alike'",
    ),
    "whole weights that differ by a constant": (
        listed(
            3,
            [[[1, 1], [2, 1], [3, 2]], [[1, 2], [2, 2], [3, 3]]],
            absolute=True,
            goal="one-weight",
        ),
        "all",
        [0, [[[0, 1], [1, 1]], [[2, 1]]], []],
        [
            {
                "sizes": [2, 1],
                "patterns": [[[[0, 1], [0, 1], [1, 2]], 0, 0], [[[0, 2], [0, 2], [1, 3]], 0, 1]],
                "within": "all",
                "rule": "alike",
            }
        ],
        "'alike'",
    ),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_refused_for_its_own_fault(name):
    stated, fails, by, lemmas, refusal = FORGERIES[name]
    proof = {"format": PROOF_FORMAT, "puzzle": stated, "fails": fails, "by": by, "lemmas": lemmas}
    assert not claim_is_true(proof)
    with pytest.raises(Gap, match=refusal):
        Verifier(proof)


def test_answers_may_be_renamed_but_not_merged():
    stated = listed(3, THREE["scenarios"], goal="custom", answers=[["x"], ["y"], ["y"]])

    def proof(first, second, tags):
        by = [0, [[[first, 1]], [[second, 1]]], tags]
        # One weighing would be needed only to tell coin 1 from the others.
        return {"format": PROOF_FORMAT, "puzzle": stated, "fails": -1, "lemmas": [TWO_OF_THREE]} | {
            "average": {"total": 100, "within": 0, "by": by}
        }

    Verifier(proof(1, 0, [[0, 1], [1, 0]]))
    with pytest.raises(Gap, match="other answers"):
        Verifier(proof(1, 2, [[0, 1]]))


def test_answers_that_overlap_cannot_be_renamed():
    answers = [["x"], ["y"], ["x", "y"]]
    stated = listed(3, THREE["scenarios"], goal="custom", answers=answers)
    by = [0, [[[0, 1]], [[2, 1]]], [[1, 2]]]
    with pytest.raises(Gap, match="other answers"):
        Verifier(
            {
                "format": PROOF_FORMAT,
                "puzzle": stated,
                "fails": 0,
                "by": by,
                "lemmas": [TWO_OF_THREE],
            }
        )


def test_a_total_has_no_meaning_with_lies():
    proof = {"format": PROOF_FORMAT, "puzzle": light(3, lies=1), "fails": 0}
    with pytest.raises(Gap, match="no meaning with lies"):
        Verifier(proof | {"average": {"total": 1, "within": "all"}})


@pytest.mark.parametrize(
    ("options", "grows"),
    [
        ({"spare": 4}, True),
        ({"spare": 3}, False),
        ({"spare": 4, "goal": "one-genuine"}, False),
        ({"spare": 4, "goal": "all-equal", "fakes": [0, 4]}, False),
        ({"spare": 4, "goal": "all-equal", "fakes": [0, 3]}, True),
    ],
    ids=str,
)
def test_more_coins_are_claimed_only_with_spares_enough(options, grows):
    proof = {"format": PROOF_FORMAT, "puzzle": light(4, **options), "fails": 0}
    assert ("more coins" in " ".join(Verifier(proof).claims())) == grows
