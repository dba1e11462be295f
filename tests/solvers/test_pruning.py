"""Each rule by which the exact searches skip weighings, on its own against brute force.

A rule is sound if it keeps every weighing that wins, up to symmetry. That asks more than the
right verdict, which one winning weighing would give.
"""

from itertools import combinations, product

from solvers import tiny

from oddcoin._model.scenario import Scenario
from oddcoin._model.traits import Trait
from oddcoin._solvers.classes.last_but_one import LastButOne
from oddcoin._solvers.classes.partial_moves import LastMoves
from oddcoin._solvers.classes.plans import ClassPlans
from oddcoin._solvers.classes.states import state_of
from oddcoin._solvers.effort import Effort
from oddcoin._solvers.exact.search import ExactSearch
from oddcoin._solvers.listed.plans import ListedPlans

EVERY_MOVE = 10**9


def class_positions():
    return [p for p in tiny.open_positions() if tiny.has_classes(p.knowledge.puzzle)]


def as_move(pans, classes):
    """How many of each class are on each pan, with mirror images folded."""
    move = tuple(tuple(sum(coin in own for coin in pan) for pan in pans) for own in classes)
    return folded(move)


def folded(move):
    return max(move, tuple((b, a) for a, b in move))


def real_moves(position, classes, weighings=None):
    """The moves of all legal weighings that hold a suspect, or of those that win."""
    _, brute, cases, _ = position
    moves = {
        as_move(pans, classes)
        for pans, row in brute.weighings.items()
        if weighings is None or brute.wins(cases, row, weighings)
    }
    return moves - {((0, 0),) * len(classes)}


def assert_alike(position, first, second):
    """Swapping two coins keeps the knowledge, the legal weighings and who shares an answer."""
    _, brute, cases, _ = position
    swap = {first: second, second: first}

    def swapped(scenarios):
        own = (s for i, s in enumerate(brute.scenarios) if scenarios >> i & 1)
        images = (Scenario(sorted((swap.get(c, c), offset) for c, offset in s)) for s in own)
        return sum(1 << brute.scenarios.index(image) for image in images)

    assert tuple(map(swapped, cases)) == cases, position
    covers = {cover & sum(cases) for cover in brute.covers}
    assert set(map(swapped, covers)) == covers, position
    for pans in brute.weighings:
        image = tuple(tuple(sorted(swap.get(c, c) for c in pan)) for pan in pans)
        assert image in brute.weighings, position


def test_coins_of_one_class_are_alike():
    for position in class_positions():
        for coins in state_of(position.knowledge)[1][:-1]:
            for first, second in combinations(coins, 2):
                assert_alike(position, first, second)


def test_coins_of_one_listed_part_are_alike():
    for position in tiny.open_positions():
        space = position.listed()
        for (first, *others), _ in space.symmetry.partition(space.root):
            for second in others:
                assert_alike(position, first, second)


def test_moves_by_class_are_all_the_legal_weighings():
    for position in class_positions():
        space, (state, pans) = position.by_class(), state_of(position.knowledge)
        moves = space.moves(state.sizes, [dict(state.patterns)], state.genuine, None)
        assert set(map(folded, filter(None, moves))) == real_moves(position, pans[:-1]), position


def test_no_half_built_move_that_wins_is_dropped():
    for position, slack in product(class_positions(), (0, 1)):
        space, (state, pans) = position.by_class(), state_of(position.knowledge)
        weighings = position.fewest + slack
        if weighings > 1 or space.asks is Trait.NAMES_FAKES:
            moves = space.moves(state.sizes, [dict(state.patterns)], state.genuine, weighings)
            kept = set(map(folded, filter(None, moves)))
            assert real_moves(position, pans[:-1], weighings) <= kept, position


def test_capped_sizes_give_every_last_weighing_and_no_other():
    for position in class_positions():
        space, (state, pans) = position.by_class(), state_of(position.knowledge)
        if space.asks is Trait.NAMES_FAKES:
            continue
        patterns = dict(state.patterns)
        caps = [
            max(sum(g == group for g, _ in p) for p in patterns)
            + (space.asks is Trait.NAMES_A_FAKE)
            for group in range(len(state.sizes))
        ]

        def capped(move, sizes=state.sizes, caps=caps):
            both = (move, tuple((b, a) for a, b in move))
            return max(
                tuple(
                    (min(a, cap), min(b, cap), min(size - a - b, cap))
                    for (a, b), size, cap in zip(one, sizes, caps, strict=True)
                )
                for one in both
            )

        rest = (state.genuine, space.pan_limit, Effort(float("inf")))
        found = set(
            map(folded, filter(None, LastMoves(state.sizes, [patterns], space.puzzle, *rest)))
        )
        winning = real_moves(position, pans[:-1], 1)
        assert found <= winning, position
        assert set(map(capped, found)) == set(map(capped, winning)), position


def test_the_moves_allowed_as_last_but_one_are_just_those_that_win():
    tested = 0
    for position in class_positions():
        space, (state, pans) = position.by_class(), state_of(position.knowledge)
        if space.asks is Trait.NAMES_NO_COIN:
            ending = LastButOne(state, space.puzzle, space.pan_limit, Effort(float("inf")))
            allowed = set(filter(ending.allows, real_moves(position, pans[:-1])))
            assert allowed == real_moves(position, pans[:-1], 2), position
            tested += 1
    assert tested >= 30


def test_listed_moves_keep_every_split_that_wins():
    for position in tiny.open_positions():
        _, brute, cases, fewest = position
        space = position.listed()
        partition = space.symmetry.partition(space.root)
        suspects = [coins for coins, cleared in partition if not cleared]

        def split(row, brute=brute, cases=cases):
            return frozenset(brute.split(cases, row))

        # Weighings that split alike stand for each other, and so do those that are symmetric.
        for weighings in (None, fewest, fewest + 1):
            options = filter(None, space.options(space.root, weighings))
            splits = {split(brute.weighings[option.move[0]]) for option in options}
            kept = {
                as_move(p, suspects) for p, row in brute.weighings.items() if split(row) in splits
            }
            for pans, row in brute.weighings.items():
                useful = cases not in split(row)
                if useful and (weighings is None or brute.wins(cases, row, weighings)):
                    assert as_move(pans, suspects) in kept, position


def test_a_search_for_strategies_refutes_only_what_fails():
    """A narrow search may be unsure, and what it leaves in the memo must not mislead a wide one."""
    for position in tiny.open_positions():
        for space in position.spaces():
            search = ExactSearch(space, Effort(float("inf")))
            search.breadth = 0
            assert search.within(space.root, position.fewest) is not True, position
            search.breadth = EVERY_MOVE
            assert search.within(space.root, position.fewest - 1) is True, position
            assert search.within(space.root, position.fewest).weighings == position.fewest


def test_a_search_for_plans_refutes_only_what_fails():
    for position in tiny.open_positions():
        knowledge, brute, cases, fewest = position
        if fewest > 4 or knowledge.count > 12:
            continue
        fewest, effort = brute.fewest(cases, as_plan=True), Effort(float("inf"))
        searches = [ListedPlans.of(position.listed(), effort)]
        if tiny.has_classes(knowledge.puzzle):
            searches.append(ClassPlans(knowledge, position.by_class(), effort))
        for search in searches:
            search.breadth = 0
            assert search.within(fewest) is not True, position
            search.breadth = EVERY_MOVE
            assert fewest == 1 or search.within(fewest - 1) is True, position
            assert len(search.within(fewest)) == fewest, position
