"""Verifies an oddcoin proof that some number of weighings cannot solve a puzzle.

    python verifier.py PROOF.json

exits with 0 if the proof holds, 1 if it does not, and 2 if the file cannot be read as a proof.
This file needs only Python 3.11, and shares no code with the program that makes the proofs.
oddcoin's docs/proofs.md describes the format.

Two facts are used throughout. Renaming coins of one role changes nothing. And whatever solves
some knowledge also solves a part of it, with fewer scenarios or fewer lies left.
"""

from __future__ import annotations

import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, combinations, groupby, islice, product
from math import comb, factorial, inf, lcm
from operator import itemgetter, le, mul, sub
from typing import Any, NamedTuple

PROOF_FORMAT = "oddcoin-proof/1"
MAX_PROOF_BYTES = 64 * 2**20
MAX_HELD = 3_000_000  # patterns and their fakes, in one list
MAX_COUNTED = 5000  # no puzzle has scenarios enough to fill more weighings than this

# What each scale shows if the left pan is lighter, as heavy, and heavier. Swapping the pans must
# only rename its outcomes, since mirror images are taken as alike.
SHOWN = {"balance": "rbl", "level": "tbt"}
# These do not bear on the claim. A Python rule only forbids weighings, and the proof allows all.
DESCRIPTIVE = ("names", "title", "story", "setting", "legal_rule")
NAMING = ("full", "which", "scenario")  # the goals whose answer names every fake

Counts = tuple[int, ...]
# A pattern: the class and offset of each fake, sorted. It stands for every choice of such coins.
FakePlaces = tuple[tuple[int, int], ...]
# The lies left to each pattern. The pattern's tag says where its answers are listed, if they are.
Cell = dict[tuple[FakePlaces, int], int]


class Unreadable(Exception):
    """The file is no proof, or is past a limit."""


class Gap(Exception):
    """A step of the proof does not follow."""


class Position(NamedTuple):
    """Classes of coins, and the knowledge after each sequence of outcomes that is still open.

    Only a plan has more than one such sequence. Coins outside the classes are genuine.
    """

    sizes: Counts
    roles: Counts
    cells: dict[str, Cell]
    earlier: Sequence[tuple[Counts, set[frozenset[int]]]] = ()  # see `Weighed.onward`


class Lemma(NamedTuple):
    """Whatever solves `at` within so many weighings takes `total` over all scenarios, or more.

    So a total of infinity says that nothing does.
    """

    at: Position
    within: float
    total: float = inf


# Reading ------------------------------------------------------------------------------------------


def expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unreadable(otherwise)


def follows(condition: object, otherwise: str) -> None:
    if not condition:
        raise Gap(otherwise)


def as_int(value: Any, what: str, least: int = 0, most: int = 10**18) -> int:
    if type(value) is not int or not least <= value <= most:
        raise Unreadable(f"{what} must be a whole number from {least:,} to {most:,}")
    return value


def as_list(value: Any, what: str, length: int | None = None) -> list[Any]:
    if type(value) is not list or length not in (None, len(value)):
        raise Unreadable(f"{what} must be a list" + ("" if length is None else f" of {length}"))
    return value


def as_counts(value: Any, what: str, least: int = 0, length: int | None = None) -> Counts:
    return tuple([as_int(n, f"each of {what}", least) for n in as_list(value, what, length)])


def as_object(value: Any, what: str, keys: str, **defaults: Any) -> dict[str, Any]:
    """An object with no other keys than these. Those without a default are None if absent."""
    expect(type(value) is dict, f"{what} must be an object")
    defaults = dict.fromkeys(keys.split()) | defaults
    for key in value:
        expect(key in defaults, f"{what} has an unknown key, {key[:40]!a}")
    return {**defaults, **value}


def as_word(value: Any, what: str, words: str) -> str:
    expect(value in words.split(), f"{what} must be one of {words.replace(' ', ', ')}")
    return str(value)


def as_weighings(value: Any, what: str, least: int = 0) -> float:
    return inf if value == "all" else as_int(value, f'{what}, unless it is "all",', least)


def as_pattern(value: Any, sizes: Counts, first: int = 0) -> FakePlaces:
    fakes = []
    for group, offset in [as_list(fake, "a fake", 2) for fake in as_list(value, "a pattern")]:
        expect(as_int(offset, "an offset", -(10**6), 10**6), "a fake's offset cannot be 0")
        fakes.append(
            (as_int(group, "a fake's place", first, len(sizes) - 1 + first) - first, offset)
        )
    pattern = tuple(sorted(fakes))
    expect(len(fakes) <= 1000 and ways(pattern, sizes), "a pattern has too many fakes")
    return pattern


def as_answer(value: Any, depth: int = 0) -> Hashable:
    expect(type(value) is not dict and depth <= 20, "an answer or a name is no plain value")
    return tuple([as_answer(x, depth + 1) for x in value]) if type(value) is list else value


def parse_proof(data: bytes) -> Any:
    """The JSON in a file. No key may stand twice, since a reader might believe the other one."""
    import json

    def once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        expect(len(fields := dict(pairs)) == len(pairs), "an object gives one key twice")
        return fields

    expect(len(data) <= MAX_PROOF_BYTES, f"it is larger than {MAX_PROOF_BYTES >> 20} MiB")
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
        return json.loads(text, object_pairs_hook=once, parse_constant=str)
    except ValueError as error:
        raise Unreadable(f"it is not JSON ({error})") from None
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None


def ways(pattern: FakePlaces, sizes: Counts) -> int:
    """How many scenarios a pattern stands for."""
    count, last, used, alike = 1, (-1, 0), 0, 0
    for fake in pattern:
        used, alike = (used + 1) * (fake[0] == last[0]), alike * (fake == last) + 1
        count, last = count * (sizes[fake[0]] - used) // alike, fake
    return count


def scenarios_in(sizes: Counts, cell: Cell) -> int:
    return sum([ways(pattern, sizes) for pattern, _ in cell])


# The puzzle ---------------------------------------------------------------------------------------


