from collections import Counter
from random import Random

import pytest
from session import naive

from oddcoin import Answer, CustomPuzzle, InputError, Puzzle
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.result import Result, Status
from oddcoin._model.weighing import Weighing
from oddcoin._session.coaching import advice
from oddcoin._session.coaching.review import review
from oddcoin._session.game import Game
from oddcoin._solvers.quick.guess import even_weighing

SMALL = [
    Puzzle(5),
    Puzzle(4, spare=1),
    Puzzle(5, goal="direction"),
    Puzzle(5, goal="which", pan_limit=1),
    Puzzle(5, fakes=2, weight="light", goal="one-genuine"),
    Puzzle(4, fakes=(0, 2), weight="light", goal="count"),
    Puzzle(3, weight="heavy", lies=1),
]
COINS_1235 = CustomPuzzle(
    ["a", "b", "c", "d"], [{c: way} for c in "abcd" for way in (1, -1)], nominal=[1, 2, 3, 5]
)


def follow_hints(game):
    while (hint := game.hint()).answer is None:
        assert hint.winnable and hint.sure
        game = game.weigh(hint.weighing) if hint.weighing else game.reveal()
    assert game.answer(hint.answer).proved
    return game


def random_game(puzzle, budget, random):
    game = Game(puzzle, budget, time_limit=10)
    while game.left:
        game = game.weigh(random.choice(naive.legal_weighings(puzzle)))
    return game


@pytest.mark.parametrize("puzzle", SMALL, ids=repr)
def test_the_adversary_picks_what_needs_most_weighings(puzzle):
    random = Random(1)
    for _ in range(6):
        history = random_game(puzzle, 3, random).history
        for done, (weighing, outcome) in enumerate(history):
            cases = naive.cases_after(puzzle, history[:done])
            needs = {o: naive.needed(puzzle, naive.narrowed(cases, weighing, o)) for o in "lbr"}
            assert needs[outcome] == max(needs.values())


def test_the_adversary_does_not_go_by_counts():
    # A tilt leaves 5 scenarios of one answer; a balance leaves only 2, but they differ.
    scenarios = [{1: size} for size in range(1, 6)] + [{3: 1}, {4: 1}]
    game = Game(CustomPuzzle(4, scenarios, goal="which"), 2).weigh([1], [2])
    assert game.history[0].outcome == "b"


@pytest.mark.parametrize(
    "puzzle",
    [*SMALL, COINS_1235, Puzzle(12), Puzzle(120), Puzzle(10**6), Puzzle(39, fixed=True)],
    ids=repr,
)
@pytest.mark.parametrize("seed", [None, 3])
def test_hints_win(puzzle, seed):
    game = follow_hints(Game(puzzle, seed=seed))
    assert seed is not None or len(game.history) == game.weighings
    assert seed is None or puzzle.accepts(game.knowledge.answer, game.fake)


@pytest.mark.parametrize("puzzle", SMALL, ids=repr)
def test_reviews_agree_with_brute_force(puzzle):
    random, budget = Random(2), Game(puzzle).weighings
    for _ in range(6):
        game = random_game(puzzle, budget, random)
        cases = [naive.cases_after(puzzle, game.history[:done]) for done in range(budget + 1)]
        truth = [naive.winnable(puzzle, c, budget - done) for done, c in enumerate(cases)]
        found = game.review()
        assert [step.winnable for step in found.steps] == truth[1:]
        assert found.lost_at == (None if truth[-1] else truth.index(False) - 1)
        if found.lost_at is not None:
            parts = (naive.narrowed(cases[found.lost_at], found.better, o) for o in "lbr")
            assert all(naive.winnable(puzzle, p, budget - found.lost_at - 1) for p in parts)


def test_reviews_of_hopeless_and_overlong_runs():
    game = Game(Puzzle(13), 3).weigh("1-4 v 5-8")
    assert (game.review().winnable_at_start, game.review().lost_at) == (False, None)
    assert game.hint().winnable is False
    overlong = [(Weighing.of([coin], [coin + 1]), "b") for coin in (1, 3, 5, 7)]
    assert review(Puzzle(12), overlong, 3).lost_at == 0


def test_a_lucky_guess_does_not_count():
    game = Game(Puzzle(12), seed=1)
    verdict = game.answer(Answer("full", game.fake.heavy, game.fake.light))
    assert not verdict.proved
    assert verdict.counterexample != game.fake


