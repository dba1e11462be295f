"""Replays the JSON of a solution against the rules as written, with no code from oddcoin."""

import json
from itertools import combinations, product


def scenarios(puzzle):
    """Each is a dict from a fake to +1 (heavy) or -1 (light)."""
    fakes = puzzle["fakes"]
    least, most = (fakes, fakes) if isinstance(fakes, int) else fakes
    for count in range(least, most + 1):
        ways = {
            "light": [(-1,) * count],
            "heavy": [(1,) * count],
            "same": {(-1,) * count, (1,) * count},
            "opposite": [(1, -1), (-1, 1)],
            "either": product((1, -1), repeat=count),
        }
        for offsets in ways[puzzle["weight"]]:
            for coins in combinations(range(1, puzzle["coins"] + 1), count):
                yield dict(zip(coins, offsets, strict=True))


def is_right(puzzle, answer, truth):
    fakes = sorted(truth)
    heavy, light = [c for c in fakes if truth[c] == 1], [c for c in fakes if truth[c] == -1]
    match puzzle["goal"]:
        case "full":
            return answer == {"heavy": heavy, "light": light}
        case "which":
            return answer == {"fake": fakes}
        case "all-equal":
            weights = {truth.get(coin, 0) for coin in range(1, min(puzzle["coins"], 99) + 1)}
            return answer == {"equal": len(weights | set(truth.values())) == 1}
        case "count":
            return answer == {"count": len(truth)}
        case "direction":
            return answer == {"direction": "heavy" if heavy else "light" if light else "none"}
        case "one-fake":
            return set(answer["fake"]) <= set(truth) and bool(answer["fake"]) == bool(truth)
        case "one-genuine":
            suspects = set(range(1, puzzle["coins"] + 1))
            return bool(answer["genuine"]) and set(answer["genuine"]) <= suspects - set(truth)


def legal_pans(puzzle, weighing):
    level = puzzle.get("scale") == "level"
    pans = weighing["pans"] if level else (weighing["left"], weighing["right"])
    left, right = map(set, pans)
    assert 0 < len(left) == len(right) == len(pans[0]) == len(pans[1])
    assert len(left) <= (puzzle["pan_limit"] or len(left))
    assert not left & right
    assert 1 <= min(left | right) <= max(left | right) <= puzzle["coins"] + puzzle["spare"]
    return left, right


def split(puzzle, weighing, cases):
    level = puzzle.get("scale") == "level"
    if "sets" not in weighing:  # a plan's weighing comes again at each node of its level
        weighing["sets"] = legal_pans(puzzle, weighing)
    left, right = weighing["sets"]
    parts = {shown: [] for shown in ("bt" if level else "lbr")}
    for case in cases:
        (truth, lies), tilt = case, 0
        for coin in truth:
            tilt += truth[coin] if coin in left else -truth[coin] if coin in right else 0
        honest = ("btt" if level else "blr")[(tilt > 0) - (tilt < 0)]
        parts[honest].append(case)
        for shown in parts.keys() - {honest} if lies else ():
            parts[shown].append((truth, lies - 1))
    return [(shown, part) for shown, part in parts.items() if part]


def replay(solution):
    """Assert that every answer is right. Gives the worst case, and the total over the cases."""
    data = json.loads(solution.to_json())
    puzzle, plan = data["puzzle"], data.get("plan")
    assert (plan is not None) == puzzle["fixed"]
    stack = [("", data.get("strategy"), [(truth, puzzle["lies"]) for truth in scenarios(puzzle)])]
    worst = total = 0
    while stack:
        path, node, cases = stack.pop()
        if plan is not None:
            node = plan[len(path)] if len(path) < len(plan) else {"answer": data["decoding"][path]}
        if "answer" in node:
            assert all(is_right(puzzle, node["answer"], truth) for truth, _ in cases), path
            worst, total = max(worst, len(path)), total + len(path) * len(cases)
        else:
            parts, after = split(puzzle, node, cases), node.get("after", node)
            assert after is node or list(after) == [shown for shown, _ in parts]
            stack += [(path + o, after.get(o), part) for o, part in parts]
    assert worst == data["weighings"]
    return worst, total