class Stated:
    """The puzzle that a proof states. `tick` is called often, and may raise to stop the work."""

    def __init__(self, given: Any, tick: Callable[[], object]) -> None:
        self.tick = tick
        self.custom = type(given) is dict and ("scenarios" in given or "classes" in given)
        goals = "full which direction count one-genuine one-fake all-equal"
        keys, own = "coins pan_limit", {"fakes": 1, "weight": "either"}
        if self.custom:
            keys += f" scenarios classes answers nominal kinds {' '.join(DESCRIPTIVE)}"
            goals, own = goals + " order one-weight custom", {"absolute": False, "ranks": False}
        own |= {"goal": "full", "scale": "balance", "spare": 0, "lies": 0, "fixed": False}
        given = as_object(given, "the puzzle", keys, **own)
        as_answer([given.get(key) for key in DESCRIPTIVE])
        self.coins, self.spare = as_int(given["coins"], "coins", 1), as_int(given["spare"], "spare")
        self.lies, limit = as_int(given["lies"], "lies", 0, 10), given["pan_limit"]
        self.limit = inf if limit is None else as_int(limit, "pan_limit", 1, 10**100)
        flags = [given.get(key, False) for key in ("fixed", "absolute", "ranks")]
        expect({*map(type, flags)} == {bool}, "fixed, absolute and ranks must be true or false")
        self.fixed, self.absolute, ranks = flags
        expect(not ranks or (self.absolute and limit == 1), "ranks need absolute and pan_limit 1")
        self.goal = as_word(given["goal"], "the goal", goals)
        self.shown = SHOWN[as_word(given["scale"], "the scale", " ".join(SHOWN))]
        self.outcomes = sorted(set(self.shown))
        sizes, patterns = self._listed(given) if self.custom else self._options(given)
        cell = dict.fromkeys(zip(patterns, self._tags(given, patterns), strict=True), self.lies)
        self.start = Position(sizes, self._roles(given, sizes), {"": cell})
        mixed = (p for p in patterns if len({offset > 0 for _, offset in p}) > 1)
        expect(self.goal != "direction" or not any(mixed), "the fakes have no one direction")
        if self.goal == "one-fake" and max(map(len, patterns)) <= 1:
            self.goal = "which"
        several = any(len(own) != 1 for own in self.answers.values())
        self.one_answer = not several and self.goal not in ("one-fake", "one-genuine")

    def shows(self, tilt: int) -> str:
        """The true outcome, where the left pan is heavier by `tilt`."""
        return self.shown[(tilt >= 0) + (tilt > 0)]

    def held(self, patterns: Iterable[FakePlaces]) -> list[FakePlaces]:
        found, size = [], 0
        for pattern in patterns:
            self.tick()
            found.append(pattern)
            if (size := size + len(pattern) + 1) > MAX_HELD:
                raise Unreadable("it needs more patterns at once than can be held")
        return found

    def _options(self, given: dict[str, Any]) -> tuple[Counts, list[FakePlaces]]:
        ends = given["fakes"] if type(given["fakes"]) is list else [given["fakes"]] * 2
        least, most = as_counts(ends, "fakes", 0, 2)
        weight = as_word(given["weight"], "weight", "light heavy either same opposite")
        expect(max(least, 1) <= most <= min(64, self.coins), "there cannot be that many fakes")
        expect(weight != "opposite" or least == most == 2, "opposite needs 2 fakes")
        patterns = []
        for n in range(least, most + 1):
            heavies = {"light": {0}, "heavy": {n}, "same": {0, n}, "opposite": {1}}
            for heavy in heavies.get(weight, range(n + 1)):
                patterns.append(((0, -1),) * (n - heavy) + ((0, 1),) * heavy)
        return (self.coins,), patterns

    def _listed(self, given: dict[str, Any]) -> tuple[Counts, list[FakePlaces]]:
        """The stated classes, if nothing else tells their coins apart; else each coin by itself."""
        if (listed := given["scenarios"]) is not None:
            singles = (1,) * as_int(self.coins, "coins, where scenarios are listed,", 1, 1000)
            listed = self.held(as_pattern(s, singles, 1) for s in as_list(listed, "scenarios"))
            expect(len(set(listed)) == len(listed) > 0, "scenarios must be there, and each once")
            if given["classes"] is None:
                return singles, listed
        classes = as_object(given["classes"], "classes", "sizes patterns")
        sizes = as_counts(classes["sizes"], "sizes", 1)
        patterns = {
            *self.held(as_pattern(p, sizes) for p in as_list(classes["patterns"], "patterns"))
        }
        expect(patterns and sum(sizes) == self.coins, "classes need patterns, and all the coins")
        if listed is not None:
            ends = list(accumulate(sizes))
            seen = {tuple(sorted([(bisect_left(ends, c + 1), o) for c, o in s])) for s in listed}
            count = sum(ways(pattern, sizes) for pattern in patterns)
            expect(seen == patterns and count == len(listed), "classes and scenarios disagree")
        apart = given["nominal"] is not None or given["kinds"] is not None
        if self.goal == "order" and self.absolute and len(patterns) == 1:
            self.goal = "scenario"  # the same weights throughout, so the order tells the scenario
        if apart or self.goal in ("order", "one-weight", "custom"):
            expect(listed, "this puzzle must list its scenarios")
            return singles, listed
        return sizes, sorted(patterns)

    def _tags(self, given: dict[str, Any], patterns: list[FakePlaces]) -> list[int]:
        """List the answers of goals that need it. A tag is the first scenario with those."""
        expect(self.goal == "custom" or given.get("answers") is None, "answers need goal custom")
        self.answers: dict[int, frozenset[Hashable]] = {}
        answers = []
        if self.goal == "custom":
            lists = as_list(given["answers"], "answers", len(patterns))
            answers = [frozenset(map(as_answer, as_list(own, "answers"))) for own in lists]
        elif self.goal in ("order", "one-weight"):
            expect(self.coins * len(patterns) <= MAX_HELD, "the puzzle has too many answers")
            for offsets in map(dict, patterns):
                self.tick()
                weights = [offsets.get(coin, 0) for coin in range(self.coins)]
                rank = {weight: i for i, weight in enumerate(sorted(set(weights)))}
                order = [tuple([rank[weight] for weight in weights])]
                answers.append(frozenset(order if self.goal == "order" else enumerate(weights)))
        first: dict[frozenset[Hashable], int] = {}
        tags = [first.setdefault(own, i) for i, own in enumerate(answers)]
        if len(first) == len(patterns) and {*map(len, first)} == {1}:
            self.goal = "scenario"  # each has an answer of its own, whatever it is called
        elif answers:
            self.goal, self.answers = "custom", {tag: own for own, tag in first.items()}
        return tags if self.answers else [0] * len(patterns)

    def _roles(self, given: dict[str, Any], sizes: Counts) -> Counts:
        """A coin's role is its kind, its nominal weight, and whether it is a suspect."""
        kinds, units = given.get("kinds"), given.get("nominal")
        apart = kinds is not None or units is not None
        expect(
            not (self.absolute and (apart or self.spare)), "absolute weights allow no such coins"
        )
        counts = [*sizes, *([1] * as_int(self.spare, "spare", 0, 1000) if apart else [self.spare])]
        kinds = [""] * len(counts) if kinds is None else as_list(kinds, "kinds", len(counts))
        expect(all(type(kind) is str for kind in kinds), "a kind must be text")
        if units is not None:
            from fractions import Fraction

            for n in as_list(units, "nominal", len(counts)):
                expect(type(n) in (int, float) and 1e-99 < n < 1e9, "nominal must hold weights")
            exact = [Fraction(str(unit)) for unit in units]
            common = lcm(*[unit.denominator for unit in exact])
            units = [int(unit * common) for unit in exact]
        own = [(kind, units[i] if units else 1, i < len(sizes)) for i, kind in enumerate(kinds)]
        self.roles, self.stock = list(dict.fromkeys(own)), Counter[int]()
        numbers = [self.roles.index(role) for role in own]
        for number, count in zip(numbers, counts, strict=True):
            self.stock[number] += count
        return tuple(numbers[: len(sizes)])

    def with_genuine(self, at: Position) -> tuple[Counts, list[tuple[str, int, bool]]]:
        """The sizes and roles of the classes, followed by those of the coins outside them."""
        rest = self.stock.copy()
        for size, role in zip(at.sizes, at.roles, strict=True):
            rest[role] -= size
        follows(min(rest.values()) >= 0, "it speaks of coins that the puzzle does not have")
        return (*at.sizes, *(+rest).values()), [self.roles[role] for role in (*at.roles, *+rest)]