def test_preview_teaches_the_lesson():
    split = Game(Puzzle(13), 3).preview("1-4 v 5-8")
    assert split.parts == {"l": (8, True), "b": (10, False), "r": (8, True)}
    assert (split.left, split.capacity) == (2, 9)
    assert Game(Puzzle(12), 10**30).preview([1], [2]).parts["b"] == (20, True)


def test_seeds_draw_every_scenario_evenly():
    puzzle = Puzzle(4, fakes=(0, 2))
    counts = Counter(Game(puzzle, 4, seed=seed).fake for seed in range(3300))
    assert set(counts) == set(puzzle.scenarios())
    assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 62.5  # chi-square, 0.1%


def test_a_seeded_scale_lies_within_its_allowance():
    told = set()
    for seed in range(60):
        game = Game(Puzzle(3, lies=2), 4, seed=seed)
        while game.left:
            game = game.weigh([1], [2])
        told.add(sum(naive.shows(game.fake, w) != outcome for w, outcome in game.history))
    assert told == {0, 1, 2}


def test_a_fixed_game_shows_nothing_until_the_plan_is_whole():
    game = Game(Puzzle(12, fixed=True)).weigh("1-4 v 5-8").weigh("1 2 5 v 3 4 6")
    assert (game.history, game.knowledge.count, game.left) == ((), 24, 1)
    assert game.hint().winnable is not True
    assert game.reveal().left == 0
    assert game.reveal().undo() == game
    assert "once its outcomes are shown" in game.review().words
    assert "2 weighings still to choose" in game.undo().reveal().review().words
    lost = game.weigh("1 v 2")
    assert len(lost.history) == 3
    assert lost.knowledge.answer is None
    assert lost.review().lost_at == 1


@pytest.mark.parametrize(
    "start",
    [[], ["1 3 5 7 v 2 4 6 12"], ["1 2 3 10 v 4 5 6 11", "1 2 3 11 v 7 8 9 10"]],
)
def test_hints_complete_the_players_own_plan(start):
    game = Game(Puzzle(12, fixed=True), time_limit=10)
    for weighing in start:
        game = game.weigh(weighing)
    assert len(follow_hints(game).history) == 3


def test_hints_complete_a_plan_unlike_the_solvers():
    game = Game(Puzzle(9, fixed=True), 4, time_limit=10).weigh("1 v 9").weigh("2 3 v 4 9")
    assert len(follow_hints(game).history) <= 4


def test_guesses_say_so_when_the_search_gives_up(monkeypatch):
    def give_up(knowledge, settings):
        return Result(knowledge.puzzle, Status.UNDECIDED, 1, "")

    monkeypatch.setattr(advice, "find", give_up)
    game = Game(Puzzle(31, fakes=3), 12)
    hint = game.hint()
    assert (hint.sure, hint.winnable) == (False, None)
    assert "good guess" in hint.words
    assert game.weigh(hint.weighing).guessed
    assert not game.weigh(hint.weighing).review().sure
    assert Game(game.puzzle, 12, history=game.weigh(hint.weighing).history).left == 11


@pytest.mark.parametrize("puzzle", [*SMALL, COINS_1235, Puzzle(10**18, pan_limit=7)], ids=repr)
def test_guesses_are_legal(puzzle):
    assert puzzle.objection(even_weighing(Knowledge.of(puzzle))) is None


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda game: game.weigh([1, 2], [3]), "uneven"),
        (lambda game: game.weigh([1], [1]), "both pans"),
        (lambda game: game.weigh([1, 1], [2]), "twice"),
        (lambda game: game.weigh([1], [13]), "no coin 13"),
        (lambda game: game.weigh([1.5], [2]), "whole number"),
        (lambda game: game.weigh(1, 2), "collection"),
        (lambda game: game.weigh(None), "two pans"),
        (lambda game: game.answer(3), "Expected an answer"),
        (lambda game: game.reveal(), "No weighing is planned"),
        (lambda game: Game(12), "Expected a puzzle"),
        (lambda game: Game(Puzzle(2)), "No number of weighings"),
        (lambda game: Game(game.puzzle, -1), "at least 0"),
        (lambda game: Game(game.puzzle, history=[(([1], [2]), o) for o in "lr"]), "No scenario"),
        (lambda game: Game(game.puzzle, 1, history=[(([1], [2]), "b")] * 2), "only 1 weighing"),
    ],
)
def test_bad_moves(move, cause):
    with pytest.raises(InputError, match=cause):
        move(Game(Puzzle(12)))
