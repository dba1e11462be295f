"""The argument in words."""

import pytest

from oddcoin._proofs.adversary import argue
from oddcoin._proofs.certifying import BoundClaim
from oddcoin._proofs.explaining import explanation
from oddcoin._proofs.making import make_proof
from oddcoin._proofs.verifier import Verifier


def told(stated, *claim):
    proof = make_proof(stated, BoundClaim(*claim))
    return explanation(proof, Verifier(proof))


def test_thirteen_coins():
    assert told({"coins": 13}, 3) == [
        "3 weighings fail, whatever comes first:",
        "- At most 4 on each pan leaves at least 10 scenarios after a balance.",
        "- 5 or more on each pan leaves at least 10 scenarios after a tilt.",
        "But 2 weighings have only 9 outcomes.",
    ]


def test_the_same_argument_at_any_size():
    third = 3**37
    _, small, large, room = told({"coins": (3 * third - 1) // 2}, 38)
    assert small.startswith(f"- At most {third // 2:,} on each pan leaves at least {third + 1:,} ")
    assert large.startswith(
        f"- {third // 2 + 1:,} or more on each pan leaves at least {third + 1:,} "
    )
    assert f"{third:,}" in room


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        (({"coins": 12}, 2), "24 scenarios, but 2 weighings have only 9 outcomes"),
        (({"coins": 4, "weight": "light", "lies": 1}, 3), "take up at least 28 outcomes"),
        (
            ({"coins": 15, "goal": "which"}, 3),
            "That makes 29 outcomes, but 3 weighings have only 27",
        ),
        (({"coins": 10, "weight": "light", "pan_limit": 1}, 4), "leave 2 coins untouched"),
        (({"coins": 7, "weight": "light", "fakes": [0, 1], "fixed": True}, 2), "all but one"),
        (
            ({"coins": 92, "weight": "heavy", "pan_limit": 5, "fixed": True}, 15),
            "152 times, but the pans have room for only 150",
        ),
        (({"coins": 2}, None, [[(1, 1)], [(2, -1)]]), "1 heavy in A; 1 light in B"),
        (
            ({"coins": 12}, 2, (), 72),
            "4 on each pan takes 24 for itself, and then at least 16 + 16 + 16",
        ),
        (({"coins": 4, "lies": 1, "fixed": True}, 5), "2 on each pan starts no plan that works"),
        (({"coins": 1, "weight": "light"}, -1), "nothing to prove"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_rule_has_its_words(claim, words):
    assert words in " ".join(told(*claim))


def test_a_run_of_lemmas_that_keep_the_fakes_together_is_told_as_one():
    stated = {"coins": 100, "fakes": [1, 2], "weight": "light", "goal": "count", "lies": 1}
    proof, _ = argue(stated, 3, lambda: None)
    words = " ".join(explanation(proof, Verifier(proof)))
    assert "its lies then keep it open for 2 more weighings" in words
    assert "at least 34, then 12, then 4" in words


def test_orders():
    weights = [[0, weight] for weight in (1, 2, 3, 4)]
    stated = {"coins": 4, "classes": {"sizes": [4], "patterns": [weights]}, "goal": "order"}
    stated |= {"absolute": True, "pan_limit": 1}
    assert "the pans never balance, so 4 weighings have only 16 outcomes" in told(stated, 4)[0]


def test_a_long_proof_shows_its_top_and_counts_the_rest():
    proof = make_proof({"coins": 7, "weight": "light", "lies": 1, "pan_limit": 1}, BoundClaim(6))
    lines = explanation(proof, Verifier(proof))
    shown = 1 + sum(line.startswith("Lemma") for line in lines)
    assert shown == 4
    assert lines[-1].startswith(f"The rest of the proof is {len(proof['lemmas']) - shown} lemmas")