# Counting -----------------------------------------------------------------------------------------


class Counted(Stated):
    """What can be said of knowledge without trying any weighing."""

    def answer(self, pattern: FakePlaces, tag: int, sizes: Counts) -> tuple[Hashable, int]:
        """Where a scenario has one right answer: a name for the pattern's, and their number.

        Patterns with one name have the same answers, and those with different names share none.
        """
        if self.goal in ("full", "which"):
            signed = self.goal == "full"
            pattern = tuple([(g, -1 if signed and offset < 0 else 1) for g, offset in pattern])
        if self.goal in NAMING:
            return pattern, ways(pattern, sizes)
        offsets = [offset for _, offset in pattern]
        if self.goal == "all-equal":
            return not offsets or offsets.count(offsets[0]) == self.coins, 1
        if self.goal == "direction":
            return offsets[0] > 0 if offsets else "none", 1
        return len(offsets) if self.goal == "count" else tag, 1

    def settled(self, sizes: Counts, cell: Cell) -> bool:
        """Whether one answer is right in every scenario."""
        if self.goal == "one-genuine":
            return sum([sizes[g] for g in {g for p, _ in cell for g, _ in p}]) < self.coins
        common: frozenset[Hashable] | None = None
        for pattern, tag in cell:
            if self.goal == "custom":
                right = self.answers[tag]
            elif self.goal == "one-fake":  # a coin is surely fake only if its whole class is
                own = [g for g, _ in pattern]
                right = frozenset([g for g in own if own.count(g) == sizes[g]] if own else [None])
            else:
                name, count = self.answer(pattern, tag, sizes)
                right = frozenset([name] if count == 1 else [])
            if not (common := right if common is None else common & right):
                return False
        return True

    def never_balances(self, cell: Cell) -> bool:
        """Whether a pan holds one coin, and no two coins ever weigh the same."""
        different = (len({offset for _, offset in pattern}) for pattern, _ in cell)
        return self.absolute and self.limit == 1 and all(n == self.coins for n in different)

    def base(self, cell: Cell) -> int:
        """The outcomes that count. Where none can balance, the scale need not lie that one does."""
        return 2 if self.never_balances(cell) else len(self.outcomes)

    def volumes(self, weighings: int, base: int = 0) -> list[int]:
        """For 0, 1, ... lies left, the sequences of outcomes that one scenario can give."""
        wrong = (base or len(self.outcomes)) - 1
        return list(accumulate([comb(weighings, n) * wrong**n for n in range(self.lies + 1)]))

    def load(self, sizes: Counts, cell: Cell, weighings: int, base: int = 0) -> int:
        """How many sequences of outcomes must end in an answer, at least.

        Pad every branch to the full length. Each sequence ends in one answer, so scenarios that
        share no answer share no sequence, and their volumes V add up.

        Under one-fake, take from each of a pattern's classes the coins that are named least often,
        at most k from one class. They may be the fakes, so they are named V times together. Then
        the most named of each class come to V / k, and no other coin of its class is named less.
        """
        if self.goal == "one-genuine" and self.settled(sizes, cell):
            return 0
        live = {g for pattern, _ in cell for g, _ in pattern} if self.goal == "one-genuine" else ()
        volumes, load, used = self.volumes(weighings, base), 0, set[Hashable]()
        ranked = sorted([(-lies, len(p), p, tag) for (p, tag), lies in cell.items()])
        for lies, _, pattern, tag in ranked:
            own = volumes[-lies]
            if self.goal == "custom":
                names: Iterable[Hashable] = self.answers[tag]
            elif self.goal == "one-genuine":  # where one coin is genuine, each is an answer
                names = [g for g in live if [h for h, _ in pattern].count(g) < sizes[g]]
                own *= sum([sizes[g] for g in names]) if len(pattern) == self.coins - 1 else 1
            elif self.goal == "one-fake":
                names = (fakes := Counter([g for g, _ in pattern])) or [None]
                others = min([sizes[g] - n for g, n in fakes.items()], default=0)
                own += others * -(-own // max(fakes.values(), default=1))
            else:
                name, count = self.answer(pattern, tag, sizes)
                names, own = [name], own * count
            if used.isdisjoint(names):
                used.update(names)
                load += own
        return load

    def room(self, weighings: float, base: int = 0) -> float:
        """How many sequences of outcomes there are."""
        return (base or len(self.outcomes)) ** weighings if weighings <= MAX_COUNTED else inf

    def too_much(self, sizes: Counts, cell: Cell, weighings: float) -> bool:
        """Whether counting shows that these weighings fail."""
        if weighings == 0:
            return not self.settled(sizes, cell)
        room = self.room(weighings, base := self.base(cell))
        return room < inf and self.load(sizes, cell, int(weighings), base) > room

    def least(self, sizes: Counts, cell: Cell, weighings: float, total: float) -> float:
        """What counting shows of the total, where a lemma claims `total`.

        Each answer has an end of its own, with a scenario. Those ends lie at best as in the
        flattest tree, and every other scenario takes at least one weighing.
        """
        if self.too_much(sizes, cell, weighings):
            return inf
        if total == inf or self.settled(sizes, cell):
            return 0
        ends, base, depth = max(self.load(sizes, cell, 0), 2), len(self.outcomes), 0
        while base**depth < ends:
            depth += 1
        flattest: int = ends * depth - (base**depth - ends) // (base - 1)
        return flattest + scenarios_in(sizes, cell) - ends

    def mirror_load(self, sizes: Counts, cell: Cell) -> int:
        """The ends that naming a single fake takes, though its direction is not asked.

        A coin tips the scale one way if heavy and the other if light. The two scenarios end
        together only if all weighings balance, and that end has one answer.
        """
        if self.goal != "which" or self.shows(1) == self.shows(-1):
            return 0
        singles = {(p[0][0], p[0][1] > 0) for p, _ in cell if len(p) == 1}
        return sum([sizes[g] for g, _ in singles]) + (1 if ((), 0) in cell else -1)

    def unweighed(self, sizes: Counts, cell: Cell, group: int, spent: int) -> tuple[Counts, Cell]:
        """Part of what is left after `spent` balances: the fakes are in the rest of one class."""
        rest = max(sizes[group] - 2 * spent * int(min(self.limit, sizes[group])), 0)
        inside = [key for key in cell if len(key[0]) <= rest and dict(key[0]).keys() <= {group}]
        return (*sizes[:group], rest), {key: cell[key] for key in inside}

    def together(self, at: Position, within: float) -> Position:
        """Part of what some outcome of any weighing leaves, where one class holds all the fakes.

        The offsets of each pattern must add up to the same sign. Then the scenarios within one
        part give one outcome, and some part has a third of the n coins. If there are always k
        fakes or more, all off one way, a pan's part may take in k - 1 coins from off the scale,
        since a fake is still on the pan. The largest such group has (n + 2k - 2) / 3 coins; or
        n / 2, if fewer than k - 1 are off.

        Under one-fake, let k be even and the offsets equal. If the larger pan's group leaves out d
        coins, a balance leaves half of the fakes on each pan, or all of them off. That takes at
        least d - k / 2 + 1 answers, so it fails unless the group is nearly all the class.
        """
        cell = at.cells[""]
        signs = {(s > 0) - (s < 0) for s in [sum([o for _, o in p]) for p, _ in cell]}
        follows(len(at.sizes) == len(signs) == 1, "its scenarios cannot be kept together")
        one_way = len({offset > 0 for pattern, _ in cell for _, offset in pattern}) == 1
        n, k = at.sizes[0], min([len(pattern) for pattern, _ in cell]) if one_way else 1
        rest = min((n + 2 * k) // 3, (n + 1) // 2)
        if self.goal == "one-fake" and k % 2 == 0 and any(p == p[:1] * k for p, _ in cell):
            rest = int(max(rest, n - self.room(max(within - 1, 0)) - k // 2 + 1))
        return Position((rest,), at.roles, {"": {e: cell[e] for e in cell if len(e[0]) <= rest}})

    def saving_lies(self, at: Position) -> tuple[Position, int]:
        """The knowledge with no lies left, and the weighings that e lies add to what it takes.

        The scale is honest for as long as it can keep the knowledge unsettled. After that, all the
        scenarios outlast any e outcomes. If each has one answer, two of them differ, and those
        outlast 2e: e as in the one, and e as in the other.
        """
        honest = at._replace(cells={"": dict.fromkeys(at.cells[""], 0)})
        return honest, min(at.cells[""].values()) * (2 if self.one_answer else 1)

    def one_code_short(self, sizes: Counts, cell: Cell, weighings: float) -> bool:
        """Whether a plan would take all but one of the ways to weigh a coin.

        No two coins may be placed alike throughout, and "no fake" bars staying off. All the other
        3^w - 1 ways together make even pans, so with one left out, some weighing is uneven.
        """
        plain = self.fixed and self.shown == SHOWN["balance"] and not self.absolute
        short = sizes == (self.coins + self.spare,) == (self.room(weighings) - 2,)
        asked = self.goal in ("full", "which") and {0, 1} <= {len(p) for p, _ in cell}
        return bool(plain and short and asked)

    def placings(self, sizes: Counts, cell: Cell, group: int, weighings: float) -> float:
        """How often a plan must put the coins of a class on the scale, if each may be the fake.

        No two may be placed alike throughout, nor as mirror images if they may be off either way.
        One may stay off, unless it then looks like no fake, or hides a direction that is asked.
        """
        signs = {p[0][1] > 0 for p, _ in cell if len(p) == 1 and p[0][0] == group}
        if not (self.fixed and signs and self.goal in ("full", "which") and weighings < inf):
            return 0
        may_stay_off = ((), 0) not in cell and (len(signs) == 1 or self.goal == "which")
        coins, placed = sizes[group] - may_stay_off, 0
        for times in range(1, min(int(weighings), 64) + 1):  # by then, there are ways for 2^63
            taken = min(coins, comb(int(weighings), times) * 2**times // len(signs))
            coins, placed = coins - taken, placed + times * taken
        return inf if coins else placed

    def look_alike(self, at: Position) -> bool:
        """Whether the scenarios differ only by a share of the nominal weight, kind by kind.

        The pans match in that, so no weighing tells them apart.
        """
        roles = self.with_genuine(at)[1]
        sample = {kind: (g, unit) for g, (kind, unit, _) in enumerate(roles)}
        one, *others = (dict(pattern) for pattern, _ in at.cells[""])
        for other in others:
            self.tick()
            more = [other.get(g, 0) - one.get(g, 0) for g in range(len(roles))]
            for g, (kind, unit, _) in enumerate(roles):
                if more[g] * sample[kind][1] != more[sample[kind][0]] * unit:
                    return False
        return not self.absolute and all(ways(p, at.sizes) == 1 for p, _ in at.cells[""])


# Weighing -----------------------------------------------------------------------------------------


@lru_cache(maxsize=10_000)
def parts_of(pattern: FakePlaces) -> Callable[[Counts], Counts]:
    """Picks from a weighing the parts of the classes that a pattern touches."""
    parts = [3 * g + side for g in dict(pattern) for side in range(3)]
    return itemgetter(*parts) if parts else itemgetter(slice(0))


@lru_cache(maxsize=10_000)
def capped(parts: Counts, fakes: int) -> Counts:
    """All parts that can hold all the fakes allow the same patterns."""
    return tuple([min(size, fakes) for size in parts])


@lru_cache(maxsize=10_000)
def halved(size: int, low: Counts, high: Counts, side: int, cut: int) -> list[list[Counts]]:
    """Split the bounds on a class's three parts: `side` holds over `cut` coins, or it does not."""
    over = (*low[:side], cut + 1, *low[side + 1 :]), high
    under = low, (*high[:side], cut, *high[side + 1 :])
    halves = []
    for lo, hi in (over, under):  # a part holds what the other two leave
        least = tuple([max(lo[i], size - sum(hi) + hi[i]) for i in range(3)])
        halves.append([least, tuple([min(hi[i], size - sum(lo) + lo[i]) for i in range(3)])])
    return halves


def class_sums(parts: Counts) -> Counts:
    return tuple([sum(parts[i : i + 3]) for i in range(0, len(parts), 3)])


def for_parts(values: Counts) -> Counts:
    return tuple([value for value in values for _ in range(3)])


def pan_sums(values: Sequence[int], parts: Counts) -> tuple[int, int]:
    return sum(map(mul, values, parts[0::3])), sum(map(mul, values, parts[1::3]))


class Weighed(Counted):
    """A weighing cuts class g into the parts 3g (left), 3g + 1 (right) and 3g + 2 (off).

    It is given by their sizes. Sizes that leave coins over stand for every weighing with at least
    so many: scenarios with a fake among the coins left over are dropped.
    """

    def __init__(self, given: Any, tick: Callable[[], object] = lambda: None) -> None:
        super().__init__(given, tick)
        self._spreads: dict[Hashable, list[tuple[FakePlaces, str, Hashable, int]]] = {}
        self._kept = 0

    def refined(self, pattern: FakePlaces, pieces: Any) -> list[FakePlaces]:
        """What a pattern becomes when each class g is cut into `pieces[g]`, as (name, size)."""
        each = []
        for group, fakes in groupby(pattern, itemgetter(0)):
            dealt: list[FakePlaces] = [()]
            for _, offset in fakes:  # like fakes go to the pieces in order, so none comes twice
                dealt = self.held(
                    (*done, (name, offset))
                    for done in dealt
                    for name, size in pieces[group]
                    if not done or done[-1][1] != offset or done[-1][0] <= name
                    if size > len(done) or size > [taken for taken, _ in done].count(name)
                )
            if not dealt:
                return []
            each.append(dealt)
        return self.held(tuple(sorted(chain(*choice))) for choice in product(*each))

    def spread(self, pattern: FakePlaces, tag: int, parts: Counts) -> list[Any]:
        """The patterns over parts that one becomes, each with its true outcome and its `answer`."""
        own = parts_of(pattern)(parts)
        key = pattern, tag, own if self.goal in NAMING else capped(own, len(pattern))
        if (found := self._spreads.get(key)) is None:
            pieces = {g: list(enumerate(parts[3 * g : 3 * g + 3], 3 * g)) for g, _ in pattern}
            found = []
            for fine in self.refined(pattern, pieces):
                tilt = sum([(1, -1, 0)[part % 3] * offset for part, offset in fine])
                found.append((fine, self.shows(tilt), *self.answer(fine, tag, parts)))
            if self._kept > MAX_HELD:
                self._spreads, self._kept = {}, 0
            self._spreads[key] = found
            self._kept += (len(found) + 1) * (len(pattern) + 3)
        return found

    def after(self, at: Position, parts: Counts) -> Iterator[tuple[str, Cell]]:
        """The knowledge after each outcome that can happen."""
        for path, cell in at.cells.items():
            cells, size = {outcome: Cell() for outcome in self.outcomes}, 0
            for (pattern, tag), lies in cell.items():
                for fine, true, _, _ in (found := self.spread(pattern, tag, parts)):
                    for outcome in self.outcomes if lies else true:
                        cells[outcome][fine, tag] = lies - (outcome != true)
                if (size := size + len(found) * len(pattern)) > MAX_HELD:
                    raise Unreadable("a weighing leaves more patterns than can be held")
            yield from ((path + outcome, left) for outcome, left in cells.items() if left)

    def needless(self, at: Position, parts: Counts) -> bool:
        """Whether a plan with this weighing is already refuted, or its true outcome is known."""
        if any(frozenset(pan_sums(digits, parts)) in refuted for digits, refuted in at.earlier):
            return True
        spreads = ([self.spread(*key, parts) for key in cell] for cell in at.cells.values())
        return all(len({true for _, true, _, _ in chain(*own)}) == 1 for own in spreads)

    def onward(self, at: Position, parts: Counts, refuted: Iterable[Counts]) -> Position:
        """What the rest of a plan must solve. Its classes are the parts that may hold a fake.

        A plan may be made in any order. So if none goes on from here with a weighing in `refuted`,
        none holds it later either. To know it again, a class keeps the digit of each class that it
        came from, in a base so large that the sum over a pan does not carry.
        """
        cells = {k: cell for k, cell in self.after(at, parts) if not self.settled(parts, cell)}
        live = sorted({part for cell in cells.values() for p, _ in cell for part, _ in p})
        new = {part: group for group, part in enumerate(live)}
        for k, cell in cells.items():
            cells[k] = {(tuple([(new[g], o) for g, o in p]), t): n for (p, t), n in cell.items()}

        def kept(values: Counts) -> Counts:
            return tuple([values[part // 3] for part in live])

        digits = tuple([1 << 64 * group for group in range(len(at.sizes))])
        earlier = [*at.earlier, (digits, {frozenset(pan_sums(digits, own)) for own in refuted})]
        sizes = tuple([parts[part] for part in live])
        return Position(sizes, kept(at.roles), cells, [(kept(d), own) for d, own in earlier])

    def weighings(self, at: Position, left: float, done: set[Counts]) -> Iterator[Counts]:
        """The legal weighings, less some that fail by counting and those that `done` stands for.

        It halves the bounds on the parts until they meet, and adds what it gives to `done`. The
        lower bounds speak for all that lies between. Of a weighing and its mirror image, which
        only swaps the outcomes, one is enough.
        """
        (sizes, roles), live = self.with_genuine(at), 3 * len(at.sizes)
        kinds = set() if self.absolute else {kind for kind, _, _ in roles}
        measures = [[unit * (own == kind) for own, unit, _ in roles] for kind in kinds]
        ranges = [parts for parts in done if class_sums(parts) != at.sizes]
        crowded = self._counter(at, left)
        # Where few answers are asked for, what matters first is whether a part can hold the fakes.
        few = self.goal not in NAMING and (self.one_answer or left == 0)
        most = max(len(pattern) for cell in at.cells.values() for pattern, _ in cell)
        fakes = most + (self.goal == "one-fake") if few else 0  # k fakes can fill a part of k
        stack = [((0,) * 3 * len(sizes), for_parts(sizes), 0, dict[Any, int]())]
        while stack:
            self.tick()
            low, high, group, loads = stack.pop()
            if high[0::3] < low[1::3] or low[:live] in done or not self._legal(low, high, measures):
                continue
            if ranges and any(all(map(le, parts, low)) for parts in ranges):
                continue
            if crowded(group, low, loads := loads.copy()):
                continue
            widths = list(map(sub, high, low))
            if not (widest := max(widths[:live], default=0) or max(widths)):
                done.add(low[:live])
                yield low[:live]
                continue
            part = widths.index(widest)
            cut = low[part] + (widest - 1) // 2
            if small := fakes and [p for p in range(live) if widths[p] and low[p] < fakes]:
                part, cut = small[0], low[small[0]]
            elif few and not self.one_answer and part < live and self._unsettled(at, low, high):
                continue
            group, i, j = part // 3, part // 3 * 3, part // 3 * 3 + 3
            for lo, hi in halved(sizes[group], low[i:j], high[i:j], part - i, cut):
                stack.append((low[:i] + lo + low[j:], high[:i] + hi + high[j:], group, loads))

    def _unsettled(self, at: Position, low: Counts, high: Counts) -> bool:
        """Whether one outcome leaves no answer, after every weighing within these bounds."""
        cells = (cell for _, cell in self.after(at, low))
        if self.goal != "one-genuine":
            return not all(self.settled(low, cell) for cell in cells)
        # The coins left over are not genuine: they join parts, which must all hold a fake.
        parts = {part for part in range(3 * len(at.sizes)) if high[part]}
        touched = ({part for pattern, _ in cell for part, _ in pattern} for cell in cells)
        return sum(at.sizes) == self.coins and parts in touched

    def _legal(self, low: Counts, high: Counts, measures: list[list[int]]) -> bool:
        """Whether a weighing within these bounds may be legal; if they meet, whether it is."""
        left, right, left_most, right_most = low[0::3], low[1::3], high[0::3], high[1::3]
        for units in measures:
            if sum(map(mul, units, left)) > sum(map(mul, units, right_most)):
                return False
            if sum(map(mul, units, right)) > sum(map(mul, units, left_most)):
                return False
        return sum(left) <= self.limit >= sum(right) and any(left_most) and any(right_most)

    def _counter(self, at: Position, left: float) -> Callable[[int, Counts, dict[Any, int]], bool]:
        """Keeps each outcome's `load` as the parts of one class grow, and says if one has no room.

        Only where a scenario has one answer: there, more scenarios never make a smaller load.
        """
        if not self.one_answer or left > MAX_COUNTED:
            return lambda *_: False
        volumes, room = self.volumes(int(left)), self.room(left)
        touching: dict[int, dict[tuple[FakePlaces, int], list[tuple[str, int]]]] = {}
        for path, cell in at.cells.items():
            for key, lies in cell.items() if self.load(at.sizes, cell, int(left)) > room else ():
                for g in dict(key[0]) or [0]:
                    touching.setdefault(g, {}).setdefault(key, []).append((path, lies))

        def crowded(group: int, parts: Counts, loads: dict[Any, int]) -> bool:
            for key, places in touching.get(group, {}).items():
                spread = self.spread(*key, parts)
                for (_, true, name, count), (path, lies) in product(spread, places):
                    for outcome in self.outcomes if lies else true:
                        where, load = path + outcome, count * volumes[lies - (outcome != true)]
                        if (gain := load - loads.get((where, name), 0)) > 0:
                            loads[where, name], loads[where] = load, loads.get(where, 0) + gain
                            if loads[where] > room:
                                return True
            return False

        return crowded


# Orders -------------------------------------------------------------------------------------------


class Ordered:
    """Tries every comparison, where the scenarios are every order of some different weights.

    Knowledge gives for each coin the bits of all coins that are known to be lighter. A *cut* is a
    place at which swapping the two neighbours in any order leaves no answer right. The orders that
    fit some knowledge are linked by such swaps at one place or another. So at an end of a strategy,
    they all have the same coins in each block between the cuts.
    """

    def __init__(self, puzzle: Counted) -> None:
        (sizes, _, cells, _), self.coins, self.tick = puzzle.start, range(puzzle.coins), puzzle.tick
        weights = {offset for pattern, _ in cells[""] for _, offset in pattern}
        alike = puzzle.never_balances(cells[""]) and len(weights) == puzzle.coins <= 20
        every = alike and scenarios_in(sizes, cells[""]) == factorial(puzzle.coins)
        follows(every and puzzle.goal in ("scenario", "custom"), "it is no puzzle of orders")
        self.cuts = set(range(1, puzzle.coins))
        self.ends, self.fails = cache(self._ends), cache(self._fails)
        tags = {tuple([g for g, _ in sorted(p, key=itemgetter(1))]): tag for p, tag in cells[""]}
        for order, tag in tags.items() if puzzle.answers else ():
            self.tick()
            for c in list(self.cuts):
                other = tags[(*order[: c - 1], order[c], order[c - 1], *order[c + 1 :])]
                if puzzle.answers[tag] & puzzle.answers[other]:
                    self.cuts.remove(c)

    def _ends(self, lighter: Counts) -> int:
        """The ways to fill the blocks, from the lightest coin up. Each needs an end of its own."""
        filled = {0: Counter([0])}  # for the coins taken, the ways by those taken at the last cut
        for size in self.coins:
            before, filled = filled, {}
            for taken, own in before.items():
                self.tick()
                counts = {taken: own.total()} if size in self.cuts else own
                for c in self.coins:
                    if lighter[c] & taken == lighter[c] and not taken >> c & 1:
                        dict.update(filled.setdefault(taken | 1 << c, Counter()), counts)
        return filled.popitem()[1].total()

    def compared(self, lighter: Counts, light: int, heavy: int) -> Counts:
        """The knowledge after one outcome. Any renumbering is sound; this one saves work."""
        gained, coins = lighter[light] | 1 << light, self.coins
        now = [own | gained * (c == heavy or own >> heavy & 1) for c, own in enumerate(lighter)]
        pairs = [(a, b) for a in coins for b in coins if now[b] >> a & 1]
        keys = [1] * len(now)
        for _ in range(3):
            before = [hash((key,)) >> 20 for key in keys]
            for a, b in pairs:
                keys[a], keys[b] = keys[a] + before[b], keys[b] - 3 * before[a]
        old = sorted(coins, key=keys.__getitem__)
        new, after = {c: i for i, c in enumerate(old)}, [0] * len(now)
        for a, b in pairs:
            after[new[b]] |= 1 << new[a]
        return tuple(after)

    def _fails(self, lighter: Counts, within: float) -> bool:
        """Whether these weighings are too few. None balances, so w of them have only 2^w ends."""
        if (ends := self.ends(lighter)) == 1 or (ends - 1).bit_length() > within:
            return ends > 1
        for a, b in combinations(self.coins, 2):
            self.tick()
            if not (lighter[a] >> b | lighter[b] >> a) & 1:
                both = self.compared(lighter, a, b), self.compared(lighter, b, a)
                if not any(
                    self.fails(own, within - 1) for own in sorted(both, key=self.ends)[::-1]
                ):
                    return False
        return True


# The proof ----------------------------------------------------------------------------------------


class Verifier(Weighed):
    """Making one verifies a proof, or raises Gap or Unreadable."""

    def __init__(self, proof: Any, tick: Callable[[], object] = lambda: None) -> None:
        known = type(proof) is dict and proof.get("format") == PROOF_FORMAT
        expect(known, f'it does not say "format": "{PROOF_FORMAT}"')
        proof = as_object(proof, "it", "format made_by puzzle fails by average", lemmas=[])
        super().__init__(proof["puzzle"], tick)
        self.fails = as_weighings(proof["fails"], "fails", -1)
        self.lemmas: list[Lemma] = []
        for number, given in enumerate(as_list(proof["lemmas"], "lemmas")):
            try:
                self.lemmas.append(self._lemma(given))
            except (Gap, Unreadable) as error:
                raise type(error)(f"in lemma {number}, {error}") from None
        if proof["by"] == "orders":
            holds = self.fails < inf and Ordered(self).fails((0,) * self.coins, self.fails)
            follows(holds, "the comparisons do not show that these weighings fail")
        elif self.fails >= 0:
            holds = self.bound(Lemma(self.start, self.fails), proof["by"]) == inf
            follows(holds, "neither counting nor a lemma shows that these weighings fail")
        self.average = None
        if proof["average"] is not None:
            given = as_object(proof["average"], "average", "total within by")
            self.average = claim = self._claim(self.start, given)
            expect(claim.total < inf, "average must give a total")
            follows(self.bound(claim, given["by"]) >= claim.total, "nothing shows that total")

    def _claim(self, at: Position, given: dict[str, Any]) -> Lemma:
        total = inf if given["total"] is None else as_int(given["total"], "a total", 0, 10**100)
        follows(total == inf or not self.lies, "a total has no meaning with lies")
        return Lemma(at, as_weighings(given["within"], "within"), total)

    def _lemma(self, given: Any) -> Lemma:
        given = as_object(
            given, "it", "sizes roles patterns within total rule class spent by cases"
        )
        sizes, cell = as_counts(given["sizes"], "sizes", 1), Cell()
        roles = [0] * len(sizes) if given["roles"] is None else given["roles"]
        at = Position(sizes, as_counts(roles, "roles", 0, len(sizes)), {"": cell})
        expect(len(sizes) <= 1000, "there may be at most 1,000 classes")
        self.with_genuine(at)
        for entry in as_list(given["patterns"], "patterns"):
            self.tick()
            pattern, lies, tag = as_list(entry, "an entry of patterns", 3)
            follows(as_int(lies, "lies") <= self.lies, "more lies are left than the puzzle allows")
            follows(as_int(tag, "a tag") in (self.answers or [0]), f"no scenario has the tag {tag}")
            cell[as_pattern(pattern, sizes), tag] = lies
        _, within, _ = lemma = self._claim(at, given)
        rules = "count mirror unweighed together lies codes placings alike cases"
        rule = as_word(given["rule"], "the rule", rules)
        follows(not self.settled(sizes, cell), "one answer fits all the scenarios")
        if rule == "count":
            holds = self.too_much(sizes, cell, within)
        elif rule == "mirror":
            holds = self.mirror_load(sizes, cell) > self.room(within)
        elif rule == "unweighed":
            group = as_int(given["class"], "class", 0, len(sizes) - 1)
            rest = self.unweighed(sizes, cell, group, spent := as_int(given["spent"], "spent"))
            holds = spent <= within and self.too_much(*rest, within - spent)
        elif rule in ("together", "lies"):
            left, spent = self.saving_lies(at) if rule == "lies" else (self.together(at, within), 1)
            holds = self.bound(Lemma(left, max(within - spent, 0)), given["by"]) == inf
        elif rule == "placings":
            group = as_int(given["class"], "class", 0, len(sizes) - 1)
            holds = self.placings(sizes, cell, group, within) > 2 * self.limit * within
        elif rule == "codes":
            holds = self.one_code_short(sizes, cell, within)
        elif rule == "alike":
            holds = self.look_alike(at)
        else:
            holds = self._cases(lemma, given["cases"], 0)
        follows(holds, f"the rule '{rule}' does not show what is claimed")
        return lemma

    def _cases(self, lemma: Lemma, cases: Any, depth: int) -> bool:
        """Whether the lemma holds after every first weighing. No cell may be settled."""
        at, within, total = lemma
        expect(depth <= 200, "the cases are nested too deeply")
        if within == 0 or not at.cells:
            return bool(at.cells) and cases == []
        done, plans = set[Counts](), {}
        for case in as_list(cases, "cases"):
            self.tick()
            case = as_object(case, "a case", "parts then", after={})
            parts = as_counts(case["parts"], "parts", 0, 3 * len(at.sizes))
            follows(all(map(le, class_sums(parts), at.sizes)), "a case takes too many coins")
            if case["then"] is None:
                follows(self._costly(lemma, parts, case["after"]), f"{parts} is not ruled out")
                done.add(parts)
            else:
                follows(self.fixed and total == inf, "only a plan goes on alike after all outcomes")
                plans[parts] = case["then"]
        unseen = set(plans)  # `onward` may take only weighings that are known to be legal
        for parts in self.weighings(at, within - 1, done):
            holds = parts in plans or self.needless(at, parts) or self._costly(lemma, parts, {})
            follows(holds, f"nothing rules out the weighing {parts}")
            unseen.discard(parts)
        follows(not unseen, "a plan goes on from a weighing that is illegal or already ruled out")
        for number, (parts, then) in enumerate(plans.items()):
            rest = Lemma(self.onward(at, parts, islice(plans, number)), within - 1)
            follows(self._cases(rest, then, depth + 1), f"the weighing {parts} ends a plan")
        return True

    def _costly(self, lemma: Lemma, parts: Counts, cited: Any) -> bool:
        """Whether an outcome of this weighing fails, or all of them together reach the total."""
        (at, within, total), shown = lemma, []
        expect(type(cited) is dict, "after must be an object")
        for path, cell in self.after(at, parts):
            left = Position(parts, for_parts(at.roles), {"": cell})
            shown.append(self.bound(Lemma(left, within - 1, total), cited.get(path)))
            if shown[-1] == inf:
                return True
        return total < inf and scenarios_in(at.sizes, at.cells[""]) + sum(shown) >= total

    def bound(self, claim: Lemma, by: Any) -> float:
        """The total that counting shows, or a cited lemma whose scenarios are all possible here."""
        (sizes, roles, cells, _), within, total = claim
        least = self.least(sizes, cells[""], within, total)
        if by is None:
            return least
        number, sources, renamed = as_list(by, "a citation", 3)
        name = f"lemma {as_int(number, 'the number of a lemma')}"
        follows(number < len(self.lemmas), f"{name} is cited before it is proved")
        at, reach, total = self.lemmas[number]
        follows(reach >= within, f"{name} speaks of too few weighings")
        pieces, taken = [], Counter[int]()
        for i, own in enumerate(as_list(sources, "a citation's classes", len(at.sizes))):
            shares = Counter[int]()
            for group, count in [
                as_counts(piece, "a piece", 0, 2) for piece in as_list(own, "pieces")
            ]:
                shares[group] += count
                taken[group] += count
                fits = (
                    roles[group : group + 1] == at.roles[i : i + 1] and taken[group] <= sizes[group]
                )
                follows(fits, f"{name} speaks of coins that are not there")
            follows(shares.total() == at.sizes[i], f"{name} has classes of other sizes")
            pieces.append(list(shares.items()))
        # Where each scenario has one answer, it matters only which of them have the same.
        pairs: list[Any] = [as_counts(pair, "two tags", 0, 2) for pair in as_list(renamed, "tags")]
        tags = {tag: tag for _, tag in at.cells[""]} | dict(pairs)
        apart = self.one_answer and len(set(tags.values())) == len(tags)
        follows(apart or not pairs, f"{name} speaks of other answers")
        for (pattern, tag), lies in at.cells[""].items():
            left = [cells[""].get((fine, tags[tag]), -1) for fine in self.refined(pattern, pieces)]
            follows(min(left) >= lies, f"{name} has a scenario that is not possible here")
        return max(least, total)

    def claims(self) -> list[str]:
        """What has been proved, in words."""
        what = "plan" if self.fixed else "strategy"
        claims = [f"No {what} solves the puzzle in {_at_most(self.fails)}."]
        # A strategy for more coins serves these, with the others as spares, which cancel in pairs.
        all_fake = any(len(pattern) == self.coins for pattern, _ in self.start.cells[""])
        grows = self.goal != "one-genuine" and not (self.goal == "all-equal" and all_fake)
        if grows and not self.custom and self.spare >= self.coins:
            claims.append("The same holds for more coins, with any number of spare ones.")
        if self.average:
            (sizes, _, cells, _), within, total = self.average
            what += " that solves it" + (f" in {_at_most(within)}" if within < inf else "")
            each = f"{total:,} weighings in all, over the {scenarios_in(sizes, cells['']):,}"
            claims.append(f"Any {what} takes at least {each} scenarios.")
        return claims


def _at_most(count: float) -> str:
    words = {inf: "any number of weighings", 1: "one weighing", 0: "no weighings"}
    return words.get(count, f"{count:,} weighings" if count > 0 else "fewer than no weighings")


def verify_file(arguments: list[str]) -> int:
    if len(arguments) != 1 or arguments[0].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 2
    try:
        with open(arguments[0], "rb") as file:
            proof = parse_proof(file.read(MAX_PROOF_BYTES + 1))
        claims = Verifier(proof).claims()
    except Gap as error:
        print(f"The proof does not hold: {error}.")
        return 1
    except (Unreadable, OSError) as error:
        print(f"The file cannot be read as a proof: {error}.", file=sys.stderr)
        return 2
    print("The proof holds.", *claims, "The puzzle:", sep="\n")
    for key, value in proof["puzzle"].items():
        if key not in DESCRIPTIVE:
            print(f"  {key}: {value!a:.200}")
    return 0


if __name__ == "__main__":
    sys.exit(verify_file(sys.argv[1:]))
