"""A good guess at a weighing, for when the solver has nothing better in time."""

from random import Random
from time import monotonic

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.weighing import Pan, Weighing

TRIES = 2000


def even_weighing(knowledge: Knowledge, time_limit: float = 0.03) -> Weighing | None:
    """Of some weighings drawn at random, the legal one that splits the scenarios most evenly."""
    deadline, random = monotonic() + time_limit, Random(0)
    best, least = None, [knowledge.count]
    for _ in range(TRIES):
        if best is not None and monotonic() > deadline:
            break
        weighing = _drawn(knowledge, random)
        if knowledge.puzzle.objection(weighing) is None:
            parts = knowledge.split(weighing).values()
            counts = sorted((_weight(part) for part in parts), reverse=True)
            useful = sum(map(bool, parts)) > 1
            if useful and (best is None or counts < least):
                best, least = weighing, counts
    return best


def _weight(knowledge: Knowledge) -> int:
    """The scenarios, each counting for more while it has lies to spare."""
    return sum(count * 8**spare for spare, count in enumerate(reversed(knowledge.counts)))


def _drawn(knowledge: Knowledge, random: Random) -> Weighing:
    """Some of each class on each pan, evened out with genuine coins or by taking coins off."""
    share = random.choice((1 / 3, 1 / 3, random.random() / 2))
    lefts, rights = [], []
    for group in knowledge.classes:
        size = len(group)
        if size <= 30:
            draws = [random.random() for _ in range(size)]
            left, right = sum(x < share for x in draws), sum(x > 1 - share for x in draws)
        else:
            left, right = (int(size * share * random.uniform(0.97, 1.03)) for _ in range(2))
        lefts.append(group.part(0, left))
        rights.append(group.part(left, left + right))
    small, large = sorted((Pan.union(lefts), Pan.union(rights)), key=len)
    missing = len(large) - len(small)
    if knowledge.puzzle.objection(Weighing(large, small)) is None:
        return Weighing(large, small)
    start = random.randint(0, max(0, len(knowledge.genuine) - missing))
    small |= knowledge.genuine.part(start, start + missing)
    size = min(len(small), knowledge.puzzle.pan_limit or len(small))
    return Weighing(large.part(0, size), small.part(0, size))
