"""What brute force says of a proof's claim and of each of its lemmas. It reads only the JSON."""

import json
import random
from functools import lru_cache
from types import SimpleNamespace

from brute import Brute
from solvers.tiny import custom, with_options

from oddcoin import Scenario
from oddcoin._model.patterns import pattern_scenarios
from oddcoin._notation.puzzles.stored import puzzle_from_dict
from oddcoin._proofs.verifier import Gap, Unreadable, Verifier


def accepts(proof):
    try:
        Verifier(proof)
    except (Gap, Unreadable):
        return False
    return True


def tiny_puzzle(seed):
    """As a proof states it, with any scale, and often fixed."""
    draw = random.Random(seed)
    stated = (with_options if seed % 3 else custom)(draw).to_dict()
    stated["scale"] = draw.choice(["balance", "balance", "balance", "level"])
    stated["fixed"] = draw.random() < 0.3
    return json.loads(json.dumps(stated))


@lru_cache(maxsize=200)
def _brute(text):
    return Brute(puzzle_from_dict(json.loads(text)))


def brute_of(stated):
    return _brute(json.dumps(stated))


def takes(brute, cases, within, total, fixed):
    """Whether nothing solves this knowledge `within`; given a total, nothing for less than that."""
    if not brute.solvable(cases):
        return True
    if total is None:
        return within != "all" and not brute.within(cases, within, fixed)
    unsolved = within != "all" and not brute.within(cases, within, fixed)
    return unsolved or brute.total(cases, None if within == "all" else within) >= total


def claim_is_true(proof):
    brute = brute_of(proof["puzzle"])
    claims = [(proof["fails"], None)] if proof["fails"] != -1 else []
    if average := proof.get("average"):
        claims.append((average["within"], average["total"]))
    return all(takes(brute, brute.root, *claim, brute.puzzle.fixed) for claim in claims)


def coins_by_role(stated):
    """The coins of each role, in the order in which the roles first turn up."""
    roles = {}
    for i in range(stated["coins"] + stated.get("spare", 0)):
        marks = [stated[key][i] for key in ("kinds", "nominal") if stated.get(key)]
        roles.setdefault((*marks, i < stated["coins"]), []).append(i + 1)
    return list(roles.values())


def lemma_is_true(stated, lemma):
    puzzle = brute_of(stated).puzzle
    unused = [iter(coins) for coins in coins_by_role(stated)]
    roles = lemma.get("roles") or [0] * len(lemma["sizes"])
    classes = [
        [next(unused[role]) for _ in range(size)]
        for size, role in zip(lemma["sizes"], roles, strict=True)
    ]
    lies_left = {
        (scenario, tag): lies
        for pattern, lies, tag in lemma["patterns"]
        for scenario in pattern_scenarios(tuple(sorted(map(tuple, pattern))), classes)
    }
    if any(coin > puzzle.coins for scenario, _ in lies_left for coin, _ in scenario):
        return True  # no real knowledge has a fake among the spare coins, so it is never cited
    listed = [frozenset(puzzle.answers(scenario)) for scenario in puzzle.scenarios()]
    by_tag = stated.get("goal") in ("order", "one-weight", "custom")
    all_differ = len(set(listed)) == len(listed) and all(len(own) == 1 for own in listed)

    class Tagged(Scenario):
        def answers(self):
            if not by_tag:
                return puzzle.answers(Scenario(self))
            return [self] if all_differ else listed[self.tag]

    scenarios = [Tagged(scenario) for scenario, _ in lies_left]
    for scenario, (_, tag) in zip(scenarios, lies_left, strict=True):
        scenario.tag = tag
    rules = {key: getattr(puzzle, key) for key in ("scale", "lies", "all_coins", "objection")}
    brute = Brute(SimpleNamespace(scenarios=lambda: scenarios, answers=Tagged.answers, **rules))
    cases = tuple(
        sum(1 << i for i, left in enumerate(lies_left.values()) if left == lies)
        for lies in range(puzzle.lies + 1)
    )
    return takes(brute, cases, lemma["within"], lemma.get("total"), puzzle.fixed)
